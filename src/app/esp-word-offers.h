/* Under the search field: related words and other forms of those typed, each a click away. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_WORD_OFFERS (esp_word_offers_get_type ())
G_DECLARE_FINAL_TYPE (EspWordOffers, esp_word_offers, ESP, WORD_OFFERS, EspPane)

GtkWidget *esp_word_offers_new (EspSession *session);
