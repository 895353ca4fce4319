#include "text/esp-tokenizer.h"

#include <string.h>

#define ARABIC_TATWEEL 0x0640
#define ARABIC_ALEF_WASLA 0x0671

/* Bytes that one character can fold to. */
#define FOLDED_MAX (G_UNICHAR_MAX_DECOMPOSITION_LENGTH * 4)

typedef enum
{
  CLASS_BREAK,
  CLASS_LETTER,
  CLASS_UNSPACED,
  CLASS_MARK, /* Goes on with a word, and starts none. */
} Class;

static gboolean
is_invisible (gunichar character)
{
  return character == 0x00AD || character == 0x200C || character == 0x200D || character == 0x2060
         || character == ARABIC_TATWEEL;
}

/* Accents, Hebrew and Arabic points, and variation selectors. Marks that spell vowels, as in the
 * scripts of India, are part of the word. */
static gboolean
is_optional_mark (gunichar character)
{
  return g_unichar_ismark (character)
         && (character < 0x0700 || (character >= 0x08D3 && character <= 0x08FF)
             || (character >= 0x1AB0 && character <= 0x20FF) || character >= 0xFE00);
}

static Class
classify (gunichar character)
{
  if (character < 0x80)
    return g_ascii_isalnum (character) ? CLASS_LETTER : CLASS_BREAK;
  if (is_invisible (character) || g_unichar_ismark (character) || character == 0xFF9E
      || character == 0xFF9F)
    return CLASS_MARK;
  if (!g_unichar_isalnum (character))
    return CLASS_BREAK;
  if (character == 0x30FC || character == 0xFF70) /* The long vowel of both kana. */
    return CLASS_UNSPACED;

  switch (character < 0x0E00 ? G_UNICODE_SCRIPT_COMMON : g_unichar_get_script (character))
    {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_HANGUL:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
      return CLASS_UNSPACED;
    default:
      return CLASS_LETTER;
    }
}

/* Letters that people type without their stroke or ligature, and that Unicode does not take apart.
 */
static const char *
plain_spelling (gunichar lower)
{
  switch (lower)
    {
    case 0x00DF:
      return "ss";
    case 0x00E6:
      return "ae";
    case 0x0153:
      return "oe";
    case 0x00F8:
      return "o";
    case 0x0111:
      return "d";
    case 0x0131:
      return "i";
    case 0x0142:
      return "l";
    case 0x03C2:
      return "\u03C3";
    case ARABIC_ALEF_WASLA:
      return "\u0627";
    default:
      return NULL;
    }
}

static gsize
fold_character (gunichar character, char folded[FOLDED_MAX])
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  gsize n_parts = g_unichar_fully_decompose (character, TRUE, parts, G_N_ELEMENTS (parts));
  gsize length = 0;

  for (gsize i = 0; i < n_parts; i++)
    {
      gunichar lower = g_unichar_tolower (parts[i]);
      const char *plain = plain_spelling (lower);

      if (plain != NULL)
        length = g_stpcpy (folded + length, plain) - folded;
      else if (!is_invisible (lower) && !is_optional_mark (lower) && lower != ' ')
        length += g_unichar_to_utf8 (lower, folded + length);
    }

  return length;
}

/* The character at @offset and where the next begins; a break at the end or at a bad byte. */
static gunichar
peek (const EspTokenizer *self, gsize offset, gsize *after)
{
  gunichar character;

  *after = offset + 1;
  if (offset >= self->size)
    return 0;

  character = g_utf8_get_char_validated (self->text + offset, (gssize) (self->size - offset));
  if (character >= (gunichar) -2)
    return 0;

  *after = g_utf8_next_char (self->text + offset) - self->text;

  return character;
}

static void
append (EspTokenizer *self, gunichar character)
{
  char folded[FOLDED_MAX];
  gsize length = fold_character (character, folded);

  if (self->length + length <= ESP_WORD_MAX)
    {
      memcpy (self->word + self->length, folded, length);
      self->length += length;
    }
}

/* Appends the character at @offset with its marks, and returns the offset past them. */
static gsize
take_cluster (EspTokenizer *self, gsize offset)
{
  gsize after;
  gunichar character = peek (self, offset, &after);

  do
    {
      append (self, character);
      offset = after;
      character = peek (self, offset, &after);
    }
  while (classify (character) == CLASS_MARK);

  return offset;
}

static void
take_pair (EspTokenizer *self)
{
  gsize after;

  self->next = take_cluster (self, self->start);
  self->unspaced = TRUE;
  self->open = classify (peek (self, self->next, &after)) != CLASS_UNSPACED;
  self->end = self->open ? self->next : take_cluster (self, self->next);
}

static void
take_word (EspTokenizer *self)
{
  const char *text = self->text;
  gsize offset = self->start;

  for (;;)
    {
      gsize length = self->length;
      gsize after;
      Class class;

      for (; offset < self->size && g_ascii_isalnum (text[offset]); offset++)
        if (length < ESP_WORD_MAX)
          self->word[length++] = (char) (text[offset] | 0x20);
      self->length = length;

      if (offset >= self->size || (guchar) text[offset] < 0x80)
        break;

      class = classify (peek (self, offset, &after));
      if (class != CLASS_LETTER && class != CLASS_MARK)
        break;
      offset = take_cluster (self, offset);
    }

  self->end = self->next = offset;
}

void
esp_tokenizer_init (EspTokenizer *self, const char *text, gssize length)
{
  self->text = text;
  self->size = length < 0 ? strlen (text) : (gsize) length;
  self->next = 0;
}

gboolean
esp_tokenizer_next (EspTokenizer *self)
{
  self->length = 0;
  self->unspaced = self->open = FALSE;

  while (self->length == 0)
    {
      gsize offset = self->next;
      Class class = CLASS_LETTER;

      while (offset < self->size && (guchar) self->text[offset] < 0x80
             && !g_ascii_isalnum (self->text[offset]))
        offset++;
      if (offset >= self->size)
        return FALSE;

      self->start = offset;
      if ((guchar) self->text[offset] >= 0x80)
        class = classify (peek (self, offset, &self->next));

      if (class == CLASS_LETTER)
        take_word (self);
      else if (class == CLASS_UNSPACED)
        take_pair (self);
    }

  self->word[self->length] = '\0';

  return TRUE;
}

char *
esp_text_fold_part (const char *text)
{
  EspTokenizer scanner;
  GString *result;

  esp_tokenizer_init (&scanner, text, -1);
  result = g_string_sized_new (scanner.size);

  for (gsize offset = 0, after; offset < scanner.size; offset = after)
    {
      gunichar character = (guchar) text[offset];
      char folded[FOLDED_MAX];

      after = offset + 1;
      if (character >= 0x80)
        character = peek (&scanner, offset, &after);

      if (character > ' ' && character < 0x7F)
        g_string_append_c (result, g_ascii_tolower ((char) character));
      else if (!g_unichar_isspace (character) && !g_unichar_iscntrl (character))
        g_string_append_len (result, folded, (gssize) fold_character (character, folded));
      else if (result->len == 0 || result->str[result->len - 1] != ' ')
        g_string_append_c (result, ' ');
    }

  return g_string_free (result, FALSE);
}

char *
esp_text_fold (const char *text)
{
  return g_strstrip (esp_text_fold_part (text));
}
