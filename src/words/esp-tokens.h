/* A text as word trees read it: each word with its part and its tie to the word before. */

#pragma once

#include "words/esp-lexicon.h"

typedef enum
{
  ESP_JOINT_BREAK, /* Punctuation or an empty line: no phrase goes across. */
  ESP_JOINT_SPACE,
  ESP_JOINT_HYPHEN,
} EspJoint;

typedef struct
{
  guint32 form;
  guint32 start, end; /* Byte offsets. */
  guint8 role;        /* EspRole */
  guint8 joint;       /* EspJoint */
  guint8 letter_case; /* EspCase */
} EspToken;

/* Appends to @tokens an EspToken for each word of @text from the byte @start up to @end. */
void esp_tokens_read (GArray *tokens, EspLexicon *lexicon, const char *text, gsize start, gsize end,
                      EspLanguage language);
