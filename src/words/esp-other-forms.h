/* The other forms of a typed word. The index holds words unstemmed, so a query finds only one. */

#pragma once

#include "words/esp-related-words.h"

/* An EspWordOffer for up to @limit words of the archive that share a stem with one that @query asks
 * for, and would add to @objects, its answers; those that add most come first. Unref the result. */
GPtrArray *esp_other_forms_find (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                                 guint limit);
