/* What the owner needs in order to decide about a set of objects: the keywords that it has, who
 * gave them, and the keywords suggested for it. */

#pragma once

#include "archive/esp-archive-suggest.h"
#include "store/esp-marks.h"

typedef struct
{
  char *keyword;
  gboolean rejected;
  guint count;      /* Of the objects, those that have it so. */
  EspOrigin origin; /* Of most of them. */
  char *giver;      /* For a rule that still exists, its query in words; else NULL. */
} EspDecision;

/* An EspDecision for each keyword given to any of @objects, then for each rejected. */
GPtrArray *esp_archive_list_decisions (EspArchive *self, const EspIdSet *objects,
                                       GCancellable *cancellable, GError **error);

typedef struct
{
  char *keyword;
  GArray *members; /* Of EspCandidate, surest first. */
} EspPile;

/* Sorts the objects of @ids by their first suggestion: an EspPile for each keyword, largest first.
 * Objects without a suggestion are in none. It takes a few milliseconds an object. */
GPtrArray *esp_archive_pile_up (EspArchive *self, const guint32 *ids, guint n_ids,
                                GCancellable *cancellable, GError **error);

/* Free the result. */
EspIdSet *esp_pile_get_objects (const EspPile *self);
