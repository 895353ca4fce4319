/* Finds the compiled schema from where the program stands, so that no variable need be set. */

#include "config.h"

#include "app/esp-settings.h"
#include "base/esp-paths.h"

static GSettingsSchema *
find_schema_in (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, ESP_APPLICATION_ID, FALSE)
                        : NULL;
}

GSettings *
esp_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      /* In a build tree, the schema is compiled into src/app, beside the folder of modules. */
      g_autofree char *built = esp_paths_get_module ("../app");
      g_autofree char *installed = esp_paths_get_data ("glib-2.0/schemas");
      g_autoptr (GSettingsSchema) schema = find_schema_in (built);

      if (schema == NULL)
        schema = find_schema_in (installed);
      settings = schema != NULL ? g_settings_new_full (schema, NULL, NULL)
                                : g_settings_new (ESP_APPLICATION_ID);
    }

  return settings;
}
