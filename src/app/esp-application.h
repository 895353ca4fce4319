/* The application: its command line, and one window for each open archive. */

#pragma once

#include <adwaita.h>

#define ESP_TYPE_APPLICATION (esp_application_get_type ())
G_DECLARE_FINAL_TYPE (EspApplication, esp_application, ESP, APPLICATION, AdwApplication)

EspApplication *esp_application_new (void);

/* Brings up the window of the archive at @path, opening it on a worker if need be. Then adds the
 * NULL-terminated @paths and activates the "win." action @detailed_action; each may be NULL. */
void esp_application_show (EspApplication *self, const char *path, const char *const *paths,
                           const char *detailed_action);
