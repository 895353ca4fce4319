/* Answers GNOME Shell's search from the owner's archive. */

#pragma once

#include "app/esp-application.h"

/* Exports the provider below the application's @object_path, for as long as both of the others
 * last. Call it from GApplication's dbus_register(). */
gboolean esp_search_provider_register (EspApplication *application, GDBusConnection *connection,
                                       const char *object_path, GError **error);
