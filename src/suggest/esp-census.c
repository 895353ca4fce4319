#include "suggest/esp-census.h"

#include "readers/esp-record.h"

#include <math.h>

/* In objects: each span's weight falls to 1/e over so many. */
static const float spans[ESP_N_SPANS] = { 4, 30, 250 };

/* Freshness halves over so many objects. Fewer follow a change of habit sooner, and forget more. */
#define FRESH_OBJECTS 80

/* Objects older than this weigh nothing in any span. */
#define AGE_MAX 2000

/* Seconds. It falls in the last of the distances. */
#define GAP_MAX ((G_GUINT64_CONSTANT (1) << (ESP_N_DISTANCES / 4 + 2)) - 5)

inline guint64
esp_census_get_gap (const EspCensus *self, guint32 id)
{
  gint64 date = esp_column_get (self->dates, id);

  if (date == ESP_NO_DATE || self->date == ESP_NO_DATE)
    return GAP_MAX;

  return MIN ((guint64) MAX (date, self->date) - (guint64) MIN (date, self->date), GAP_MAX);
}

inline guint
esp_census_get_distance (const EspCensus *self, guint32 id)
{
  guint64 seconds = esp_census_get_gap (self, id) + 4;
  guint octave = g_bit_storage (seconds) - 3;

  return 4 * octave + ((seconds >> octave) & 3);
}

/* Keeps the object if it is among the nearest of the @n_seen so far. */
static void
note_latest (EspCensus *self, guint32 id, guint n_seen)
{
  guint64 gap = esp_census_get_gap (self, id);
  guint place = MIN (n_seen, ESP_N_LATEST);

  for (; place > 0 && gap < esp_census_get_gap (self, self->latest[place - 1]); place--)
    if (place < ESP_N_LATEST)
      self->latest[place] = self->latest[place - 1];
  if (place < ESP_N_LATEST)
    self->latest[place] = id;
}

/* Sets the ages and the freshness, and each distance's share of each span. */
static void
weigh_distances (EspCensus *self, const guint counts[ESP_N_DISTANCES],
                 float shares[ESP_N_DISTANCES][ESP_N_SPANS])
{
  float totals[ESP_N_SPANS] = { 0 };
  guint nearer = 0;

  for (guint distance = 0; distance < ESP_N_DISTANCES; distance++)
    {
      float age = (float) nearer + (float) counts[distance] / 2;

      self->ages[distance] = age;
      self->freshness[distance] = FRESH_OBJECTS / (FRESH_OBJECTS + age);
      for (guint span = 0; span < ESP_N_SPANS && counts[distance] > 0; span++)
        {
          shares[distance][span] = expf (-MIN (age / spans[span], 20));
          totals[span] += shares[distance][span] * (float) counts[distance];
        }
      nearer += counts[distance];
    }

  for (guint distance = 0; distance < ESP_N_DISTANCES; distance++)
    for (guint span = 0; span < ESP_N_SPANS && counts[distance] > 0; span++)
      shares[distance][span] /= totals[span];
}

static void
count_keywords (EspCensus *self, const EspLabels *labels, const guint8 *nearest_of_set)
{
  for (guint keyword = 0; keyword < labels->keywords->len; keyword++)
    self->usage[keyword].nearest = ESP_N_DISTANCES - 1;

  for (guint32 whole = 1; whole < labels->sets->len; whole++)
    {
      guint keyword;

      for (guint32 set = whole;
           self->set_counts[whole] > 0 && esp_labels_next (labels, &set, &keyword);)
        {
          self->usage[keyword].count += self->set_counts[whole];
          self->usage[keyword].nearest = MIN (self->usage[keyword].nearest, nearest_of_set[whole]);
        }
    }
}

EspCensus *
esp_census_new (EspStore *store, const EspLabels *labels, const EspIdSet *evidence, guint32 id)
{
  g_autoptr (GArray) array = esp_id_set_to_array (evidence);
  const guint32 *ids = &g_array_index (array, guint32, 0);
  g_autofree guint8 *distances = g_malloc (array->len + 1);
  g_autofree guint8 *nearest_of_set = g_malloc (labels->sets->len);
  guint counts[ESP_N_DISTANCES] = { 0 };
  float shares[ESP_N_DISTANCES][ESP_N_SPANS] = { 0 };
  EspCensus *self = g_new0 (EspCensus, 1);

  self->dates = esp_store_get_column (store, ESP_COLUMN_DATE);
  self->date = esp_column_get (self->dates, id);
  self->set_counts = g_new0 (guint, labels->sets->len);
  self->usage = g_new0 (EspUsage, labels->keywords->len + 1);

  for (guint i = 0; i < array->len; i++)
    if (ids[i] != id)
      {
        guint32 set = esp_labels_get_set (labels, ids[i]);

        distances[i] = esp_census_get_distance (self, ids[i]);
        counts[distances[i]]++;
        if (self->set_counts[set]++ == 0 || distances[i] < nearest_of_set[set])
          nearest_of_set[set] = distances[i];
        self->n_objects++;
      }

  weigh_distances (self, counts, shares);
  count_keywords (self, labels, nearest_of_set);

  for (guint i = array->len, n_seen = 0; i-- > 0;)
    if (ids[i] != id && self->ages[distances[i]] < AGE_MAX + (float) counts[distances[i]] / 2)
      {
        guint32 set = esp_labels_get_set (labels, ids[i]);
        guint keyword;

        if (self->ages[distances[i]] <= ESP_N_LATEST + (float) counts[distances[i]] / 2)
          note_latest (self, ids[i], n_seen++);
        while (esp_labels_next (labels, &set, &keyword))
          for (guint span = 0; span < ESP_N_SPANS; span++)
            self->usage[keyword].lately[span] += shares[distances[i]][span];
      }

  return self;
}

void
esp_census_free (EspCensus *self)
{
  g_free (self->set_counts);
  g_free (self->usage);
  g_free (self);
}
