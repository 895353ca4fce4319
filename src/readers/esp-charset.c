#include "readers/esp-charset.h"

#include <errno.h>
#include <iconv.h>

#include "readers/esp-lines.h"

#define NO_CONVERTER ((iconv_t) -1) /* NOLINT(performance-no-int-to-ptr): iconv's own value. */
#define WESTERN "windows-1252"

/* Bytes shown to uchardet, from the first that is not ASCII: its time against its certainty. */
#define SAMPLE_SIZE 4096

/* Bytes outside ASCII that uchardet needs. For a lone accent or apostrophe it names any charset. */
#define EVIDENCE_MIN 4

/* What programs mean by these names: mostly a superset, as in the WHATWG Encoding Standard. */
static const struct
{
  const char *declared, *meant;
} aliases[] = {
  { "iso-8859-1", WESTERN },
  { "iso8859-1", WESTERN },
  { "iso_8859-1", WESTERN },
  { "latin1", WESTERN },
  { "latin-1", WESTERN },
  { "iso-8859-9", "windows-1254" },
  { "iso-8859-8-i", "iso-8859-8" },
  { "iso-8859-6-i", "iso-8859-6" },
  { "tis-620", "cp874" },
  { "windows-874", "cp874" },
  { "ks_c_5601-1987", "cp949" },
  { "ks_c_5601", "cp949" },
  { "euc-kr", "cp949" },
  { "gb2312", "gb18030" },
  { "gb_2312-80", "gb18030" },
  { "gbk", "gb18030" },
  { "x-gbk", "gb18030" },
  { "big5", "big5-hkscs" },
  { "shift_jis", "cp932" },
  { "shift-jis", "cp932" },
  { "x-sjis", "cp932" },
  { "euc-jp", "euc-jp-ms" },
  { "x-euc-jp", "euc-jp-ms" },
  { "iso-2022-jp", "iso-2022-jp-3" },
  { "unicode-1-1-utf-7", "utf-7" },
  { "x-mac-roman", "macintosh" },
  { "x-mac-cyrillic", "mac-cyrillic" },
};

/* Whether bytes below 128 may mean something else than they do in ASCII. */
static gboolean
reuses_ascii (const char *charset)
{
  static const char *const prefixes[] = {
    "iso-2022", "utf-7", "utf-16", "utf-32", "ucs", "unicode"
  };

  for (gsize i = 0; charset != NULL && i < G_N_ELEMENTS (prefixes); i++)
    if (g_ascii_strncasecmp (charset, prefixes[i], strlen (prefixes[i])) == 0)
      return TRUE;

  return FALSE;
}

static iconv_t
open_named (const char *charset)
{
  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_ascii_strcasecmp (charset, aliases[i].declared) == 0)
      return iconv_open ("UTF-8", aliases[i].meant);

  /* To iconv an empty name means the locale's charset, and a slash begins options. */
  return g_ascii_isalnum (*charset) && strchr (charset, '/') == NULL ? iconv_open ("UTF-8", charset)
                                                                     : NO_CONVERTER;
}

static iconv_t
open_detected (const char *sample, gsize length)
{
  g_autofree char *name = NULL;
  gsize evidence = 0;
  iconv_t converter;

  for (gsize i = 0; i < length; i++)
    evidence += (guchar) sample[i] >> 7;

  name = evidence >= EVIDENCE_MIN ? esp_charset_detect (sample, length) : NULL;
  converter = name != NULL ? open_named (name) : NO_CONVERTER;

  return converter != NO_CONVERTER ? converter : open_named (WESTERN);
}

/* @fault is the first byte that is not UTF-8, if any is. Programs declare ASCII and UTF-8 without
 * looking at the text, so those stand only if it starts out that way. */
static iconv_t
open_converter (EspSlice bytes, const char *fault, const char *declared)
{
  const char *foreign = bytes.start;
  iconv_t converter;

  while (foreign < bytes.end && (guchar) *foreign < 0x80)
    foreign++;

  if (g_ascii_strcasecmp (declared, "us-ascii") != 0
      && (g_ascii_strcasecmp (declared, "utf-8") != 0 || fault > foreign)
      && (converter = open_named (declared)) != NO_CONVERTER)
    return converter;

  bytes.start = foreign - MIN (foreign - bytes.start, SAMPLE_SIZE / 8);

  return open_detected (bytes.start, MIN (esp_slice_length (bytes), SAMPLE_SIZE));
}

/* Closes @converter. g_convert() would give up at the first byte that makes no sense. */
static char *
convert (iconv_t converter, const char *bytes, gsize length)
{
  g_autoptr (GString) text = g_string_sized_new (length);

  for (gboolean flushed = FALSE; !flushed;)
    {
      char buffer[8192];
      char *output = buffer;
      gsize room = sizeof buffer;
      gboolean stuck;

      /* Some converters hold the last letter back, in case an accent follows. */
      flushed = length == 0;
      stuck = iconv (converter, flushed ? NULL : (char **) &bytes, &length, &output, &room)
                  == (gsize) -1
              && errno != E2BIG;

      for (const char *at = buffer; at < output; at++)
        if (*at != '\0')
          g_string_append_c (text, *at);
      if (stuck && length > 0)
        {
          g_string_append (text, "\uFFFD");
          bytes++;
          length--;
        }
    }

  iconv_close (converter);

  /* iconv lets code points past Unicode's last through. */
  return g_utf8_make_valid (text->str, (gssize) text->len);
}

void
esp_charset_append (GString *text, const char *bytes, gsize length, const char *declared)
{
  EspSlice rest = { bytes, bytes + length };
  const char *fault = bytes;
  g_autofree char *converted = NULL;
  iconv_t converter;

  if (esp_slice_has_prefix (rest, "\xff\xfe") || esp_slice_has_prefix (rest, "\xfe\xff"))
    declared = "utf-16";
  else if (esp_slice_has_prefix (rest, ESP_BYTE_ORDER_MARK))
    declared = "utf-8", rest.start += strlen (ESP_BYTE_ORDER_MARK);

  /* Text in another charset is all but never valid UTF-8 by chance. */
  if (!reuses_ascii (declared) && g_utf8_validate_len (rest.start, esp_slice_length (rest), &fault))
    {
      g_string_append_len (text, rest.start, (gssize) esp_slice_length (rest));
      return;
    }

  /* GLib stops at a NUL too, which says nothing of the charset. */
  while (!reuses_ascii (declared) && fault < rest.end && *fault == '\0')
    if (g_utf8_validate_len (fault + 1, rest.end - fault - 1, &fault))
      declared = "utf-8";

  converter = open_converter (rest, fault, declared != NULL ? declared : "");
  converted = converter != NO_CONVERTER
                  ? convert (converter, rest.start, esp_slice_length (rest))
                  : g_utf8_make_valid (rest.start, (gssize) esp_slice_length (rest));
  g_string_append (text, converted);
}

char *
esp_charset_decode (const char *bytes, gsize length, const char *declared)
{
  GString *text = g_string_sized_new (length);

  esp_charset_append (text, bytes, length, declared);

  return g_string_free (text, FALSE);
}

gunichar
esp_charset_repair (gunichar character)
{
  g_autofree char *letter = character >= 0x80 && character <= 0x9f
                                ? esp_charset_decode (&(char){ (char) character }, 1, WESTERN)
                                : NULL;

  return letter != NULL ? g_utf8_get_char (letter) : character;
}
