/* Words that are no stop words and still make a poor title for anything. */

#pragma once

#include "text/esp-language.h"

/* Whether a folded word is a greeting, a title, a date, a piece of mail's machinery, or one of the
 * verbs and adjectives that every subject uses. */
gboolean esp_is_filler (EspLanguage language, const char *word);

/* Whether a folded word says little alone, although it may in a phrase: "information". */
gboolean esp_is_vague (const char *word);

/* Whether a folded word ends as adverbs and participles do; with @adjectives, as those do too. */
gboolean esp_is_modifier (EspLanguage language, const char *word, gboolean adjectives);

/* Whether a Chinese character serves as a particle or pronoun, so that a pair with it is no word.
 */
gboolean esp_is_particle (gunichar character);
