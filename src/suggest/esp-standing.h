/* How a rule stands with the archive: what it matches, what agrees, and what speaks against it. */

#pragma once

#include "suggest/esp-rule.h"

typedef struct
{
  EspRule *rule;
  guint answers;        /* All objects that answer its query. */
  guint matches;        /* The described ones among them. */
  guint agree;          /* Those that have all it adds and nothing that it rejects. */
  EspIdSet *exceptions; /* The other described ones. */
  guint pending;        /* The answers that applying it would change. */
  guint applied;        /* The objects that carry something of its own. */
  guint overruled;      /* The answers on which the owner decided against it. */
  guint corrected;      /* How many more those are than when it was made. */
  gboolean doubtful;    /* The owner keeps correcting it. */
} EspStanding;

/* @rule need not have been saved; it is copied. */
EspStanding *esp_standing_new (EspStore *store, const EspRule *rule);
void esp_standing_free (EspStanding *self);

/* Whether so many corrections, beside so many decisions that were let stand, are a habit. */
gboolean esp_keeps_being_corrected (guint corrected, guint unchallenged);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspStanding, esp_standing_free)
