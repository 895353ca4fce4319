/* Jaoua's word trees, as published. A word is any but a stop word or a number, with all its forms;
 * nothing is hidden, and quotes and signatures count. Each returns EspWordNode: unref the result.
 */

#pragma once

#include "words/esp-word-node.h"

/* Section 3.1, on the titles and texts of all of @objects, which are the answers of @query: the
 * first @limit words by their greatest strength. In that order they are a heap, and down to @depth
 * levels each has its two children there. */
GPtrArray *esp_structure_macro (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                                guint limit, guint depth);

/* Section 3.2: the same on the sentences of @text. */
GPtrArray *esp_structure_micro (const char *text, guint limit, guint depth);

/* Section 2.2, on a bounded sample of @objects: the first @limit concepts of the cover. Each is
 * named by its most frequent word that names no earlier one, and with a @depth above 1 has its
 * other words as children. */
GPtrArray *esp_structure_cover (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                                guint limit, guint depth);
