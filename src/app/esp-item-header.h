/* The top of the item pane: what is selected, its keywords with where each came from, and the field
 * for another. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_ITEM_HEADER (esp_item_header_get_type ())
G_DECLARE_FINAL_TYPE (EspItemHeader, esp_item_header, ESP, ITEM_HEADER, EspPane)

/* Adds add-keyword, which focuses that field, to @actions. */
GtkWidget *esp_item_header_new (EspSession *session, GActionMap *actions);
