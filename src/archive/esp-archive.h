/* The archive: the one API that both front ends call. This header opens it; the other
 * esp-archive-*.h each add a subject.
 *
 * Every call blocks, and any thread may make one while others do. Results belong to the caller. */

#pragma once

#include "logic/esp-formula.h"

typedef struct _EspArchive EspArchive;

/* Creates the archive if there is none. Fails with ESP_ERROR_DAMAGED or ESP_ERROR_TOO_NEW, and then
 * leaves the file as it was. */
EspArchive *esp_archive_open (const char *path, GError **error);

/* Whether opening @path would create an archive. */
gboolean esp_archive_is_absent (const char *path);

/* An empty archive that leaves nothing behind, to answer for one that is absent. */
EspArchive *esp_archive_open_stand_in (GError **error);

EspArchive *esp_archive_ref (EspArchive *self);
void esp_archive_unref (EspArchive *self);
const char *esp_archive_get_path (EspArchive *self);

/* Takes some microseconds: poll it to see what any process has changed. */
gboolean esp_archive_get_stamp (EspArchive *self, EspStamp *stamp, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspArchive, esp_archive_unref)
