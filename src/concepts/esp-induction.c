/* Induced, expected and new features, from the minimal associative concepts. */

#include "concepts/esp-induction.h"

GPtrArray *
esp_induction_find_concepts (EspIncidence *context, const GArray *description,
                             const EspIdSet *domain, gboolean all, guint limit)
{
  g_autofree const EspIdSet **extents = g_new0 (const EspIdSet *, description->len + 1);
  GPtrArray *concepts;

  for (guint i = 0; i < description->len; i++)
    extents[i] = context->get_extent (context, g_array_index (description, guint, i));

  concepts = all ? esp_associative_find_all (extents, description->len, domain, limit)
                 : esp_associative_find_minimal (extents, description->len, domain);

  for (guint i = 0; i < concepts->len; i++)
    {
      GArray *intent = ((EspAssociative *) concepts->pdata[i])->intent;

      for (guint j = 0; j < intent->len; j++)
        {
          guint *place = &g_array_index (intent, guint, j);

          *place = g_array_index (description, guint, *place);
        }
    }

  return concepts;
}

GArray *
esp_induction_find_expected (EspIncidence *context, const EspAssociative *concept)
{
  g_autoptr (GArray) shared = esp_incidence_find_shared (context, concept->extent);

  return esp_feature_set_subtract (shared, concept->intent);
}

EspInduction *
esp_induction_new (EspIncidence *context, const GArray *description, const GPtrArray *minimal)
{
  EspInduction *self = g_new0 (EspInduction, 1);

  self->induced = esp_feature_set_new ();
  for (guint i = 0; i < minimal->len; i++)
    {
      const EspAssociative *concept = minimal->pdata[i];
      g_autoptr (GArray) shared = esp_incidence_find_shared (context, concept->extent);

      g_array_append_vals (self->induced, shared->data, shared->len);
    }
  esp_feature_set_sort (self->induced);

  self->expected = esp_feature_set_subtract (self->induced, description);
  self->novel = esp_feature_set_subtract (description, self->induced);

  return self;
}

void
esp_induction_free (EspInduction *self)
{
  g_array_unref (self->induced);
  g_array_unref (self->expected);
  g_array_unref (self->novel);
  g_free (self);
}
