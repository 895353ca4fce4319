/* The keywords suggested for the selection, to accept or reject with a click or a key. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_SUGGESTION_PANEL (esp_suggestion_panel_get_type ())
G_DECLARE_FINAL_TYPE (EspSuggestionPanel, esp_suggestion_panel, ESP, SUGGESTION_PANEL, EspPane)

/* Adds to @actions: accept (i) and reject (i), with a suggestion's index, and accept-and-step. */
GtkWidget *esp_suggestion_panel_new (EspSession *session, GActionMap *actions);
