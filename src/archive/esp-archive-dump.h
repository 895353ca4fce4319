/* Everything precious as text, and back. docs/moving.md has the format. */

#pragma once

#include "archive/esp-archive-keywords.h"

#include <stdio.h>

/* Writes one snapshot of the archive and flushes @stream. Equal archives give equal bytes. */
gboolean esp_archive_dump (EspArchive *self, FILE *stream, GCancellable *cancellable,
                           GError **error);

typedef struct
{
  EspOutcome outcome;
  guint awaited; /* Objects not yet seen, whose keywords are held until they arrive. */
  guint sources; /* Sources that the archive did not have. The next sync reads them. */
  guint absent;  /* Sources that are left out, since this machine has no such path. */
} EspRestored;

/* Merges a dump, or the output of "notmuch dump", as one step; "-" is standard input. A line that
 * makes no sense fails the whole with ESP_ERROR_UNREADABLE, and is named. */
gboolean esp_archive_restore (EspArchive *self, const char *path, EspRestored *restored,
                              GCancellable *cancellable, GError **error);
