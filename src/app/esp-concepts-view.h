/* The paper's view of the current item, folded away until it is wanted: its minimal associative
 * concepts with their supports, and what is new about it. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_CONCEPTS_VIEW (esp_concepts_view_get_type ())
G_DECLARE_FINAL_TYPE (EspConceptsView, esp_concepts_view, ESP, CONCEPTS_VIEW, EspPane)

/* Floating. */
GtkWidget *esp_concepts_view_new (EspSession *session);
