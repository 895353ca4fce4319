/* The window's actions on the selected items. */

#pragma once

#include "app/esp-window.h"

/* mark-done, mark-review, select-thread, keep-copy, forget; and with a keyword (s), give-keyword,
 * reject-keyword and remove-keyword. They are disabled while nothing is selected. */
void esp_selection_actions_add (EspWindow *window);
