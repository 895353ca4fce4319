/* Reading scans and pictures with the tesseract program, which is optional. Any thread. */

#pragma once

#include "base/esp-error.h"

/* Seconds of processor time for one page, and pages of one document. */
#define ESP_OCR_PAGE_SECONDS 60
#define ESP_OCR_PAGES_MAX 500

gboolean esp_ocr_is_available (void);

/* The whole text of a PDF or a picture: each page's own, and what OCR makes of the pages that are
 * scans. It is "" if there is none. Fails with ESP_ERROR_FAILED when the fault is not the file's.
 * Free the result. */
char *esp_ocr_read (GBytes *bytes, GCancellable *cancellable, GError **error);
