/* Why an object has no text: the words that a record's lack may be. They are kept in archives. */

#pragma once

#include <glib.h>

#define ESP_LACK_ENCRYPTED "encrypted" /* Mail under OpenPGP or S/MIME. */
#define ESP_LACK_LOCKED "locked"       /* A document with a password. */
#define ESP_LACK_NEEDS_OCR "needs-ocr" /* A scan or a picture that OCR has yet to read. */
#define ESP_LACK_NO_WORDS "no-words"   /* One in which it found nothing. */
#define ESP_LACK_UNSUPPORTED "unsupported"
#define ESP_LACK_DAMAGED "damaged"
#define ESP_LACK_TOO_LARGE "too-large"

/* A sentence in the owner's language, not to be freed; NULL if @lack is. */
const char *esp_lack_describe (const char *lack);
