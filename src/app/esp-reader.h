/* The text of the session's current item. */

#pragma once

#include "app/esp-session.h"

#define ESP_TYPE_READER (esp_reader_get_type ())
G_DECLARE_FINAL_TYPE (EspReader, esp_reader, ESP, READER, AdwBin)

GtkWidget *esp_reader_new (EspSession *session);
