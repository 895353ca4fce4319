/* The item pane's Pages tab, which is there only for a PDF or a picture. It comes to the front in
 * the place of Text, until the owner turns from it to Text. */

#pragma once

#include "app/esp-window.h"

/* Call it once the window has its "text" tab. */
void esp_pages_tab_add (EspWindow *window);
