/* Sizes and the query go to GSettings. The query is kept with the path of its archive, and restored
 * only there. */

#include "app/esp-window-memory.h"

#include "app/esp-settings.h"

/* Of the room beside the sidebar, the list's share when nothing is remembered. */
#define LIST_SHARE 0.54

/* Pixels. A lower window has room for the groups or for the list, and not for both. */
#define ROOMY_HEIGHT 660

typedef struct
{
  GtkPaned *sidebar, *item, *lattice;
  gboolean cramped;
  gboolean lattice_yielded; /* It was hidden for want of room, and comes back with the room. */
} Panes;

static char *
name_archive (EspWindow *window)
{
  return g_filename_display_name (
      esp_archive_get_path (esp_session_get_archive (esp_window_get_session (window))));
}

static void
save (EspWindow *window, Panes *panes)
{
  GSettings *settings = esp_settings_get ();
  g_autofree char *archive = name_archive (window);
  g_autofree char *query =
      esp_formula_to_string (esp_session_get_query (esp_window_get_session (window)));
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "maximized", gtk_window_is_maximized (GTK_WINDOW (window)));
  g_settings_set (settings, "pane-positions", "(iii)", gtk_paned_get_position (panes->sidebar),
                  gtk_paned_get_position (panes->item), gtk_paned_get_position (panes->lattice));
  g_settings_set (settings, "last-query", "(ss)", archive, query);
}

static void
restore_query (EspWindow *window)
{
  g_autofree char *archive = name_archive (window);
  g_autofree char *last_archive = NULL, *text = NULL;
  g_autoptr (EspFormula) query = NULL;

  g_settings_get (esp_settings_get (), "last-query", "(ss)", &last_archive, &text);
  if (g_str_equal (archive, last_archive))
    query = esp_formula_parse (text, NULL, NULL);
  if (query != NULL)
    esp_session_set_query (esp_window_get_session (window), query);
}

static void
follow_height (GdkSurface *surface, GParamSpec *property, GObject *window)
{
  Panes *panes = g_object_get_data (window, "esp-panes");
  GSettings *settings = esp_settings_get ();
  gboolean cramped = gdk_surface_get_height (surface) < ROOMY_HEIGHT;

  if (cramped == panes->cramped || !gdk_surface_get_mapped (surface))
    return;

  panes->cramped = cramped;
  if (cramped)
    panes->lattice_yielded = g_settings_get_boolean (settings, "show-lattice");
  if (panes->lattice_yielded)
    g_settings_set_boolean (settings, "show-lattice", !cramped);
}

static void
watch_height (GtkNative *window)
{
  GdkSurface *surface = gtk_native_get_surface (window);

  g_signal_connect_object (surface, "notify::height", G_CALLBACK (follow_height), window, 0);
  g_signal_connect_object (surface, "notify::mapped", G_CALLBACK (follow_height), window, 0);
}

void
esp_window_memory_attach (EspWindow *window, GtkPaned *sidebar, GtkPaned *item, GtkPaned *lattice)
{
  GSettings *settings = esp_settings_get ();
  Panes *panes = g_memdup2 (&(Panes){ sidebar, item, lattice }, sizeof (Panes));
  int width, height, sidebar_width, list_width, lattice_height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  g_settings_get (settings, "pane-positions", "(iii)", &sidebar_width, &list_width,
                  &lattice_height);
  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
  g_object_set (window, "maximized", g_settings_get_boolean (settings, "maximized"), NULL);
  gtk_paned_set_position (sidebar, sidebar_width);
  gtk_paned_set_position (item, list_width > 0 ? list_width
                                               : (int) ((width - sidebar_width) * LIST_SHARE));
  gtk_paned_set_position (lattice, lattice_height);
  panes->cramped = height < ROOMY_HEIGHT;
  restore_query (window);

  g_object_set_data_full (G_OBJECT (window), "esp-panes", panes, g_free);
  g_signal_connect (window, "unmap", G_CALLBACK (save), panes);
  g_signal_connect_after (window, "realize", G_CALLBACK (watch_height), NULL);
}
