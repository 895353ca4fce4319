/* A button that lists the hidden words and brings them back. It shows only if there are any. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_HIDDEN_WORDS (esp_hidden_words_get_type ())
G_DECLARE_FINAL_TYPE (EspHiddenWords, esp_hidden_words, ESP, HIDDEN_WORDS, EspPane)

GtkWidget *esp_hidden_words_new (EspSession *session);
