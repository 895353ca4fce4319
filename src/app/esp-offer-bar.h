/* Under the list: the offer of "N more like these", or on a first run a hint of how to begin. It
 * takes no room when it has nothing to say. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_OFFER_BAR (esp_offer_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspOfferBar, esp_offer_bar, ESP, OFFER_BAR, EspPane)

/* Adds take-offer to @actions. */
GtkWidget *esp_offer_bar_new (EspSession *session, GActionMap *actions);
