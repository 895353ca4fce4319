#include "readers/mail/esp-transfer.h"

/* GMime stops at padding in mid-stream, which some programs write on every line; GLib goes on. A
 * list's footer after the last line is no part of it. */
static gsize
decode_base64 (EspSlice encoded, char *decoded)
{
  const char *footers[] = { "\n--", "\n__" };
  guint saved = 0;
  int state = 0;
  gsize length;

  for (gsize i = 0; i < G_N_ELEMENTS (footers); i++)
    {
      const char *mark = memchr (encoded.start, footers[i][1], esp_slice_length (encoded));

      if (mark != NULL && mark > encoded.start
          && esp_slice_has_prefix ((EspSlice){ mark - 1, encoded.end }, footers[i]))
        encoded.end = mark;
    }

  length = g_base64_decode_step (encoded.start, esp_slice_length (encoded), (guchar *) decoded,
                                 &state, &saved);
  if (ABS (state) >= 2)
    length +=
        g_base64_decode_step ("==", 4 - ABS (state), (guchar *) decoded + length, &state, &saved);

  return length;
}

static gsize
decode_lines (GMimeContentEncoding encoding, EspSlice encoded, char *decoded)
{
  g_autofree char *lines = g_memdup2 (encoded.start, esp_slice_length (encoded));
  EspSlice rest = { lines, lines + esp_lines_normalise (lines, esp_slice_length (encoded)) };
  GMimeEncoding decoder;

  if (encoding == GMIME_CONTENT_ENCODING_UUENCODE)
    while (rest.start < rest.end && !esp_slice_has_prefix (esp_lines_take (&rest), "begin "))
      continue;
  g_mime_encoding_init_decode (&decoder, encoding);

  return g_mime_encoding_flush (&decoder, rest.start, esp_slice_length (rest), decoded);
}

gsize
esp_transfer_decode (GMimeContentEncoding encoding, EspSlice encoded, char *decoded)
{
  if (encoded.start == encoded.end)
    return 0;

  return encoding == GMIME_CONTENT_ENCODING_BASE64 ? decode_base64 (encoded, decoded)
                                                   : decode_lines (encoding, encoded, decoded);
}
