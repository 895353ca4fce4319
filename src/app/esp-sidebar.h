/* To Review, All Items, the window's pages, saved searches, and the tree of keywords. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_SIDEBAR (esp_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (EspSidebar, esp_sidebar, ESP, SIDEBAR, EspPane)

/* It lists those of @pages that have an icon. */
GtkWidget *esp_sidebar_new (EspSession *session, GtkStack *pages);
