/* The query as chips, and the field in which more of it is typed. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_SEARCH_BAR (esp_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspSearchBar, esp_search_bar, ESP, SEARCH_BAR, EspPane)

/* Adds focus-search to @actions. */
GtkWidget *esp_search_bar_new (EspSession *session, GActionMap *actions);
