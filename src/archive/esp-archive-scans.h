/* The second pass over scans and pictures, with OCR. */

#pragma once

#include "archive/esp-archive-sources.h"

/* Gives their text to the objects that wait for it, one commit each, so that it can stop anywhere.
 * Does nothing where Tesseract is not installed. A file that it cannot read keeps the reason as its
 * lack. Only the progress of @observer, which may be NULL, is called, and with a NULL tally. */
gboolean esp_archive_read_scans (EspArchive *self, const EspObserver *observer,
                                 GCancellable *cancellable, GError **error);
