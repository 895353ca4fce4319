/* Counting a query's answers by day, month or year. */

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "store/esp-column.h"

#define SECONDS_A_DAY (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

typedef struct
{
  const char *format;
  int years, months, days;
  gint64 shortest; /* In days. */
} Grain;

static const Grain grains[] = {
  { "%Y-%m-%d", 0, 0, 1, 1 },
  { "%Y-%m", 0, 1, 0, 28 },
  { "%Y", 1, 0, 0, 365 },
};

static void
period_free (gpointer period)
{
  g_free (((EspPeriod *) period)->date);
  g_free (period);
}

static void
add_periods (GPtrArray *periods, gint64 first, gint64 last, guint most)
{
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_local (first);
  const Grain *grain = grains;
  int year, month, day;

  if (moment == NULL)
    return;
  while (grain->years == 0 && (last - first) / SECONDS_A_DAY / grain->shortest + 2 > most)
    grain++;
  g_date_time_get_ymd (moment, &year, &month, &day);
  g_date_time_unref (moment);
  moment = g_date_time_new_local (year, grain->years != 0 ? 1 : month, grain->days != 0 ? day : 1,
                                  0, 0, 0);

  while (moment != NULL && g_date_time_to_unix (moment) <= last)
    {
      g_autoptr (GDateTime) start = moment;
      EspPeriod period = { g_date_time_to_unix (start), g_date_time_format (start, grain->format) };

      g_ptr_array_add (periods, g_memdup2 (&period, sizeof period));
      moment = g_date_time_add_full (start, grain->years, grain->months, grain->days, 0, 0, 0);
    }
}

static EspPeriod *
find_period (const GPtrArray *periods, gint64 date)
{
  guint low = 0;

  for (guint high = periods->len; high - low > 1;)
    {
      guint middle = (low + high) / 2;

      *(((EspPeriod *) periods->pdata[middle])->start <= date ? &low : &high) = middle;
    }

  return periods->pdata[low];
}

GPtrArray *
esp_archive_count_by_date (EspArchive *self, const EspFormula *query, guint most,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (query, visit->store, NULL);
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  g_autoptr (GPtrArray) periods = g_ptr_array_new_with_free_func (period_free);
  g_autofree gint64 *dates = g_new (gint64, ids->len + 1);
  EspColumn *column = esp_store_get_column (visit->store, ESP_COLUMN_DATE);
  gint64 first = G_MAXINT64;
  gint64 last = G_MININT64;
  guint n_dates = 0;

  for (guint i = 0; i < ids->len; i++)
    {
      gint64 date = esp_column_get (column, g_array_index (ids, guint32, i));

      if (date == ESP_NO_DATE)
        continue;
      dates[n_dates++] = date;
      first = MIN (first, date);
      last = MAX (last, date);
    }

  if (n_dates > 0)
    add_periods (periods, first, last, most);
  for (guint i = 0; periods->len > 0 && i < n_dates; i++)
    find_period (periods, dates[i])->count++;

  return esp_store_check (visit->store, error) ? g_steal_pointer (&periods) : NULL;
}
