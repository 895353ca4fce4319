/* Watches the folders of an archive's sources, and the mounting of disks.
 *
 *   stirred ()   A sync may find something. It comes at most a few times a second.
 */

#pragma once

#include "app/esp-task.h"

#define ESP_TYPE_WATCHER (esp_watcher_get_type ())
G_DECLARE_FINAL_TYPE (EspWatcher, esp_watcher, ESP, WATCHER, GObject)

/* It watches nothing until it is first updated. */
EspWatcher *esp_watcher_new (EspArchive *archive);

/* Asks the archive which folders to watch. It is stirred by any new one, which may have changed
 * since it was read. */
void esp_watcher_update (EspWatcher *self);
