/* The items that resemble the current one, grouped by what they share with it. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_RELATED_TAB (esp_related_tab_get_type ())
G_DECLARE_FINAL_TYPE (EspRelatedTab, esp_related_tab, ESP, RELATED_TAB, EspPane)

GtkWidget *esp_related_tab_new (EspSession *session);
