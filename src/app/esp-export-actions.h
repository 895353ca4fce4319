/* Moving in and out from the window.
 *
 *   win.export             Asks how and where, and exports what the list shows.
 *   win.export-selection   The same for the selected items.
 *   win.import-keywords    Asks for a dump, and restores it.
 */

#pragma once

#include "app/esp-window.h"

void esp_export_actions_add (EspWindow *window);
