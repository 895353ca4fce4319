/* The reserve: a second file with what only the archive still holds, which is the text of missing
 * objects and the kept copies. */

#pragma once

#include "store/esp-edit.h"

/* Makes the reserve at @path hold just those objects, as the open snapshot has them. @held is
 * what the last call that went well left there, or 0: a hash by which most calls find nothing to
 * do. */
void esp_reserve_update (EspStore *store, const char *path, guint64 *held);

/* Adds the reserve's objects, as missing, inside an edit. */
void esp_reserve_restore (EspEdit *edit, const char *path);
