/* One text cut into sentences and words: the context of its micro-structure. */

#pragma once

#include "words/esp-tokens.h"
#include "words/esp-word-node.h"

typedef struct
{
  const char *text;
  EspLexicon *lexicon;
  EspLanguage language;
  GArray *tokens;    /* EspToken. No phrase goes across the end of a sentence. */
  GArray *sentences; /* EspSpan. */
  GArray *homes;     /* guint32 by token: the number of its sentence. */
} EspReading;

/* A reading that holds nothing yet. @text outlives it. */
EspReading *esp_reading_new (const char *text);
void esp_reading_free (EspReading *self);

/* Reads from the byte @start, which is past all that was read before, up to @end. */
void esp_reading_add (EspReading *self, gsize start, gsize end);

static inline EspToken *
esp_reading_get_token (const EspReading *self, guint index)
{
  return &g_array_index (self->tokens, EspToken, index);
}

static inline guint32
esp_reading_get_home (const EspReading *self, guint index)
{
  return g_array_index (self->homes, guint32, index);
}

/* Where the @length tokens from @index on stand. */
EspMention esp_reading_get_mention (const EspReading *self, guint index, guint length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReading, esp_reading_free)
