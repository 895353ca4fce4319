/* What one item adds to an mbox or a CSV file. */

#pragma once

#include "archive/esp-archive-search.h"

/* The message @original in mboxrd form, with the item's keywords in place of all its labels. */
void esp_export_append_message (GString *text, const EspItem *item, GBytes *original);

void esp_export_append_csv_header (GString *text);

/* The item was loaded with ESP_LOAD_PLACES. @url may be NULL. */
void esp_export_append_csv_row (GString *text, const EspItem *item, const char *url);
