/* What can be done with the current item, keywords apart. It follows the item whether or not it is
 * in sight, so menus and keys work whichever tab is in front:
 *
 *   item.reply     item.print     item.open-original     item.show-in-files     item.find-sender
 */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_ITEM_TOOLBAR (esp_item_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (EspItemToolbar, esp_item_toolbar, ESP, ITEM_TOOLBAR, EspPane)

/* Gives the actions to all of @window. */
GtkWidget *esp_item_toolbar_new (EspSession *session, GtkWidget *window);
