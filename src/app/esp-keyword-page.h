/* A keyword's own page: what it means so far, where it came from, and whether it is suggested. */

#pragma once

#include "app/esp-pane.h"
#include "app/esp-window.h"

#define ESP_TYPE_KEYWORD_PAGE (esp_keyword_page_get_type ())
G_DECLARE_FINAL_TYPE (EspKeywordPage, esp_keyword_page, ESP, KEYWORD_PAGE, EspPane)

/* Adds the page to @window, and the action win.show-keyword (s) that opens it. */
void esp_keyword_page_add (EspWindow *window);
