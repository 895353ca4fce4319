/* Reasons: short conjunctions of an object's features whose extents bear a keyword out. */

#pragma once

#include "suggest/esp-suggestion.h"

/* Fills in the reasons of each EspSuggestion of @suggestions, which were made for the object @id.
 */
void esp_reasons_explain (EspStore *store, guint32 id, GPtrArray *suggestions);
