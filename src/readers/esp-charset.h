/* Bytes to UTF-8. For modules: it needs uchardet. Any thread may call these. */

#pragma once

#include <glib.h>

/* Appends @bytes to @text as valid UTF-8 without NUL or a byte order mark. @declared is the charset
 * that the bytes claim, or NULL. A byte order mark outranks it, and uchardet decides where it is
 * missing or unknown. */
void esp_charset_append (GString *text, const char *bytes, gsize length, const char *declared);

/* The same as a new string. Free it. */
char *esp_charset_decode (const char *bytes, gsize length, const char *declared);

/* The letter that a control character from U+0080 to U+009F stands for, where Windows-1252 was
 * taken for Latin-1. Any other character comes back as it is. */
gunichar esp_charset_repair (gunichar character);

/* uchardet's name for the charset of @sample, which may be empty. Free it. */
char *esp_charset_detect (const char *sample, gsize length);
