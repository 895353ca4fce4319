/* What a keyword means so far: its largest minimal hypotheses, without those that mostly repeat the
 * ones before. Any thread. */

#pragma once

#include "archive/esp-archive-concepts.h"

/* Of EspHypothesis; unref it. A keyword that is gone, perhaps by an undo, means nothing. */
GPtrArray *esp_archive_find_meaning (EspArchive *self, const char *keyword, gboolean negative,
                                     GCancellable *cancellable);
