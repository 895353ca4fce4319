/* The sidebar's tree of words for the session's query. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_WORDS_PANE (esp_words_pane_get_type ())
G_DECLARE_FINAL_TYPE (EspWordsPane, esp_words_pane, ESP, WORDS_PANE, EspPane)

GtkWidget *esp_words_pane_new (EspSession *session);
