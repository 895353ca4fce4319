/* The side files that guard an archive: ARCHIVE-snapshot-1 to -8, which are dumps, the newest
 * first; and ARCHIVE-reserve, with what only the archive still holds. Not for the front ends. */

#pragma once

#include "archive/esp-archive.h"

#define ESP_SNAPSHOTS_KEPT 8

/* @number counts from 1. Free the results. */
char *esp_snapshots_get_path (const char *archive, guint number);
char *esp_snapshots_get_reserve (const char *archive);

/* esp_archive_take_snapshot(), for where failing must not undo the good that was done: it logs. */
void esp_snapshots_take_quietly (EspArchive *archive);

/* After forgetting: leaves one snapshot, of the archive as it is now. */
gboolean esp_snapshots_renew (EspArchive *archive, GError **error);

/* Renames the archive and all its side files, so that a new one starts clean and overwrites
 * nothing. Returns the archive's new path, which has @reason and the time in it. Free it. */
char *esp_snapshots_set_aside (const char *archive, const char *reason, GError **error);
