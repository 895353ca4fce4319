#include "config.h"

#include "app/esp-export-actions.h"

#include <glib/gi18n.h>

#include "app/esp-chooser.h"
#include "app/esp-export-dialog.h"
#include "app/esp-launch.h"
#include "archive/esp-archive-dump.h"

static void
export_view (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_export_dialog_present (window, esp_window_get_session (window), NULL);
}

static void
export_selection (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspSession *session = esp_window_get_session (window);

  esp_export_dialog_present (window, session, esp_session_get_selection (session));
}

static void
show_exported (GSimpleAction *action, GVariant *path, gpointer window)
{
  esp_launch_folder (esp_window_get_session (window), window, g_variant_get_bytestring (path));
}

static gboolean
restore (EspArchive *archive, gpointer path, EspOutcome *outcome, GError **error)
{
  EspRestored restored;
  gboolean done = esp_archive_restore (archive, path, &restored, NULL, error);

  *outcome = restored.outcome;

  return done;
}

static void
import_chosen (gpointer window, const GSList *files, gpointer data)
{
  GFile *file = files->data;
  g_autofree char *name = NULL;
  g_autofree char *message = NULL;

  if (g_file_peek_path (file) == NULL)
    return;

  name = g_filename_display_basename (g_file_peek_path (file));
  message = g_strdup_printf (_ ("Keywords imported from “%s”"), name);
  esp_session_edit (esp_window_get_session (window), message, restore, g_file_get_path (file),
                    g_free);
}

static void
import_keywords (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_chooser_run (&(EspChooser){ GTK_FILE_CHOOSER_ACTION_OPEN,
                                  _ ("Import Keywords from a Backup or a notmuch Dump"),
                                  _ ("_Import") },
                   window, import_chosen, NULL, NULL);
}

void
esp_export_actions_add (EspWindow *window)
{
  static const GActionEntry entries[] = {
    { "export", export_view },
    { "export-selection", export_selection },
    { "show-exported", show_exported, "ay" },
    { "import-keywords", import_keywords },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
