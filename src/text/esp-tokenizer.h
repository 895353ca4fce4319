/* The one tokenizer, for the index, queries, reasons and word trees.
 *
 * A word is a run of letters, digits and marks, folded: lower case, compatibility forms, no
 * accents, no Arabic vowel marks or tatweel, one form of alef. Scripts written without spaces give
 * each pair of neighbouring characters, then the run's last character alone. */

#pragma once

#include <glib.h>

/* Bytes. A longer word is cut, in texts and queries alike. */
#define ESP_WORD_MAX 64

typedef struct
{
  char word[ESP_WORD_MAX + 1]; /* Folded and NUL-terminated. */
  gsize length;                /* Of word. */
  gsize start, end;            /* Byte offsets of the word as written. */
  gboolean unspaced; /* From a script without spaces: a pair, or a run's last character. */
  gboolean open;     /* That last character: in a query it matches as a prefix. */

  /*< private >*/
  const char *text;
  gsize size, next;
} EspTokenizer;

/* @text is UTF-8 and outlives the tokenizer; @length may be -1. There is nothing to free. */
void esp_tokenizer_init (EspTokenizer *self, const char *text, gssize length);
gboolean esp_tokenizer_next (EspTokenizer *self);

/* A whole value folded as words are, with each run of white space as one space and none at the
 * ends. Free the result. */
char *esp_text_fold (const char *text);

/* The same, but keeping the spaces at the ends: for a part of a value. Free the result. */
char *esp_text_fold_part (const char *text);
