/* Associative concepts (Ferré and Ridoux, definition 9): the non-empty concepts of a domain of
 * objects, seen through a few features. Those are a new object's, or the parts of a query.
 *
 * The time is that of one pass over the extents, however many features there are. */

#pragma once

#include "store/esp-id-set.h"

typedef struct
{
  GArray *intent;   /* Of guint: places in the array of extents, ascending. It may be empty. */
  EspIdSet *extent; /* The objects of the domain that have all of these. Never empty. */
  guint support;    /* How many they are. */
} EspAssociative;

void esp_associative_free (EspAssociative *self);

/* Both return EspAssociative, largest support first; unref the result. @extents has one set for
 * each feature, and they may reach outside @domain. Any thread. */

/* The minimal ones: those whose intent no other's includes. Their extents do not overlap. */
GPtrArray *esp_associative_find_minimal (const EspIdSet *const *extents, guint n_features,
                                         const EspIdSet *domain);

/* All of them with a @limit of 0. There can be 2^n_features, so under a limit the minimal ones are
 * taken first and then their meets. */
GPtrArray *esp_associative_find_all (const EspIdSet *const *extents, guint n_features,
                                     const EspIdSet *domain, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAssociative, esp_associative_free)
