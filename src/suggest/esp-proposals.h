/* Rules that have proved themselves: one or two of an object's header features, whose extent among
 * the evidence is large and bears a decision out with hardly an exception. */

#pragma once

#include "suggest/esp-rule.h"

/* It lasts no longer than the snapshot. */
typedef struct _EspProposer EspProposer;

EspProposer *esp_proposer_new (EspStore *store);
void esp_proposer_free (EspProposer *self);

/* The best rule that gives or rejects @keyword as was done for @id, which is one of @evidence; or
 * NULL if none has proved itself there. Free the result. */
EspRule *esp_proposer_find (EspProposer *self, guint32 id, EspMarkKind kind, const char *keyword,
                            const EspIdSet *evidence);

/* An EspRule for each habit of the owner's that no rule covers yet and that was not dismissed, the
 * one that accounts for the most objects first. Unref the result. */
GPtrArray *esp_proposals_find (EspStore *store);

/* The name of the ESP_NOTE_DISMISSED that keeps a rule from being proposed. Free it. */
char *esp_proposal_dup_key (const EspRule *rule);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspProposer, esp_proposer_free)
