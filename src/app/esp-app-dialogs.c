/* Preferences and About. Each control of the first has the name of its setting in the template. */

#include "config.h"

#include "app/esp-app-dialogs.h"

#include "app/esp-settings.h"

#include <glib/gi18n.h>

void
esp_show_preferences (GtkWindow *parent)
{
  static const char *const switches[] = { "watch-sources", "take-labels", "suggest-in-rows",
                                          "show-hint" };
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ESP_RESOURCE ("esp-preferences.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    g_settings_bind (esp_settings_get (), switches[i],
                     gtk_builder_get_object (builder, switches[i]), "active",
                     G_SETTINGS_BIND_DEFAULT);
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}

/* As the window's help overlay, GTK would build this at every launch. */
void
esp_show_shortcuts (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ESP_RESOURCE ("esp-shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  g_autoptr (GtkWidget) pages = g_object_ref (gtk_window_get_child (window));
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-width", TRUE,
                                      "propagate-natural-height", TRUE, NULL);

  /* Its two columns cannot shrink, and with large text they are wider than a small screen. */
  gtk_window_set_child (window, scroller);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), pages);
  g_object_set (window, "transient-for", parent, "destroy-with-parent", TRUE, NULL);
  gtk_window_present (window);
}

void
esp_show_about (GtkWindow *parent)
{
  adw_show_about_window (
      parent, "application-name", "Espalier", "application-icon", ESP_APPLICATION_ID, "version",
      ESP_VERSION, "developer-name", _ ("The Espalier authors"), "license-type",
      GTK_LICENSE_GPL_3_0, "comments",
      _ ("An archive for your mail and documents that learns your keywords and suggests them, each "
         "with its reason. It reads files where they lie and never uses the network."),
      "translator-credits", _ ("translator-credits"), NULL);
}
