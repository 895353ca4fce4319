/* Makes an entry row hold several keywords, and completes the last. They stand between commas; a
 * comma in one has a backslash before it. */

#pragma once

#include "app/esp-session.h"

/* @session outlives the row. */
void esp_keywords_row_complete (GtkEditable *row, EspSession *session);

/* Free the result. */
GStrv esp_keywords_row_read (GtkEditable *row);
void esp_keywords_row_write (GtkEditable *row, const char *const *keywords);
