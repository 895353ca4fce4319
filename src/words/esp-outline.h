/* The default word tree of one document. */

#pragma once

#include "words/esp-word-node.h"

/* Up to @limit EspWordNode for the key phrases of @record, best first. Below each, down to @depth
 * levels in all, are those that its sentences have more than their share of. Unref the result. */
GPtrArray *esp_outline_build (EspStore *store, const EspRecord *record, guint limit, guint depth);
