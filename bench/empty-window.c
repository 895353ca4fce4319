/* The least that a libadwaita application can be, at the size of Espalier's window. What it takes
 * to launch, and to draw itself anew when a key is pressed, is the toolkit's share of each figure.
 */

#include <adwaita.h>

static gboolean
swap_background (GtkWidget *content)
{
  if (gtk_widget_has_css_class (content, "view"))
    gtk_widget_remove_css_class (content, "view");
  else
    gtk_widget_add_css_class (content, "view");

  return TRUE;
}

static void
present (GtkApplication *application)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *window =
      g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "default-width", 1280,
                    "default-height", 820, "content", content, NULL);

  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (swap_background), content);
  gtk_widget_add_controller (window, keys);
  gtk_window_present (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application =
      adw_application_new ("io.github.espalier.EmptyWindow", G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "activate", G_CALLBACK (present), NULL);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
