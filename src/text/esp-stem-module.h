/* What the stemming module gives to the core. Linking libstemmer would slow the start of every
 * command, so only this module does, and it is loaded for the first stem. */

#pragma once

#include <libstemmer.h>

#include "base/esp-module.h"

typedef struct
{
  struct sb_stemmer *(*create) (const char *algorithm, const char *encoding);
  void (*destroy) (struct sb_stemmer *stemmer);
  const sb_symbol *(*stem) (struct sb_stemmer *stemmer, const sb_symbol *word, int size);
} EspStemModule;
