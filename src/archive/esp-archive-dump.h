/* Everything precious as text, and back. docs/moving.md has the format. */

#pragma once

#include "archive/esp-archive-keywords.h"
#include "archive/esp-dump-format.h"

#include <stdio.h>

/* Writes one snapshot of the archive and flushes @stream. Equal archives give equal bytes. */
gboolean esp_archive_dump (EspArchive *self, FILE *stream, GCancellable *cancellable,
                           GError **error);

/* What that text says, in its order. Free the result. */
EspDump *esp_archive_get_dump (EspArchive *self, GCancellable *cancellable, GError **error);

typedef struct
{
  EspOutcome outcome;
  guint awaited; /* Objects not yet seen, whose keywords are held until they arrive. */
  guint sources; /* Sources that the archive did not have. The next sync reads them. */
  guint absent;  /* Likewise, but their paths are not there now. They are read once they are. */
} EspRestored;

/* Merges a dump, or the output of "notmuch dump", as one step; "-" is standard input. A line that
 * makes no sense fails the whole with ESP_ERROR_UNREADABLE, and is named. */
gboolean esp_archive_restore (EspArchive *self, const char *path, EspRestored *restored,
                              GCancellable *cancellable, GError **error);
