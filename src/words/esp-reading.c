#include "words/esp-reading.h"

#include "text/esp-sentences.h"

/* Bytes. A longer text is judged by its middle, since its title pages may be in another language.
 */
#define LONG_TEXT 20000

EspReading *
esp_reading_new (const char *text)
{
  EspReading *self = g_new (EspReading, 1);
  gsize length = strlen (text);

  self->text = text;
  self->lexicon = esp_lexicon_new ();
  self->language = esp_language_guess (length > LONG_TEXT ? text + length / 2 : text, -1);
  self->tokens = g_array_new (FALSE, FALSE, sizeof (EspToken));
  self->sentences = g_array_new (FALSE, FALSE, sizeof (EspSpan));
  self->homes = g_array_new (FALSE, FALSE, sizeof (guint32));

  return self;
}

void
esp_reading_free (EspReading *self)
{
  esp_lexicon_free (self->lexicon);
  g_array_unref (self->tokens);
  g_array_unref (self->sentences);
  g_array_unref (self->homes);
  g_free (self);
}

void
esp_reading_add (EspReading *self, gsize start, gsize end)
{
  g_autoptr (GArray) sentences = esp_sentences_split (self->text + start, (gssize) (end - start));

  for (guint i = 0; i < sentences->len; i++)
    {
      EspSentence sentence = g_array_index (sentences, EspSentence, i);
      EspSpan span = { start + sentence.start, start + sentence.end };
      guint first = self->tokens->len;

      esp_tokens_read (self->tokens, self->lexicon, self->text, span.start, span.end,
                       self->language);
      g_array_set_size (self->homes, self->tokens->len);
      for (guint j = first; j < self->tokens->len; j++)
        g_array_index (self->homes, guint32, j) = self->sentences->len;
      g_array_append_val (self->sentences, span);
    }
}

EspMention
esp_reading_get_mention (const EspReading *self, guint index, guint length)
{
  return (EspMention){
    .word = { esp_reading_get_token (self, index)->start,
              esp_reading_get_token (self, index + length - 1)->end },
    .sentence = g_array_index (self->sentences, EspSpan, esp_reading_get_home (self, index)),
  };
}
