/* What a context induces about a new object: sections 4.1 to 4.3 of Ferré and Ridoux. */

#pragma once

#include "concepts/esp-associative.h"
#include "concepts/esp-incidence.h"

/* The associative concepts of the object whose features are @description, as EspAssociative whose
 * intents hold features of @context: the minimal ones, or with @all every one up to @limit, unless
 * that is 0. Unref the result. */
GPtrArray *esp_induction_find_concepts (EspIncidence *context, const GArray *description,
                                        const EspIdSet *domain, gboolean all, guint limit);

/* What the concept's objects share beyond its intent (lemma 3). If that is nothing, inserting the
 * object modifies a concept; otherwise it makes a new one (theorems 5 and 6). Unref the result. */
GArray *esp_induction_find_expected (EspIncidence *context, const EspAssociative *concept);

/* Each is a set of features. */
typedef struct
{
  GArray *induced;  /* Theorem 3. */
  GArray *expected; /* Induced, but not the object's. */
  GArray *novel;    /* The paper's new features: the object's, but not induced (theorem 4). */
} EspInduction;

/* @minimal are all the minimal associative concepts of @description. */
EspInduction *esp_induction_new (EspIncidence *context, const GArray *description,
                                 const GPtrArray *minimal);
void esp_induction_free (EspInduction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspInduction, esp_induction_free)
