#include "words/esp-tokens.h"

#include "text/esp-tokenizer.h"
#include "words/esp-filler.h"

typedef struct
{
  const char *text;
  gsize length;
  EspTokenizer tokenizer;
  gsize chunk_end; /* Of the run of printable ASCII that holds the current word. */
  gboolean chunk_is_debris;
} Reader;

/* Whether the chunk at @start is an address, a path, a file name or a piece of code. */
static gboolean
read_chunk (Reader *self, gsize start)
{
  const char *text = self->text;
  guint slashes = 0;
  gboolean debris = FALSE;
  gsize offset = start;

  for (; offset < self->length && g_ascii_isgraph (text[offset]); offset++)
    {
      char sign = text[offset];

      if (g_ascii_isalnum (sign))
        continue;
      slashes += sign == '/';
      debris |= sign == '@' || sign == '\\' || sign == '=' || slashes > 1;
      debris |= (sign == '.' || sign == '_') && offset > start && offset + 1 < self->length
                && g_ascii_isalnum (text[offset - 1]) && g_ascii_isalpha (text[offset + 1]);
    }
  self->chunk_end = offset;

  return debris;
}

static EspJoint
find_joint (const char *text, gsize start, gsize end)
{
  guint line_ends = 0;

  if (end <= start)
    return ESP_JOINT_SPACE;
  if (end == start + 1 && text[start] == '-')
    return ESP_JOINT_HYPHEN;

  for (gsize offset = start; offset < end; offset++)
    if (!g_ascii_isspace (text[offset]) || (text[offset] == '\n' && ++line_ends > 1))
      return ESP_JOINT_BREAK;

  return ESP_JOINT_SPACE;
}

static GUnicodeScript
script_at (const Reader *self, gsize offset)
{
  gunichar character = offset < self->length ? g_utf8_get_char (self->text + offset) : 0;

  /* The long vowel belongs to no script. */
  return character == 0x30FC ? G_UNICODE_SCRIPT_KATAKANA : g_unichar_get_script (character);
}

/* The tokenizer gives pairs of characters for scripts without spaces. Two Chinese characters are
 * a fair word, and hiragana mostly spells endings; in the others the word is the whole run of one
 * script. Returns FALSE for what is no word, and may move @end. */
static gboolean
read_unspaced (Reader *self, gsize *end)
{
  EspTokenizer *tokenizer = &self->tokenizer;
  const char *first = self->text + tokenizer->start, *second = g_utf8_next_char (first);
  GUnicodeScript script = script_at (self, tokenizer->start);
  gsize start = tokenizer->start;
  g_autofree char *run = NULL, *folded = NULL;

  if (tokenizer->open || script == G_UNICODE_SCRIPT_HIRAGANA
      || script != script_at (self, second - self->text))
    return FALSE;
  if (script == G_UNICODE_SCRIPT_HAN)
    return !esp_is_particle (g_utf8_get_char (first))
           && !esp_is_particle (g_utf8_get_char (second));

  while (!tokenizer->open && script_at (self, *end) == script && esp_tokenizer_next (tokenizer))
    *end = tokenizer->end;
  if (*end - start > ESP_WORD_MAX)
    return FALSE;

  run = g_strndup (first, *end - start);
  folded = esp_text_fold (run);

  return g_strlcpy (tokenizer->word, folded, sizeof tokenizer->word) <= ESP_WORD_MAX;
}

void
esp_tokens_read (GArray *tokens, EspLexicon *lexicon, const char *text, gsize start, gsize end,
                 EspLanguage language)
{
  Reader self = { text + start, end - start };
  gsize previous_end = 0;
  gboolean tied = FALSE;

  esp_tokenizer_init (&self.tokenizer, self.text, (gssize) self.length);
  while (esp_tokenizer_next (&self.tokenizer))
    {
      gsize word_start = self.tokenizer.start, word_end = self.tokenizer.end;
      EspCase letter_case = ESP_CASE_LOWER;
      EspToken token;

      if (self.tokenizer.unspaced && !read_unspaced (&self, &word_end))
        {
          tied = FALSE;
          continue;
        }
      if (word_start >= self.chunk_end)
        self.chunk_is_debris = read_chunk (&self, word_start);

      token.form = esp_lexicon_intern (lexicon, self.tokenizer.word, language);
      token.start = start + word_start;
      token.end = start + word_end;
      token.joint = tied ? find_joint (self.text, previous_end, word_start) : ESP_JOINT_BREAK;
      token.role = self.chunk_is_debris
                       ? MAX (ESP_ROLE_DEBRIS, esp_lexicon_get_role (lexicon, token.form, language))
                       : esp_lexicon_meet (lexicon, token.form, self.text + word_start,
                                           word_end - word_start, language, &letter_case);
      token.letter_case = letter_case;

      g_array_append_val (tokens, token);

      previous_end = word_end;
      tied = TRUE;
    }
}
