/* Sentences: within one document they play the part that documents play in a set. */

#pragma once

#include <glib.h>

/* Bytes. Text that runs on for longer, such as a table, is cut at a space. */
#define ESP_SENTENCE_MAX 2000

typedef struct
{
  gsize start, end; /* Byte offsets, without white space at either end. */
} EspSentence;

/* The EspSentence of the UTF-8 @text, in order. A heading or an item of a list is one too. @length
 * may be -1. Any thread. Unref the result. */
GArray *esp_sentences_split (const char *text, gssize length);
