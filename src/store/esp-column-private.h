/* Writing columns. Private to src/store. */

#pragma once

#include "store/esp-column.h"

/* The row of the table of cells that holds a column's chunk. */
#define ESP_CELL_ID(name, chunk) (((gint64) (name) << 32) + (chunk))

/* Changes stay in memory until esp_columns_flush(). */
void esp_column_set (EspColumn *self, guint32 id, gint64 value);
void esp_columns_flush (EspStore *store);

/* Frees the values that can be read again. */
void esp_column_release (EspColumn *self);

/* No id from this one on has a value. */
guint32 esp_column_get_length (const EspColumn *self);

/* The objects whose value is the id of a member of @ids. Free the result. */
EspIdSet *esp_column_select_among (EspColumn *self, const EspIdSet *ids);
