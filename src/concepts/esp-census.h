/* Counting the concepts of a whole context, top and bottom included, and its cover edges. */

#pragma once

#include "concepts/esp-context.h"

/* At a hundred bytes a concept, a larger lattice fits in no desktop's memory. */
#define ESP_CONCEPTS_MAX G_GUINT64_CONSTANT (100000000)

typedef struct
{
  guint64 concepts;
  guint64 edges; /* 0 unless asked for. */
} EspCensus;

/* Fails with ESP_ERROR_LIMIT if there are more than @most concepts: at once if there are far more.
 * Any thread. */
gboolean esp_census_take (const EspContext *context, gboolean with_edges, guint64 most,
                          EspCensus *census, GError **error);

/* An unbiased estimate of the number of concepts, exact up to a thousand. It stops past @enough. */
double esp_census_estimate (const EspContext *context, double enough);
