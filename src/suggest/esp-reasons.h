/* Reasons: short conjunctions of an object's features whose extents bear a keyword out. */

#pragma once

#include "suggest/esp-signals.h"
#include "suggest/esp-suggestion.h"

/* Fills in the reasons of each EspSuggestion of @suggestions. They were made for the object @id by
 * @inquiry, with every described object as evidence. */
void esp_reasons_explain (EspStore *store, guint32 id, const EspInquiry *inquiry,
                          GPtrArray *suggestions);
