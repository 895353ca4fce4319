/* Stems: what the forms of a word have in common. They group words and are never shown. */

#pragma once

#include "text/esp-language.h"
#include "text/esp-tokenizer.h"

/* Writes the stem of a folded word to @stem, and returns its length. Any thread. A word takes about
 * a microsecond, so stem each distinct word once; the first call loads the Snowball stemmers. */
gsize esp_stem (EspLanguage language, const char *word, char stem[ESP_WORD_MAX + 1]);
