/* The page that lists the owner's rules, and those that Espalier proposes. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_RULES_PAGE (esp_rules_page_get_type ())
G_DECLARE_FINAL_TYPE (EspRulesPage, esp_rules_page, ESP, RULES_PAGE, EspPane)

/* Floating. */
GtkWidget *esp_rules_page_new (EspSession *session);
