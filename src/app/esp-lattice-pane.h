/* The diagram of groups around the session's query, with its controls. */

#pragma once

#include "app/esp-lattice-view.h"
#include "app/esp-pane.h"

#define ESP_TYPE_LATTICE_PANE (esp_lattice_pane_get_type ())
G_DECLARE_FINAL_TYPE (EspLatticePane, esp_lattice_pane, ESP, LATTICE_PANE, EspPane)

GtkWidget *esp_lattice_pane_new (EspSession *session);

/* It belongs to the pane. */
EspLatticeView *esp_lattice_pane_get_view (EspLatticePane *self);

/* Whether the query, as esp_formula_to_string() writes it, is pinned as a feature. */
gboolean esp_lattice_pane_has_pin (EspLatticePane *self, const char *query);
