/* How well each phrase of a document says what the document is about. */

#pragma once

#include "words/esp-phrases.h"

typedef struct
{
  const EspPhrase *phrase;
  double score; /* In log odds: a step of 1 makes a reader's choosing it e times as likely. */
} EspScoredPhrase;

/* The @limit best EspScoredPhrase, best first, without hidden words. @record is the document that
 * @reading has read. Unref the result. */
GArray *esp_phrases_rank (const EspPhrases *phrases, const EspReading *reading,
                          const EspRecord *record, EspStore *store, guint limit);
