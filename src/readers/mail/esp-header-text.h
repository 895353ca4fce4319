/* What raw headers say, decoded by GMime into valid UTF-8 on one line. */

#pragma once

#include "readers/esp-headers.h"
#include "readers/esp-record.h"

/* A value unfolded, its raw 8-bit bytes read as @charset, which may be NULL, and its encoded words
 * left for GMime. Free the result. */
char *esp_header_dup_line (EspSlice value, const char *charset);

/* Takes what GMime has decoded, and returns it valid, composed, trimmed and without control
 * characters; NULL if nothing is left. Free the result. */
char *esp_header_tidy (char *decoded);

/* A value such as the subject; NULL if it is absent or empty. Free the result. */
char *esp_header_dup_text (EspSlice value, const char *charset);

/* Adds an EspPerson for each one named, the members of groups too. */
void esp_header_add_people (GPtrArray *people, const EspHeaders *headers, EspHeaderName name,
                            const char *charset);

/* What stands in angle brackets, or else the whole value; NULL if that is nothing. Free it. */
char *esp_header_dup_id (EspSlice value);

/* Adds the ids that the message answers, the root first: each once, and never @own. */
void esp_header_add_references (GPtrArray *references, const EspHeaders *headers, const char *own);

/* Seconds since 1970; ESP_NO_DATE if @value is no date, or an absurd one. */
gint64 esp_header_parse_date (EspSlice value);

/* The Date, or that of delivery if it is missing or absurd, or else ESP_NO_DATE. */
gint64 esp_header_get_date (const EspHeaders *headers);
