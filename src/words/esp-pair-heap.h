/* Jaoua's section 3: the heap of all the pairs of a relation, the strongest at its root. */

#pragma once

#include "words/esp-relation.h"

typedef struct _EspPairHeap EspPairHeap;

/* Steps 1 and 2, in time linear in the number of pairs. @relation outlives the heap, and from now
 * on changes only through it. */
EspPairHeap *esp_pair_heap_new (EspRelation *relation);

/* The heap of some EspPair alone, which it reorders. Each word's strongest is all that step 3
 * needs.
 */
EspPairHeap *esp_pair_heap_new_from_pairs (EspRelation *relation, GArray *pairs);
void esp_pair_heap_free (EspPairHeap *self);

/* Steps 7 and 8: a new document or a changed sentence, as esp_relation_set_row() takes it. */
void esp_pair_heap_set_row (EspPairHeap *self, guint32 document, const guint32 *words,
                            guint n_words);

/* Step 3: the strongest EspPair of each word, strongest first; only the first @limit. Unref it. */
GArray *esp_pair_heap_list_words (EspPairHeap *self, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPairHeap, esp_pair_heap_free)
