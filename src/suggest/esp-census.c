#include "suggest/esp-census.h"

#include "readers/esp-record.h"

#include <math.h>
#include <string.h>

/* In objects: each span's weight falls to 1/e over so many. */
static const float spans[ESP_N_SPANS] = { 4, 30, 250 };

/* Freshness halves over so many objects. Fewer follow a change of habit sooner, and forget more. */
#define FRESH_OBJECTS 80

/* Objects older than this weigh nothing in any span. */
#define AGE_MAX 2000

/* Seconds. It falls in the last of the distances. */
#define GAP_MAX ((G_GUINT64_CONSTANT (1) << (ESP_N_DISTANCES / 4 + 2)) - 5)

/* Dates read at a time. */
#define BATCH_SIZE 1024

static inline guint64
measure_gap (gint64 date, gint64 other)
{
  if (date == ESP_NO_DATE || other == ESP_NO_DATE)
    return GAP_MAX;

  return MIN ((guint64) MAX (date, other) - (guint64) MIN (date, other), GAP_MAX);
}

static inline guint8
measure_distance (guint64 gap)
{
  guint64 seconds = gap + 4;
  guint octave = g_bit_storage (seconds) - 3;

  return 4 * octave + ((seconds >> octave) & 3);
}

guint64
esp_census_get_gap (const EspCensus *self, guint32 id)
{
  return measure_gap (self->date, esp_column_get (self->dates, id));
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

/* The one pass over all the evidence. Sets each object's distance and the count of each set. */
static void
count_objects (EspCensus *self, const EspLabels *labels, const guint32 *ids,
               guint counts[ESP_N_DISTANCES], guint8 *nearest_of_set)
{
  guint8 *distances = self->distances;
  guint *set_counts = self->set_counts;
  const guint32 *set_of = labels->set_of;
  gint64 date = self->date;

  for (guint done = 0; done < self->n_objects; done += BATCH_SIZE, ids += BATCH_SIZE)
    {
      guint n_ids = MIN (self->n_objects - done, BATCH_SIZE);
      gint64 dates[BATCH_SIZE];

      esp_column_gather (self->dates, ids, n_ids, dates);
      for (guint i = 0; i < n_ids; i++)
        {
          guint8 distance = measure_distance (measure_gap (date, dates[i]));
          guint32 set = set_of[ids[i]];

          distances[ids[i]] = distance;
          counts[distance]++;
          set_counts[set]++;
          if (distance < nearest_of_set[set])
            nearest_of_set[set] = distance;
        }
    }
}

/* The first distance with @n_objects or more nearer than it. */
static guint
find_horizon (const guint counts[ESP_N_DISTANCES], guint n_objects)
{
  guint distance = 0;

  for (guint nearer = 0; distance < ESP_N_DISTANCES && nearer < n_objects; distance++)
    nearer += counts[distance];

  return distance;
}

static void
weigh_recent (EspCensus *self, const EspLabels *labels, const guint32 *ids,
              const guint counts[ESP_N_DISTANCES])
{
  float shares[ESP_N_DISTANCES][ESP_N_SPANS] = { 0 };
  guint horizon = find_horizon (counts, AGE_MAX), near = find_horizon (counts, ESP_N_LATEST);

  weigh_distances (self, counts, shares);
  for (guint i = self->n_objects, n_seen = 0; i-- > 0;)
    {
      guint distance = self->distances[ids[i]];
      guint keyword;

      if (distance >= horizon)
        continue;

      if (distance < near)
        note_latest (self, ids[i], n_seen++);
      for (guint32 set = labels->set_of[ids[i]]; esp_labels_next (labels, &set, &keyword);)
        for (guint span = 0; span < ESP_N_SPANS; span++)
          self->usage[keyword].lately[span] += shares[distance][span];
    }
}

EspCensus *
esp_census_new (EspStore *store, const EspLabels *labels, const EspIdSet *evidence, guint32 id)
{
  g_autoptr (EspIdSet) others = roaring_bitmap_copy (evidence);
  g_autofree guint8 *nearest_of_set = g_malloc (labels->sets->len);
  g_autofree guint32 *ids = NULL;
  guint counts[ESP_N_DISTANCES] = { 0 };
  EspCensus *self = g_new0 (EspCensus, 1);

  roaring_bitmap_remove (others, id);
  self->n_objects = esp_id_set_count (others);
  ids = g_new (guint32, self->n_objects + 1);
  roaring_bitmap_to_uint32_array (others, ids);

  self->dates = esp_store_get_column (store, ESP_COLUMN_DATE);
  self->date = esp_column_get (self->dates, id);
  self->distances = g_malloc (labels->n_ids);
  self->set_counts = g_new0 (guint, labels->sets->len);
  self->usage = g_new0 (EspUsage, labels->keywords->len + 1);
  memset (nearest_of_set, ESP_N_DISTANCES - 1, labels->sets->len);

  count_objects (self, labels, ids, counts, nearest_of_set);
  count_keywords (self, labels, nearest_of_set);
  weigh_recent (self, labels, ids, counts);

  return self;
}

void
esp_census_free (EspCensus *self)
{
  g_free (self->distances);
  g_free (self->set_counts);
  g_free (self->usage);
  g_free (self);
}
