/* Sets of features, and the step from objects to what they share. */

#include "concepts/esp-incidence.h"

static int
compare_features (gconstpointer one, gconstpointer other)
{
  return (*(const guint *) one > *(const guint *) other)
         - (*(const guint *) one < *(const guint *) other);
}

GArray *
esp_feature_set_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

void
esp_feature_set_sort (GArray *features)
{
  guint *all = (guint *) features->data;
  guint kept = 0;

  g_array_sort (features, compare_features);
  for (guint i = 0; i < features->len; i++)
    if (kept == 0 || all[kept - 1] != all[i])
      all[kept++] = all[i];
  g_array_set_size (features, kept);
}

gboolean
esp_feature_set_contains (const GArray *features, guint feature)
{
  return features->len > 0
         && bsearch (&feature, features->data, features->len, sizeof (guint), compare_features)
                != NULL;
}

GArray *
esp_feature_set_subtract (const GArray *features, const GArray *others)
{
  GArray *rest = esp_feature_set_new ();

  for (guint i = 0; i < features->len; i++)
    if (!esp_feature_set_contains (others, g_array_index (features, guint, i)))
      g_array_append_val (rest, g_array_index (features, guint, i));

  return rest;
}

GArray *
esp_incidence_find_shared (EspIncidence *self, const EspIdSet *objects)
{
  /* Two rows leave few features whose extents need reading. */
  const GArray *first = self->get_row (self, roaring_bitmap_minimum (objects));
  const GArray *last = self->get_row (self, roaring_bitmap_maximum (objects));
  gboolean has_others = esp_id_set_count (objects) > 2;
  GArray *shared = esp_feature_set_new ();

  for (guint i = 0; i < first->len; i++)
    {
      guint feature = g_array_index (first, guint, i);

      if (esp_feature_set_contains (last, feature)
          && (!has_others || roaring_bitmap_is_subset (objects, self->get_extent (self, feature))))
        g_array_append_val (shared, feature);
    }

  return shared;
}
