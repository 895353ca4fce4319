/* Makes the rows of a list over an EspItemModel, and fills them from the archive: those in sight
 * first, then their suggestions. It holds only what the rows that exist need. */

#pragma once

#include "app/esp-item-row.h"

#define ESP_TYPE_ROW_FEEDER (esp_row_feeder_get_type ())
G_DECLARE_FINAL_TYPE (EspRowFeeder, esp_row_feeder, ESP, ROW_FEEDER, GObject)

/* Sets the factory of @view. Dispose of the feeder before the view goes. */
EspRowFeeder *esp_row_feeder_new (EspSession *session, GtkListView *view);

/* Says that the archive or the query has changed, so that each row is read again. @first, an array
 * of EspResult that is emptied, spares the first rows a moment of being blank. It shows
 * once the model has taken its new ids. */
void esp_row_feeder_renew (EspRowFeeder *self, EspFormula *query, GPtrArray *first);

/* The widget that takes the focus for the item's row, or NULL if it has no row now. */
GtkWidget *esp_row_feeder_find_row (EspRowFeeder *self, guint32 id);

/* The id of the row that @widget is, or lies in; or 0. */
guint32 esp_row_feeder_identify (EspRowFeeder *self, GtkWidget *widget);
