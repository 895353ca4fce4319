/* A pool: one object and its nearest neighbours, with the cosine of every two in each view. */

#pragma once

#include "suggest/esp-clues.h"

typedef struct
{
  guint n_members; /* The neighbours. The object itself comes after them. */
  guint32 *ids;
  EspProfile **profiles;
  float *cosines[ESP_N_VIEWS]; /* Of side n_members + 1; the lower triangle only. */
} EspPool;

/* @ids holds the neighbours as guint32. @clues are the object's, and say how rare its features are;
 * the rarity of the others is judged from the pool. */
EspPool *esp_pool_new (EspStore *store, EspProfile *object, const EspClues *clues,
                       const GArray *ids);
void esp_pool_free (EspPool *self);

/* The cosines of the object with each neighbour. */
static inline const float *
esp_pool_get_cosines (const EspPool *self, EspView view)
{
  return self->cosines[view] + (gsize) self->n_members * (self->n_members + 1);
}

/* The weighted sum of the matrices. Free the result. */
float *esp_pool_mix (const EspPool *self, const float weights[ESP_N_VIEWS]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPool, esp_pool_free)
