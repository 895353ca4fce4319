/* Minimal hypotheses and the cautious verdict: section 3 of Ferré and Ridoux.
 *
 * A hypothesis is an intent whose extent in the domain is not empty and holds examples alone
 * (definition 7). It is minimal if no other hypothesis is a part of it. */

#pragma once

#include "concepts/esp-associative.h"
#include "concepts/esp-incidence.h"

/* There can be exponentially many, so they are found one at a time, largest support first. */
typedef struct _EspHypotheses EspHypotheses;

/* @view, unless NULL, is the set of features to keep to. @context outlives the search. */
EspHypotheses *esp_hypotheses_new (EspIncidence *context, const GArray *view,
                                   const EspIdSet *domain, const EspIdSet *examples);
void esp_hypotheses_free (EspHypotheses *self);

/* Before the first is asked for: leaves out those with less support. A view that holds every
 * feature that so many examples have then gives just what the whole context would. */
void esp_hypotheses_set_least_support (EspHypotheses *self, guint support);

/* The next one, which belongs to the search; NULL at the end, or once the context has stopped. */
const EspAssociative *esp_hypotheses_next (EspHypotheses *self);

typedef enum
{
  ESP_VERDICT_UNDECIDED = 0,
  ESP_VERDICT_POSITIVE = 1 << 0,
  ESP_VERDICT_NEGATIVE = 1 << 1,
  ESP_VERDICT_CONTRADICTORY = ESP_VERDICT_POSITIVE | ESP_VERDICT_NEGATIVE,
} EspVerdict;

/* Which kinds of hypothesis the features of @description include. */
EspVerdict esp_hypotheses_judge (EspIncidence *context, const GArray *description,
                                 const EspIdSet *domain, const EspIdSet *positive,
                                 const EspIdSet *negative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspHypotheses, esp_hypotheses_free)
