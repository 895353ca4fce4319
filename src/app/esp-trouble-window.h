/* Stands in for the main window when an archive cannot be opened: it says why, and what to do. */

#pragma once

#include "app/esp-window.h"
#include "archive/esp-archive-care.h"

/* Offers app.recover (ay) if @error is ESP_ERROR_DAMAGED, and app.open-archive (ay) otherwise. The
 * window belongs to @application. */
GtkWindow *esp_trouble_window_new (GtkApplication *application, const char *path,
                                   const GError *error);

/* Says over the new window what was recovered, and has the sources read again. */
void esp_trouble_report_recovery (EspWindow *window, const EspRecovery *recovery);
