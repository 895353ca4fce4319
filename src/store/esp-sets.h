/* The stored sets of objects: all of them, the missing, and those of each folder. Private to
 * src/store. */

#pragma once

#include "store/esp-store.h"

/* Folders have the ids above 0. */
#define ESP_SET_ALL (-1)
#define ESP_SET_MISSING (-2)
#define ESP_SET_UNSETTLED (-3) /* Those whose locations changed since esp_files_settle(). */

const EspIdSet *esp_sets_get (EspStore *store, gint64 id);

/* The set to be changed in place; esp_sets_flush() writes it. */
EspIdSet *esp_sets_change (EspStore *store, gint64 id);
void esp_sets_flush (EspStore *store);

/* Takes the objects out of every folder's set. */
void esp_sets_leave_folders (EspStore *store, const EspIdSet *objects);
