/* A feature context (Ferré and Ridoux, definition 5) that is read as it is needed, by rows and by
 * columns, and never built. Its owner embeds this first in a struct of its own. */

#pragma once

#include "store/esp-id-set.h"

typedef struct _EspIncidence EspIncidence;

/* Features are small numbers. What is returned lasts as long as the context does. */
struct _EspIncidence
{
  const GArray *(*get_row) (EspIncidence *self, guint32 object); /* Of guint, ascending. */
  const EspIdSet *(*get_extent) (EspIncidence *self, guint feature);
  gboolean (*stopped) (EspIncidence *self); /* Whether long work should give up. */
};

/* Sets of features are arrays of guint, ascending. Unref each result. */
GArray *esp_feature_set_new (void);
void esp_feature_set_sort (GArray *features); /* Also drops repeats. */
gboolean esp_feature_set_contains (const GArray *features, guint feature);
GArray *esp_feature_set_subtract (const GArray *features, const GArray *others);

/* The features that all of @objects have: the paper's σ. There is at least one object. */
GArray *esp_incidence_find_shared (EspIncidence *self, const EspIdSet *objects);
