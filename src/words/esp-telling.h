/* The telling words of a set of objects: one level of the default word tree. */

#pragma once

#include "logic/esp-formula.h"

typedef struct
{
  char *word;          /* As people wrote it. */
  EspFormula *formula; /* The word alone, in any field. */
  EspIdSet *extent;    /* Exactly the objects of the set that answer the formula. */
} EspTellingWord;

/* Up to @limit EspTellingWord, best first, each chosen to tell what the earlier ones do not. Hidden
 * words are left out, and so are the words of @query, which may be NULL. It reads a bounded sample
 * of @objects, and a smaller @limit reads fewer. Unref the result. */
GPtrArray *esp_telling_words_find (EspStore *store, const EspIdSet *objects,
                                   const EspFormula *query, guint limit);
