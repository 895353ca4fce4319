/* The window's settings and built-in files, found from any prefix or from a build tree. */

#pragma once

#include <gio/gio.h>

/* The resource path of a file listed in ui/espalier.gresource.xml. */
#define ESP_RESOURCE(name) ("/io/github/espalier/Espalier/" name)

/* The one GSettings, which lasts as long as the process. Main thread only. */
GSettings *esp_settings_get (void);
