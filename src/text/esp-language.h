/* The languages that have stop words and stems, and which of them a text is in. Any thread. */

#pragma once

#include <glib.h>

typedef enum
{
  ESP_LANGUAGE_ENGLISH,
  ESP_LANGUAGE_FRENCH,
  ESP_LANGUAGE_GERMAN,
  ESP_LANGUAGE_ARABIC,
  ESP_N_LANGUAGES
} EspLanguage;

/* The language whose stop words the start of @text uses most; English if it uses none. @length may
 * be -1. */
EspLanguage esp_language_guess (const char *text, gssize length);

/* Whether a folded word is a stop word in @language. */
gboolean esp_language_stops (EspLanguage language, const char *word);

/* Whether a folded word is a stop word in any of the languages, for when the language is not known.
 * It spares those that mean something in another, such as German "war" and French "car". */
gboolean esp_is_stop_word (const char *word);
