/* Lines of bytes, however they end: LF, CRLF, CR, or the CR CR LF of a file converted twice. */

#pragma once

#include <glib.h>
#include <string.h>

#define ESP_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Bytes that belong to someone else, with no NUL after them. */
typedef struct
{
  const char *start, *end;
} EspSlice;

static inline gsize
esp_slice_length (EspSlice self)
{
  return self.end - self.start;
}

static inline gboolean
esp_slice_has_prefix (EspSlice self, const char *prefix)
{
  return esp_slice_length (self) >= strlen (prefix)
         && memcmp (self.start, prefix, strlen (prefix)) == 0;
}

/* Where @text first stands, or NULL. */
static inline const char *
esp_slice_find (EspSlice self, const char *text)
{
  return self.start < self.end ? memmem (self.start, esp_slice_length (self), text, strlen (text))
                               : NULL;
}

/* The same for a @text of a few bytes whose first byte is rare, which is then several times as
 * fast. */
const char *esp_slice_find_rare (EspSlice self, const char *text);

/* The ">" of the first ">From ", or NULL. */
const char *esp_slice_find_escape (EspSlice self);

/* An EspReadFunc that takes bytes off the EspSlice at @source. */
gssize esp_slice_read (gpointer source, char *buffer, gsize size, GError **error);

static inline gboolean
esp_is_line_end (char byte)
{
  return byte == '\n' || byte == '\r';
}

/* Takes the first line off @rest, and returns it without its end. */
EspSlice esp_lines_take (EspSlice *rest);

/* @lines without the end of the last one, if it has one. */
EspSlice esp_lines_chomp (EspSlice lines);

/* @lines without a byte order mark and empty lines at the start. */
EspSlice esp_lines_skip_empty (EspSlice lines);

/* Makes every line end in LF alone, in place, and returns the new length. */
gsize esp_lines_normalise (char *bytes, gsize length);
