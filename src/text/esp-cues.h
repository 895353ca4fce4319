/* What single lines and paragraphs of mail look like: the evidence that esp-passages.c weighs.
 * A line comes without white space at its ends, and is not NUL-terminated. */

#pragma once

#include <glib.h>

typedef enum
{
  ESP_HEADER_CUE_NONE = 0,
  ESP_HEADER_CUE_FROM = 1 << 0,
  ESP_HEADER_CUE_TO = 1 << 1,
  ESP_HEADER_CUE_CC = 1 << 2,
  ESP_HEADER_CUE_BCC = 1 << 3,
  ESP_HEADER_CUE_DATE = 1 << 4,
  ESP_HEADER_CUE_SUBJECT = 1 << 5,
  ESP_HEADER_CUE_OTHER = 1 << 6,
} EspHeaderCue;

EspHeaderCue esp_line_get_header (const char *line, gsize length);

/* "-----Original Message-----" */
gboolean esp_line_is_divider (const char *line, gsize length);

/* "On Monday, Alice wrote:", or the first half of it. */
gboolean esp_line_ends_attribution (const char *line, gsize length);
gboolean esp_line_starts_attribution (const char *line, gsize length);

/* "Kind regards," */
gboolean esp_line_is_closing (const char *line, gsize length);

/* A time of day; and a telephone number, mail address or web address. */
gboolean esp_line_has_time (const char *line, gsize length);
gboolean esp_line_has_contact (const char *line, gsize length);

/* Whether a paragraph is a disclaimer, a licence or the footer of a list. */
gboolean esp_paragraph_is_notice (const char *paragraph, gsize length);
