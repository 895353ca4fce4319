/* The window's actions on keywords and saved searches, and a keyword's menu. */

#pragma once

#include "app/esp-window.h"

/* With a keyword (s): ask-rename-keyword, ask-nest-keyword, ask-merge-keyword, delete-keyword. With
 * a keyword and its argument (ss): rename-keyword, nest-keyword, merge-keyword, colour-keyword.
 * Also save-search and delete-search (s). */
void esp_keyword_actions_add (EspWindow *window);

/* Unref the result. */
GMenu *esp_keyword_menu_new (const char *keyword);
