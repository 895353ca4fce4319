/* Shows the progress of adding, and is the way in for files: chosen, dropped or named. */

#pragma once

#include "app/esp-importer.h"
#include "app/esp-window.h"

#define ESP_TYPE_IMPORTER_BAR (esp_importer_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspImporterBar, esp_importer_bar, ESP, IMPORTER_BAR, AdwBin)

/* Makes @window take dropped files, and gives it add-files, add-folder, add-paths (aay), sync and
 * stop-adding. It holds @importer, and disposes of it when it goes. */
GtkWidget *esp_importer_bar_new (EspWindow *window, EspImporter *importer);
