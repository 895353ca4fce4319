/* What can be done with a group: its menu, and the pane's "groups." actions. */

#pragma once

#include "app/esp-lattice-pane.h"

void esp_lattice_menu_add (EspLatticePane *pane);

/* Makes @menu offer to pin @query, and to unpin each of @pins, which are EspNote. */
void esp_lattice_menu_fill_pins (GMenu *menu, const GPtrArray *pins, const EspFormula *query);
