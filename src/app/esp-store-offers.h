/* Offers to add the mail found in the home folder that is not yet a source. It takes no room when
 * there is none. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_STORE_OFFERS (esp_store_offers_get_type ())
G_DECLARE_FINAL_TYPE (EspStoreOffers, esp_store_offers, ESP, STORE_OFFERS, EspPane)

GtkWidget *esp_store_offers_new (EspSession *session);
