/* Notes as they stand in a dump. The ids of objects mean nothing in another archive, so the queries
 * in notes name objects by identity there. */

#pragma once

#include "store/esp-notes.h"

/* A range of more ids than this is left as it is. */
#define ESP_PORTABLE_RANGE_MAX 500

/* Every EspNote of the archive in that form, sorted by kind. Unref the result. */
GPtrArray *esp_portable_list_notes (EspStore *store);
