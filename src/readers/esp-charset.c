#include "readers/esp-charset.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <uchardet/uchardet.h>

#define NO_CONVERTER ((iconv_t) -1) /* NOLINT(performance-no-int-to-ptr): iconv's own value. */
#define REPLACEMENT "\xef\xbf\xbd"
#define WESTERN "windows-1252"

/* Bytes shown to uchardet, from the first that is not ASCII: its time against its certainty. */
#define DETECTION_SAMPLE 4096

/* With fewer bytes outside ASCII than this, uchardet's answer is a toss of a coin. */
#define DETECTION_EVIDENCE 4

/* Converters that a thread keeps open: opening one takes a lock and may load a library. */
#define CONVERTERS_MAX 64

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

static void
converter_close (gpointer converter)
{
  if (converter != NO_CONVERTER)
    iconv_close (converter);
}

static iconv_t
get_converter (const char *charset)
{
  static GPrivate key = G_PRIVATE_INIT ((GDestroyNotify) g_hash_table_unref);
  GHashTable *converters = g_private_get (&key);
  const char *meant = charset;
  iconv_t converter;

  if (converters == NULL)
    {
      converters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, converter_close);
      g_private_set (&key, converters);
    }
  if ((converter = g_hash_table_lookup (converters, charset)) != NULL)
    return converter;

  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_ascii_strcasecmp (charset, aliases[i].declared) == 0)
      meant = aliases[i].meant;
  if (g_hash_table_size (converters) >= CONVERTERS_MAX)
    g_hash_table_remove_all (converters);

  /* To iconv an empty name means the locale's charset, and a slash begins options. */
  converter = g_ascii_isalnum (*meant) && strchr (meant, '/') == NULL ? iconv_open ("UTF-8", meant)
                                                                      : NO_CONVERTER;
  g_hash_table_insert (converters, g_strdup (charset), converter);

  return converter;
}

/* Returns how many bytes made no sense, each now a replacement character; G_MAXSIZE if the charset
 * is unknown. */
static gsize
convert (GString *text, const char *bytes, gsize length, const char *charset)
{
  iconv_t converter = get_converter (charset);
  char *input = (char *) bytes;
  gsize faults = 0;

  if (converter == NO_CONVERTER)
    return G_MAXSIZE;

  iconv (converter, NULL, NULL, NULL, NULL);
  for (gboolean flushed = FALSE; !flushed;)
    {
      char buffer[8192];
      char *output = buffer;
      gsize room = sizeof buffer;
      gboolean stuck;

      /* Some converters hold the last letter back, in case an accent follows. */
      flushed = length == 0;
      stuck = iconv (converter, flushed ? NULL : &input, &length, &output, &room) == (gsize) -1
              && errno != E2BIG;
      g_string_append_len (text, buffer, output - buffer);
      if (stuck && length > 0)
        {
          g_string_append (text, REPLACEMENT);
          input++;
          length--;
          faults++;
        }
    }

  return faults;
}

static gsize
count_ascii (const char *bytes, gsize length)
{
  gsize count = 0;

  for (guint64 word; count + sizeof word <= length; count += sizeof word)
    {
      memcpy (&word, bytes + count, sizeof word);
      if (word & G_GUINT64_CONSTANT (0x8080808080808080))
        break;
    }
  while (count < length && (guchar) bytes[count] < 0x80)
    count++;

  return count;
}

static gsize
count_foreign (const char *bytes, gsize length)
{
  gsize count = 0;

  for (gsize i = 0; i < length; i++)
    count += (guchar) bytes[i] >> 7;

  return count;
}

static void
convert_detected (GString *text, const char *bytes, gsize length)
{
  gsize ascii = count_ascii (bytes, length);
  gsize from = ascii - MIN (ascii, DETECTION_SAMPLE / 8);
  gsize sample = MIN (length - from, DETECTION_SAMPLE);
  gsize faults = G_MAXSIZE;

  if (count_foreign (bytes + from, sample) >= DETECTION_EVIDENCE)
    {
      uchardet_t detector = uchardet_new ();

      uchardet_handle_data (detector, bytes + from, sample);
      uchardet_data_end (detector);
      faults = convert (text, bytes, length, uchardet_get_charset (detector));
      uchardet_delete (detector);
    }
  if (faults == G_MAXSIZE)
    convert (text, bytes, length, WESTERN);
}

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

static const char *
skip_byte_order_mark (const char **bytes, gsize *length)
{
  static const struct
  {
    const char *mark;
    gsize length;
    const char *charset;
  } marks[] = {
    { "\xef\xbb\xbf", 3, "utf-8" },
    { "\xff\xfe\0\0", 4, "utf-32le" },
    { "\xff\xfe", 2, "utf-16le" },
    { "\xfe\xff", 2, "utf-16be" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (*length >= marks[i].length && memcmp (*bytes, marks[i].mark, marks[i].length) == 0)
      {
        *bytes += marks[i].length;
        *length -= marks[i].length;
        return marks[i].charset;
      }

  return NULL;
}

static void
remove_nuls (GString *text, gsize start)
{
  char *kept = memchr (text->str + start, '\0', text->len - start);

  if (kept == NULL)
    return;

  for (const char *next = kept; next < text->str + text->len; next++)
    if (*next != '\0')
      *kept++ = *next;
  g_string_truncate (text, kept - text->str);
}

void
esp_charset_append (GString *text, const char *bytes, gsize length, const char *declared)
{
  const char *marked = skip_byte_order_mark (&bytes, &length);
  const char *charset = marked != NULL ? marked : declared;
  gboolean reused = reuses_ascii (charset);
  gsize ascii = count_ascii (bytes, length);
  gsize start = text->len;
  gsize faults;

  /* Text in another charset is all but never valid UTF-8 by chance. */
  if (!reused && g_utf8_validate_len (bytes + ascii, length - ascii, NULL))
    {
      g_string_append_len (text, bytes, (gssize) length);
      remove_nuls (text, start);
      return;
    }

  /* A stray bad byte leaves a declaration standing; a quarter of those outside ASCII does not. */
  faults = charset != NULL ? convert (text, bytes, length, charset) : G_MAXSIZE;
  if (faults == G_MAXSIZE || (!reused && faults > count_foreign (bytes, length) / 4))
    {
      g_string_truncate (text, start);
      convert_detected (text, bytes, length);
    }
  remove_nuls (text, start);

  /* iconv lets code points past Unicode's last through. */
  if (!g_utf8_validate_len (text->str + start, text->len - start, NULL))
    {
      g_autofree char *valid = g_utf8_make_valid (text->str + start, -1);

      g_string_append (g_string_truncate (text, start), valid);
    }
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
  g_autoptr (GString) letter = NULL;
  char byte = (char) character;

  if (character < 0x80 || character > 0x9f)
    return character;

  letter = g_string_new (NULL);
  convert (letter, &byte, 1, WESTERN);

  return g_utf8_get_char (letter->str);
}
