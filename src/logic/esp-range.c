/* Reading ranges of dates, sizes and ids. Each end is a period, and the range runs from the start
 * of the first to the end of the second. */

#include "logic/esp-formula-private.h"

#include <string.h>
#include <time.h>

#define NUMBER_MAX 1e15

static gint64
start_of_hour (int year, int month, int day, int hour)
{
  struct tm local = {
    .tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day, .tm_hour = hour, .tm_isdst = -1
  };

  return mktime (&local);
}

static gboolean
parse_relative_day (const char *text, gint64 *low, gint64 *high)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) then = NULL;
  gboolean yesterday = g_ascii_strcasecmp (text, "yesterday") == 0;
  char *unit;
  guint64 count = g_ascii_strtoull (text, &unit, 10);
  int year, month, day;

  if (yesterday || g_ascii_strcasecmp (text, "today") == 0)
    then = g_date_time_add_days (now, -yesterday);
  else if (g_ascii_isdigit (*text) && count < 100000 && strlen (unit) == 1
           && strchr ("dwmy", *unit))
    then = g_date_time_add_full (now, -(int) count * (*unit == 'y'), -(int) count * (*unit == 'm'),
                                 -(int) count * ((*unit == 'd') + 7 * (*unit == 'w')), 0, 0, 0);
  if (then == NULL)
    return FALSE;

  g_date_time_get_ymd (then, &year, &month, &day);
  *low = start_of_hour (year, month, day, 0);
  *high = start_of_hour (year, month, day + 1, 0) - 1;

  return TRUE;
}

static gboolean
parse_date (const char *text, gint64 *low, gint64 *high)
{
  g_auto (GStrv) parts = g_strsplit_set (text, "-/T", -1);
  guint n_parts = g_strv_length (parts);
  guint64 numbers[] = { 0, 1, 1, 0 };
  static const guint64 greatest[] = { 9999, 12, 31, 23 };

  if (n_parts == 0 || n_parts > 4 || strlen (parts[0]) != 4 || !g_ascii_isdigit (parts[0][3]))
    return parse_relative_day (text, low, high);

  for (guint i = 0; i < n_parts; i++)
    if (!g_ascii_string_to_unsigned (parts[i], 10, i < 3, greatest[i], &numbers[i], NULL))
      return FALSE;
  if (!g_date_valid_dmy (numbers[2], numbers[1], numbers[0])
      || (n_parts == 4) != (strchr (text, 'T') != NULL))
    return FALSE;

  *low = start_of_hour ((int) numbers[0], (int) numbers[1], (int) numbers[2], (int) numbers[3]);
  numbers[n_parts - 1]++;
  *high =
      start_of_hour ((int) numbers[0], (int) numbers[1], (int) numbers[2], (int) numbers[3]) - 1;

  return TRUE;
}

static gboolean
parse_size (const char *text, gint64 *size)
{
  static const char units[] = "KMG";
  char *rest;
  double number = g_ascii_strtod (text, &rest);
  const char *unit = *rest != '\0' ? strchr (units, g_ascii_toupper (*rest)) : NULL;

  if (unit != NULL)
    {
      number *= 1 << (10 * (unit - units + 1));
      rest++;
    }
  if (!g_ascii_isdigit (*text) || number > NUMBER_MAX
      || (*rest != '\0' && g_ascii_strcasecmp (rest, "B") != 0))
    return FALSE;
  *size = (gint64) number;

  return TRUE;
}

static gboolean
parse_period (EspFormulaType type, const char *text, gint64 *low, gint64 *high)
{
  if (type == ESP_FORMULA_DATE)
    return parse_date (text, low, high);
  if (type == ESP_FORMULA_SIZE ? !parse_size (text, low)
                               : !g_ascii_string_to_signed (text, 10, 0, G_MAXUINT32, low, NULL))
    return FALSE;
  *high = *low;

  return TRUE;
}

gboolean
esp_range_parse (EspFormulaType type, const char *text, gint64 *low, gint64 *high)
{
  const char *dots = strstr (text, "..");
  g_autofree char *first = dots != NULL ? g_strndup (text, dots - text) : g_strdup (text);
  const char *last = dots != NULL ? dots + 2 : text;
  gint64 unused;

  *low = type == ESP_FORMULA_DATE ? ESP_NO_DATE + 1 : 0;
  *high = G_MAXINT64;

  return (*first == '\0' || parse_period (type, first, low, &unused))
         && (*last == '\0' || parse_period (type, last, &unused, high));
}
