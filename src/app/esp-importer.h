/* Reads into the archive while the window is open: the paths that the owner adds, and a sync
 * whenever a source changes. One reading runs at a time, beside the queue of edits and not in it.
 *
 *   progressed ()   The progress is another.
 *   finished ()     A reading is over.
 */

#pragma once

#include "app/esp-session.h"
#include "archive/esp-archive-sources.h"

#define ESP_TYPE_IMPORTER (esp_importer_get_type ())
G_DECLARE_FINAL_TYPE (EspImporter, esp_importer, ESP, IMPORTER, GObject)

typedef enum
{
  ESP_IMPORTER_IDLE, /* Or in a sync too short to mention. */
  ESP_IMPORTER_READING,
  ESP_IMPORTER_STOPPED, /* By the owner. The next add or sync takes the work up again. */
} EspImporterState;

typedef struct
{
  EspImporterState state;
  EspTally tally;
  double fraction; /* Below 0 while it is unknown. */
} EspProgress;

/* Disposing of it cancels the reading; the next sync goes on from there. */
EspImporter *esp_importer_new (EspSession *session);

/* Copies the NULL-terminated @paths. */
void esp_importer_add (EspImporter *self, const char *const *paths);
void esp_importer_sync (EspImporter *self);
void esp_importer_stop (EspImporter *self);

EspProgress esp_importer_get_progress (EspImporter *self);
