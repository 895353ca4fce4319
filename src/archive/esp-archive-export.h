/* Taking objects and their keywords out of the archive, for other programs. */

#pragma once

#include "archive/esp-archive-sources.h"

typedef enum
{
  ESP_EXPORT_FILES,    /* A folder with each object as a file of its own. */
  ESP_EXPORT_MBOX,     /* The messages, with their keywords in X-Keywords. */
  ESP_EXPORT_CSV,      /* A row an object. */
  ESP_EXPORT_NOTMUCH,  /* The messages' keywords, for "notmuch restore --accumulate". */
  ESP_EXPORT_XDG_TAGS, /* The keywords added to user.xdg.tags of the originals themselves. */
  ESP_EXPORT_DUMP,     /* esp_archive_dump() of the whole archive, whatever the objects. */
} EspExportFormat;

typedef struct
{
  EspExportFormat format;
  const char *path;     /* A folder, or a new file, or "-" for standard output. NULL for tags. */
  gboolean xdg_tags;    /* With ESP_EXPORT_FILES: the files carry their keywords. */
  gboolean attachments; /* With ESP_EXPORT_FILES: a message's attachments lie beside it. */
} EspExport;

typedef struct
{
  guint exported;
  guint skipped; /* The format has no place for them, as an mbox has none for a document. */
  guint failed;  /* Each goes to the observer, and the rest are still exported. */
} EspExported;

/* Overwrites nothing. If the output cannot be written or the work is cancelled, it fails and takes
 * away a file that it has begun. @observer may be NULL; the tally it gets is NULL. */
gboolean esp_archive_export (EspArchive *self, const EspIdSet *objects, const EspExport *export,
                             const EspObserver *observer, EspExported *exported,
                             GCancellable *cancellable, GError **error);
