/* The phrases of a text: runs of up to three words without stop words, grouped by their stems. */

#pragma once

#include "words/esp-reading.h"

#define ESP_PHRASE_MAX 3

typedef struct
{
  guint32 stems[ESP_PHRASE_MAX];
  guint length;
  guint count;
  guint32 *places;       /* The token at which each occurrence starts, ascending. */
  guint within_longer;   /* The count of the most frequent longer phrase that holds it. */
  double word_frequency; /* The mean logarithm of its words' counts. */
} EspPhrase;

typedef struct
{
  GArray *phrases; /* EspPhrase: those that occur twice, or once at the start of the text. */
  guint32 *places; /* What their places point into. */
} EspPhrases;

EspPhrases *esp_phrases_find (const EspReading *reading);
void esp_phrases_free (EspPhrases *self);

/* Whether the token at @index is there and goes on with a phrase that the one before is in. */
gboolean esp_phrase_goes_on (const EspReading *reading, guint index);

/* Whether the words of @part stand in a row in @self. */
gboolean esp_phrase_contains (const EspPhrase *self, const EspPhrase *part);

/* The place of an occurrence that is written as most are. */
guint esp_phrase_find_typical (const EspPhrase *self, const EspReading *reading);

/* That occurrence, on one line. Free it. */
char *esp_phrase_dup_spelling (const EspPhrase *self, const EspReading *reading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPhrases, esp_phrases_free)
