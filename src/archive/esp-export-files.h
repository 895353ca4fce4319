/* Exporting to the file system: an item as a file of its own, and keywords as user.xdg.tags. */

#pragma once

#include "archive/esp-archive-export.h"
#include "archive/esp-archive-search.h"

typedef struct _EspExportFolder EspExportFolder;

/* Makes the export's folder if there is none. @export outlives the result. */
EspExportFolder *esp_export_folder_new (const EspExport *export, GError **error);
void esp_export_folder_free (EspExportFolder *self);

/* Writes @original under a name that no file there has. */
gboolean esp_export_folder_add (EspExportFolder *self, const EspItem *item, GBytes *original,
                                GError **error);

/* Adds the item's keywords to the tags that the file has. */
gboolean esp_export_add_xdg_tags (const char *path, const EspItem *item, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExportFolder, esp_export_folder_free)
