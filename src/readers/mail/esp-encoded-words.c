#include "readers/mail/esp-encoded-words.h"

#include "readers/esp-charset.h"
#include "readers/mail/esp-transfer.h"

#define CHARSET_MAX 40

/* =?CHARSET?ENCODING?PAYLOAD?= */
typedef struct
{
  char charset[CHARSET_MAX + 1];
  gboolean is_base64;
  EspSlice payload;
  const char *end;
} Word;

/* @last_close is the line's last "?=", so that a word which never ends costs no search. */
static gboolean
parse_word (const char *at, const char *last_close, Word *word)
{
  const char *mark;

  if (!g_str_has_prefix (at, "=?"))
    return FALSE;

  mark = memchr (at + 2, '?', strnlen (at + 2, CHARSET_MAX));
  if (mark == NULL || mark + 3 > last_close || strchr ("BbQq", mark[1]) == NULL || mark[2] != '?')
    return FALSE;

  /* A language may follow the charset, after a star. */
  g_snprintf (word->charset, sizeof word->charset, "%.*s", (int) strcspn (at + 2, "*?"), at + 2);
  word->is_base64 = g_ascii_tolower (mark[1]) == 'b';
  word->payload = (EspSlice){ mark + 3, strstr (mark + 3, "?=") };
  word->end = word->payload.end + 2;

  return TRUE;
}

static void
append_payload (GString *bytes, const Word *word)
{
  gsize start = bytes->len, length = esp_slice_length (word->payload);
  g_autofree char *payload = g_strdelimit (g_strndup (word->payload.start, length), "_", ' ');

  g_string_set_size (bytes, start + length + ESP_TRANSFER_SLACK);
  length = esp_transfer_decode (word->is_base64 ? GMIME_CONTENT_ENCODING_BASE64
                                                : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE,
                                (EspSlice){ payload, payload + length }, bytes->str + start);
  g_string_truncate (bytes, start + length);
}

/* Appends the text of the row that begins with @word, and returns where the row ends. */
static const char *
decode_row (GString *text, Word word, const char *last_close)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (;;)
    {
      Word next;
      gboolean goes_on = parse_word (word.end + strspn (word.end, " "), last_close, &next);

      append_payload (bytes, &word);
      if (!goes_on || g_ascii_strcasecmp (next.charset, word.charset) != 0)
        {
          esp_charset_append (text, bytes->str, bytes->len, word.charset);
          g_string_truncate (bytes, 0);
        }
      if (!goes_on)
        return word.end;
      word = next;
    }
}

char *
esp_encoded_words_recode (const char *line)
{
  const char *last_close = g_strrstr (line, "?=");
  GString *recoded = g_string_new (NULL);

  while (*line != '\0')
    {
      g_autoptr (GString) text = NULL;
      g_autofree char *payload = NULL;
      Word word;

      if (last_close == NULL || !parse_word (line, last_close, &word))
        {
          g_string_append_c (recoded, *line++);
          continue;
        }

      text = g_string_new (NULL);
      line = decode_row (text, word, last_close);
      payload = g_base64_encode ((const guchar *) text->str, text->len);
      if (text->len > 0)
        g_string_append_printf (recoded, "=?utf-8?b?%s?=", payload);
    }

  return g_string_free (recoded, FALSE);
}
