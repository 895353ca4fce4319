/* The page that stands in for all panes while the archive is empty. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_WELCOME (esp_welcome_get_type ())
G_DECLARE_FINAL_TYPE (EspWelcome, esp_welcome, ESP, WELCOME, AdwBin)

GtkWidget *esp_welcome_new (EspSession *session);
