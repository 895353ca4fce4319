/* One item in a list: sender, date, title, keywords, its first suggestion, and a snippet. */

#pragma once

#include "app/esp-session.h"
#include "archive/esp-archive-results.h"

#define ESP_TYPE_ITEM_ROW (esp_item_row_get_type ())
G_DECLARE_FINAL_TYPE (EspItemRow, esp_item_row, ESP, ITEM_ROW, GtkBox)

/* Shows @result, or a blank row for NULL, with the words of @marked, which may be NULL. @suggested
 * is a keyword or NULL. It keeps none of them, and gives its parent an accessible name. */
void esp_item_row_show (EspItemRow *self, EspSession *session, const EspResult *result,
                        const EspFormula *marked, const char *suggested);

/* The same name: "Alice, Lisbon hotel, 3 May, keywords: travel". Free it. */
char *esp_item_row_describe (const EspItem *item, const char *suggested);
