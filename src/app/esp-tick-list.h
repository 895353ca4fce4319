/* Items that may deserve one keyword, as a list to tick. Each can be accepted or rejected alone,
 * and one button gives the keyword to all that are ticked, in one step. */

#pragma once

#include "app/esp-pane.h"
#include "archive/esp-archive-suggest.h"

#define ESP_TYPE_TICK_LIST (esp_tick_list_get_type ())
G_DECLARE_FINAL_TYPE (EspTickList, esp_tick_list, ESP, TICK_LIST, EspPane)

EspTickList *esp_tick_list_new (EspSession *session);

/* Keeps a reference to @candidates, an array of EspCandidate. The likely ones start ticked. What
 * the owner has ticked or unticked stays so for as long as the keyword is the same. */
void esp_tick_list_show (EspTickList *self, const char *keyword, GArray *candidates);
