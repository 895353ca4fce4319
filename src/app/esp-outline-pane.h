/* The current item's tree of words, and the sentences of the chosen one. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_OUTLINE_PANE (esp_outline_pane_get_type ())
G_DECLARE_FINAL_TYPE (EspOutlinePane, esp_outline_pane, ESP, OUTLINE_PANE, EspPane)

GtkWidget *esp_outline_pane_new (EspSession *session);
