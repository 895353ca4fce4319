/* The owner's own addresses, which are on most mail and so say nothing of any. Not for the front
 * ends. */

#pragma once

#include "store/esp-store.h"

/* Whether the folded @address receives a large share of the mail that came through no list. */
gboolean esp_owner_has_address (EspStore *store, const char *address);

/* Whether the folded @word is part of such an address, or of the name that goes with it. */
gboolean esp_owner_has_word (EspStore *store, const char *word);
