/* Candidates: the objects that lack a keyword and most likely deserve it. */

#pragma once

#include "store/esp-store.h"

typedef struct
{
  guint32 id;
  double confidence;
} EspCandidate;

/* An array of EspCandidate, best first, without the objects that have or have rejected @keyword:
 * those worth showing, or with a @limit above 0 that many however weak. Unref the result. */
GArray *esp_candidates_find (EspStore *store, const char *keyword, guint limit);

/* The first, rough half of that: at most @limit of the @targets that share most with the @examples,
 * as guint32, best first. @background is NULL, or stands for the archive. Unref the result. */
GArray *esp_candidates_shortlist (EspStore *store, const EspIdSet *examples,
                                  const EspIdSet *targets, const EspIdSet *background, guint limit);
