/* Writing columns, and finding objects by value. Private to src/store. */

#pragma once

#include "store/esp-column.h"

/* Changes stay in memory until esp_columns_flush(). */
void esp_column_set (EspColumn *self, guint32 id, gint64 value);
void esp_columns_flush (EspStore *store);

/* The objects whose value is @value, which is not 0, one after the other: pass 0 for the first, and
 * the last answer for the next. Returns 0 at the end. After a few calls it uses a table in memory.
 */
guint32 esp_column_find (EspColumn *self, gint64 value, guint32 after);

/* The objects whose value is the id of a member of @ids. Free the result. */
EspIdSet *esp_column_select_among (EspColumn *self, const EspIdSet *ids);
