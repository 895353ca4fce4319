#include "readers/esp-sniff.h"

#include "readers/esp-headers.h"
#include "readers/esp-mbox.h"
#include "readers/esp-side-files.h"

#define TAR_MAGIC_OFFSET 257

static gboolean
has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot + 1, extension) == 0;
}

/* Apple Mail writes the message's length on a line before it, and a property list after it. */
static EspSlice
unwrap_emlx (EspSlice file)
{
  EspSlice rest = file;
  EspSlice line = esp_lines_take (&rest);
  guint64 length = esp_header_to_number (line, 10);

  for (const char *at = line.start; at < line.end; at++)
    if (!g_ascii_isdigit (*at) && *at != ' ')
      return file;
  if (length == 0)
    return file;

  return (EspSlice){ rest.start, rest.start + MIN (length, esp_slice_length (rest)) };
}

EspSlice
esp_sniff_find_message (EspSlice file)
{
  return esp_mbox_skip_separators (unwrap_emlx (file));
}

/* A note that begins with "Date:" and "Subject:" is not mail: mail says where it is from. */
static gboolean
is_message (const char *path, EspSlice head)
{
  EspHeaders headers;

  esp_headers_scan (&headers, esp_sniff_find_message (head));
  if (has_extension (path, "eml") && headers.n_known > 0)
    return TRUE;

  /* A web page saved as MHTML has a message's headers. */
  return headers.starts_well && headers.n_known >= 2 && !has_extension (path, "mhtml")
         && (headers.first[ESP_HEADER_FROM].start != NULL
             || headers.first[ESP_HEADER_RECEIVED].start != NULL
             || headers.first[ESP_HEADER_MESSAGE_ID].start != NULL);
}

/* A bad first line must not turn a whole mailbox into one text. */
static gboolean
is_damaged_mbox (const char *path, EspSlice head)
{
  return has_extension (path, "mbox")
         && (esp_slice_find (head, "\nFrom: ") != NULL || esp_slice_find (head, "\nFrom ") != NULL);
}

static gboolean
is_utf16_mail (const char *path, EspSlice head)
{
  gboolean big_endian = esp_slice_has_prefix (head, "\xfe\xff");
  gsize length = esp_slice_length (head) / 2;
  g_autofree char *narrow = NULL;

  if (!big_endian && !esp_slice_has_prefix (head, "\xff\xfe"))
    return FALSE;

  narrow = g_malloc (length);
  for (gsize i = 0; i < length; i++)
    narrow[i] = head.start[2 * i + big_endian];
  head = (EspSlice){ narrow + 1, narrow + length };

  return esp_mbox_sniff (head) || is_message (path, head);
}

static gboolean
is_packed (const char *path, EspSlice head)
{
  static const char *const compressors[] = { "\x1f\x8b", "BZh", "\3757zXZ", "\x28\xb5\x2f\xfd" };

  for (gsize i = 0; i < G_N_ELEMENTS (compressors); i++)
    if (esp_slice_has_prefix (head, compressors[i]))
      return TRUE;

  /* Office documents and books are zip files too. */
  if (esp_slice_has_prefix (head, "PK\3\4"))
    return has_extension (path, "zip") || esp_slice_find (head, "Takeout/") != NULL;

  return esp_slice_length (head) > TAR_MAGIC_OFFSET
         && esp_slice_has_prefix ((EspSlice){ head.start + TAR_MAGIC_OFFSET, head.end }, "ustar");
}

static gboolean
is_outlook (const char *path, EspSlice head)
{
  static const char property[] = "_\0_\0s\0u\0b\0s\0t\0g\0001\0.\0000\0_";

  /* Old Office documents have the same container as MSG. */
  return esp_slice_has_prefix (head, "!BDN")
         || (esp_slice_has_prefix (head, "\xd0\xcf\x11\xe0")
             && (has_extension (path, "msg")
                 || memmem (head.start, esp_slice_length (head), property, sizeof property)));
}

EspContent
esp_sniff (const char *path, EspSlice head)
{
  if (esp_lines_skip_empty (head).start == head.end)
    return ESP_CONTENT_NOTHING;
  if (esp_mbox_sniff (head))
    return ESP_CONTENT_MBOX;
  if (is_packed (path, head))
    return ESP_CONTENT_PACKED;
  if (is_damaged_mbox (path, head))
    return ESP_CONTENT_MBOX;
  if (is_message (path, head))
    return ESP_CONTENT_MESSAGE;
  if (is_utf16_mail (path, head))
    return ESP_CONTENT_UTF16_MAIL;
  if (is_outlook (path, head))
    return ESP_CONTENT_OUTLOOK;

  return esp_is_side_file (path, head) ? ESP_CONTENT_NOTHING : ESP_CONTENT_OTHER;
}
