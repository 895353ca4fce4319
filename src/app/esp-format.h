/* How dates, people, counts and marked words are written in the window. Free each result. */

#pragma once

#include "logic/esp-formula.h"

#include <pango/pango.h>

/* As short as is clear: "14:05", "3 May" or a whole date; "" for ESP_NO_DATE. */
char *esp_format_date_short (gint64 date);
char *esp_format_date_long (gint64 date);

/* With the locale's separators. */
char *esp_format_count (guint count);
char *esp_format_items (guint count);
char *esp_format_confidence (double confidence);

/* Neither is ever empty. The second names the kind of a document that has no author. */
char *esp_format_title (const EspRecord *record);
char *esp_format_sender (const EspRecord *record);

/* With ~ for the home folder, in valid UTF-8. */
char *esp_format_path (const char *path);

/* Highlights each EspSpan. Unref the result. */
PangoAttrList *esp_format_spans (const GArray *spans);

/* Highlights the words that @formula asks for in the @text of @field. Unref the result. */
PangoAttrList *esp_format_marks (const EspFormula *formula, EspField field, const char *text);
