/* Looking after the archive itself: checking it, snapshots, and recovery. */

#pragma once

#include "archive/esp-archive-sources.h"

/* What is wrong, as messages; empty for a sound archive. Damage is a finding, not an error. */
GPtrArray *esp_archive_check (EspArchive *self, GCancellable *cancellable, GError **error);

/* Makes all that is derived again. Fails with ESP_ERROR_DAMAGED if the damage goes deeper. */
gboolean esp_archive_repair (EspArchive *self, GError **error);

/* Takes a snapshot if anything has changed and one is due. Adding, syncing and closing the archive
 * do this unasked. */
gboolean esp_archive_take_snapshot (EspArchive *self, GError **error);

/* Whether the archive at @path is damaged, or is gone but has left snapshots. If not, the error
 * says why. */
gboolean esp_archive_needs_recovery (const char *path, GError **error);

typedef struct
{
  char *set_aside;   /* Where the damaged file now is. Free it. */
  gboolean salvaged; /* The keywords could still be read from that file, up to the last change. */
  gint64 taken;      /* Otherwise, the time of the snapshot that gave them; 0 if none did. */
} EspRecovery;

/* Sets the damaged archive at @path aside, which must not be open, and makes a new one there with
 * the keywords, rules and sources, and with what only the old one held. A sync then reads the rest.
 */
EspArchive *esp_archive_recover (const char *path, EspRecovery *recovery, GError **error);
