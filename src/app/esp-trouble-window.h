/* Stands in for the main window when an archive cannot be opened: it says why, and what to do. */

#pragma once

#include <adwaita.h>

/* Offers app.recover (ay) if @error is ESP_ERROR_DAMAGED, and app.open-archive (ay) otherwise. The
 * window belongs to @application. */
GtkWindow *esp_trouble_window_new (GtkApplication *application, const char *path,
                                   const GError *error);
