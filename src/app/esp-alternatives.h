/* For a search with no answers: the nearest searches that have some. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_ALTERNATIVES (esp_alternatives_get_type ())
G_DECLARE_FINAL_TYPE (EspAlternatives, esp_alternatives, ESP, ALTERNATIVES, EspPane)

GtkWidget *esp_alternatives_new (EspSession *session);
