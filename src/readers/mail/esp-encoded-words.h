/* RFC 2047's encoded words, made safe for GMime. It loses text when a character is split across
 * words in base64, and takes each charset at its word, where bodies get esp_charset_append(). */

#pragma once

#include <glib.h>

/* @line with each row of encoded words as a single one in UTF-8. Free the result. */
char *esp_encoded_words_recode (const char *line);
