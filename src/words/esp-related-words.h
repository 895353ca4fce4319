/* Words to widen or narrow a query with. */

#pragma once

#include "logic/esp-formula.h"

typedef struct
{
  char *word;
  EspFormula *narrower, *wider; /* Whole queries. Another form of a word has no narrower one. */
  guint narrower_count, wider_count;
} EspWordOffer;

void esp_word_offer_free (EspWordOffer *self);

/* An EspWordOffer for up to @limit words of the strongest pair that Jaoua's h′ finds for the words
 * of @query or, where it finds none, that f′ finds for @objects, the query's answers. Unref the
 * result. */
GPtrArray *esp_related_words_find (EspStore *store, const EspIdSet *objects,
                                   const EspFormula *query, guint limit);
