/* Reads the command line, opens archives, and holds the actions that belong to no window. */

#include "config.h"

#include "app/esp-application.h"

#include "app/esp-app-dialogs.h"
#include "app/esp-context-window.h"
#include "app/esp-menu-names.h"
#include "app/esp-search-provider.h"
#include "app/esp-trouble-window.h"
#include "app/esp-window.h"
#include "archive/esp-archive-care.h"
#include "archive/esp-archive-sample.h"
#include "base/esp-paths.h"

#include <glib/gi18n.h>

struct _EspApplication
{
  AdwApplication parent_instance;
};

/* A wish to see an archive, which waits its turn while the archive opens. */
typedef struct
{
  char *path;
  gboolean recover;
  GStrv paths;
  char *detailed_action;
  EspRecovery recovery;
} Opening;

G_DEFINE_FINAL_TYPE (EspApplication, esp_application, ADW_TYPE_APPLICATION)

/* The archive's main window, or the one that tells of its trouble; or NULL. */
static GtkWindow *
find_window (EspApplication *self, const char *path)
{
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL;
       link = link->next)
    if (g_strcmp0 (g_object_get_data (link->data, "esp-archive-path"), path) == 0)
      return link->data;

  return NULL;
}

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_strfreev (opening->paths);
  g_free (opening->detailed_action);
  g_free (opening->recovery.set_aside);
  g_free (opening);
}

static gboolean
is_sample (const char *path)
{
  g_autofree char *sample = esp_archive_get_sample_path ();

  return g_str_equal (path, sample);
}

static gpointer
open_archive (EspArchive *none, gpointer input, GCancellable *cancellable, GError **error)
{
  Opening *opening = input;

  if (opening->recover)
    return esp_archive_recover (opening->path, &opening->recovery, error);

  return is_sample (opening->path) ? esp_archive_open_sample (cancellable, error)
                                   : esp_archive_open (opening->path, error);
}

static void
grant_wishes (GtkWidget *window, const Opening *opening)
{
  g_autofree char *action = NULL;
  g_autoptr (GVariant) target = NULL;

  if (opening->paths != NULL)
    gtk_widget_activate_action (window, "win.add-paths", "^aay", opening->paths);
  if (opening->detailed_action != NULL
      && g_action_parse_detailed_name (opening->detailed_action, &action, &target, NULL))
    gtk_widget_activate_action_variant (window, action, target);
}

static GtkWindow *
main_window_new (EspApplication *self, EspArchive *archive, const char *path)
{
  EspWindow *window = esp_window_new (GTK_APPLICATION (self), archive);
  g_autofree char *usual = esp_paths_get_default_archive ();
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title =
      g_strdup_printf ("%s – Espalier", is_sample (path) ? _ ("Sample") : name);

  if (!g_str_equal (path, usual))
    gtk_window_set_title (GTK_WINDOW (window), title);
  if (is_sample (path))
    esp_window_show_sample_notice (window);

  return GTK_WINDOW (window);
}

static void
show_archive (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  Opening *opening = input;
  g_autoptr (EspArchive) archive = result;
  GtkWindow *window = find_window (owner, opening->path);

  if (!ESP_IS_WINDOW (window))
    {
      g_clear_pointer (&window, gtk_window_destroy);
      window = archive != NULL ? main_window_new (owner, archive, opening->path)
                               : esp_trouble_window_new (owner, opening->path, error);
      g_object_set_data_full (G_OBJECT (window), "esp-archive-path", g_strdup (opening->path),
                              g_free);
    }

  if (ESP_IS_WINDOW (window))
    grant_wishes (GTK_WIDGET (window), opening);
  gtk_window_present (window);
  if (archive != NULL && opening->recover)
    esp_trouble_report_recovery (ESP_WINDOW (window), &opening->recovery);
}

/* Takes over the members of @opening. As a write it holds the application, and keeps its order. */
static void
start_opening (EspApplication *self, Opening opening)
{
  static const EspJob job = { open_archive, show_archive, opening_free,
                              (GDestroyNotify) esp_archive_unref };

  esp_task_write (&job, NULL, self, g_memdup2 (&opening, sizeof opening));
}

void
esp_application_show (EspApplication *self, const char *path, const char *const *paths,
                      const char *detailed_action)
{
  g_autoptr (GStrvBuilder) sources = g_strv_builder_new ();
  guint n_paths = 0, n_contexts = 0;

  /* A context is to be drawn, not archived. */
  for (; paths != NULL && paths[n_paths] != NULL; n_paths++)
    if (esp_context_window_opens (paths[n_paths]))
      {
        esp_context_window_present (GTK_APPLICATION (self), paths[n_paths]);
        n_contexts++;
      }
    else
      g_strv_builder_add (sources, paths[n_paths]);

  if (n_contexts == 0 || n_contexts < n_paths)
    start_opening (self, (Opening){ g_canonicalize_filename (path, NULL), FALSE,
                                    paths != NULL ? g_strv_builder_end (sources) : NULL,
                                    g_strdup (detailed_action) });
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  start_opening (data, (Opening){ g_variant_dup_bytestring (parameter, NULL),
                                  g_str_equal (g_action_get_name (G_ACTION (action)), "recover") });
}

