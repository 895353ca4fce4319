/* Asks for a format and a place, and exports with its progress in sight. Closing it cancels. */

#pragma once

#include "app/esp-session.h"

#define ESP_TYPE_EXPORT_DIALOG (esp_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (EspExportDialog, esp_export_dialog, ESP, EXPORT_DIALOG, AdwWindow)

/* For @objects, which it copies; or with NULL for the answers of the session's view. */
void esp_export_dialog_present (GtkWindow *parent, EspSession *session, const EspIdSet *objects);
