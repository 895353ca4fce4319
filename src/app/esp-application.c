/* Reads the command line, opens archives, and holds the actions that belong to no window. */

#include "config.h"

#include "app/esp-application.h"
#include "app/esp-window.h"
#include "base/esp-paths.h"

#include <glib/gi18n.h>

struct _EspApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (EspApplication, esp_application, ADW_TYPE_APPLICATION)

void
esp_application_show (EspApplication *self, const char *path, const char *const *paths,
                      const char *detailed_action)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspArchive) archive = esp_archive_open (path, &error);

  if (archive == NULL)
    g_printerr ("%s\n", error->message);
  else
    gtk_window_present (GTK_WINDOW (esp_window_new (GTK_APPLICATION (self), archive)));
}

static void
esp_application_activate (GApplication *application)
{
  g_autofree char *path = esp_paths_get_default_archive ();

  esp_application_show (ESP_APPLICATION (application), path, NULL, NULL);
}

static void
esp_application_class_init (EspApplicationClass *klass)
{
  G_APPLICATION_CLASS (klass)->activate = esp_application_activate;
}

static void
esp_application_init (EspApplication *self)
{
}

EspApplication *
esp_application_new (void)
{
  return g_object_new (ESP_TYPE_APPLICATION, "application-id", ESP_APPLICATION_ID, NULL);
}