/* Damage can come to light long after opening. The archive is closed, so that it can be set aside.
 */
static void
activate_damaged (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Opening opening = { NULL };
  GtkWindow *window;
  const char *message;

  g_variant_get (parameter, "(^&ay&s)", &opening.path, &message);
  error = g_error_new_literal (ESP_ERROR, ESP_ERROR_DAMAGED, message);
  window = find_window (data, opening.path);
  g_application_hold (data);
  g_clear_pointer (&window, gtk_window_destroy);
  show_archive (data, NULL, &opening, error);
  g_application_release (data);
}

static void
activate_sample (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autofree char *path = esp_archive_get_sample_path ();

  esp_application_show (data, path, NULL, "win.search('is:new')");
}

static void
activate_own (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_application_activate (data);
}

static void
activate_preferences (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_show_preferences (gtk_application_get_active_window (data));
}

static void
activate_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_show_shortcuts (gtk_application_get_active_window (data));
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_show_about (gtk_application_get_active_window (data));
}

/* Closing each window, unlike g_application_quit(), lets the edits under way finish. */
static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  while (gtk_application_get_windows (data) != NULL)
    gtk_window_destroy (gtk_application_get_windows (data)->data);
}

/* The first process may have another environment and directory, so the archive is settled here. */
static int
esp_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autofree char *path = NULL, *absolute = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("espalier %s\n", ESP_VERSION);
      return 0;
    }

  if (!g_variant_dict_lookup (options, "archive", "^ay", &path))
    path = esp_paths_get_default_archive ();
  absolute = g_canonicalize_filename (path, NULL);
  g_variant_dict_insert (options, "archive", "^ay", absolute);

  return -1;
}

static int
esp_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (line);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree const char **arguments = NULL;
  g_auto (GStrv) paths = NULL;
  const char *archive = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (line, arguments[i]);

      g_strv_builder_add (builder,
                          g_file_is_native (file) ? g_file_peek_path (file) : arguments[i]);
    }
  paths = g_strv_builder_end (builder);

  if (g_variant_dict_contains (options, "sample"))
    activate_sample (NULL, NULL, application);
  else if (g_variant_dict_lookup (options, "archive", "^&ay", &archive))
    esp_application_show (ESP_APPLICATION (application), archive, (const char *const *) paths,
                          NULL);

  return 0;
}

static void
esp_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autofree char *archive = esp_paths_get_default_archive ();
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (int i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      g_ptr_array_add (paths, (gpointer) g_file_peek_path (files[i]));
  g_ptr_array_add (paths, NULL);
  esp_application_show (ESP_APPLICATION (application), archive, (const char *const *) paths->pdata,
                        NULL);
}

static void
esp_application_activate (GApplication *application)
{
  esp_application_open (application, NULL, 0, NULL);
}

static void
esp_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (esp_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (ESP_APPLICATION_ID);
  esp_menu_names_install ();
}

static void
esp_application_shutdown (GApplication *application)
{
  esp_task_finish_all ();
  G_APPLICATION_CLASS (esp_application_parent_class)->shutdown (application);
}

static gboolean
esp_application_dbus_register (GApplication *application, GDBusConnection *connection,
                               const char *object_path, GError **error)
{
  return G_APPLICATION_CLASS (esp_application_parent_class)
             ->dbus_register (application, connection, object_path, error)
         && esp_search_provider_register (ESP_APPLICATION (application), connection, object_path,
                                          error);
}

static void
esp_application_class_init (EspApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = esp_application_handle_local_options;
  application_class->command_line = esp_application_command_line;
  application_class->open = esp_application_open;
  application_class->activate = esp_application_activate;
  application_class->startup = esp_application_startup;
  application_class->shutdown = esp_application_shutdown;
  application_class->dbus_register = esp_application_dbus_register;
}

static void
esp_application_init (EspApplication *self)
{
  static const GActionEntry entries[] = {
    { "open-archive", activate_open, "ay" },
    { "recover", activate_open, "ay" },
    { "damaged", activate_damaged, "(ays)" },
    { "sample", activate_sample },
    { "own-archive", activate_own },
    { "preferences", activate_preferences },
    { "shortcuts", activate_shortcuts },
    { "about", activate_about },
    { "quit", activate_quit },
  };
  const GOptionEntry options[] = {
    { "archive", 0, 0, G_OPTION_ARG_FILENAME, NULL, _ ("Open this archive"), _ ("FILE") },
    { "sample", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Open the sample of invented mail") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[PATH…]") },
    { NULL },
  };

  g_set_application_name ("Espalier");
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("Opens the window, and adds any mail, documents or folders named."));
}

EspApplication *
esp_application_new (void)
{
  return g_object_new (ESP_TYPE_APPLICATION, "application-id", ESP_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN, NULL);
}
