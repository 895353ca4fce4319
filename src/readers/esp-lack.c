#include "config.h"

#include "readers/esp-lack.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *lack, *sentence;
} sentences[] = {
  { ESP_LACK_ENCRYPTED, N_ ("This message is encrypted. Open it in a mail program to read it.") },
  { ESP_LACK_LOCKED, N_ ("This document is locked with a password, so its text was not read.") },
  { ESP_LACK_NEEDS_OCR,
    N_ ("This scan or picture has not been read yet. That happens in the background where Tesseract is installed.") },
  { ESP_LACK_NO_WORDS, N_ ("No text was found in this scan or picture.") },
  { ESP_LACK_UNSUPPORTED, N_ ("Espalier does not read the text of this kind of file.") },
  { ESP_LACK_DAMAGED, N_ ("This file is damaged, so its text could not be read.") },
  { ESP_LACK_TOO_LARGE, N_ ("This file is too large for its text to be read.") },
};

const char *
esp_lack_describe (const char *lack)
{
  if (lack == NULL)
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (sentences); i++)
    if (g_str_equal (lack, sentences[i].lack))
      return _ (sentences[i].sentence);

  return _ ("The text of this item could not be read.");
}
