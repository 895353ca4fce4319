/* The items that answer the session's view, and the page that stands in when there are none. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_ITEM_LIST (esp_item_list_get_type ())
G_DECLARE_FINAL_TYPE (EspItemList, esp_item_list, ESP, ITEM_LIST, EspPane)

/* Adds to @actions: focus-list, select-all, and step (i), which moves the selection up with -1,
 * down with 1, and on from an item that has been dealt with, with 0. */
EspItemList *esp_item_list_new (EspSession *session, GActionMap *actions);

/* The box on the page for a search without results. It belongs to the list. */
GtkBox *esp_item_list_get_no_results_place (EspItemList *self);
