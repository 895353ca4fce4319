#include "config.h"

#include "app/esp-export-actions.h"

#include <glib/gi18n.h>

#include "app/esp-export-dialog.h"
#include "app/esp-launch.h"
#include "archive/esp-archive-dump.h"

#define CHOOSER_KEY "esp-import-chooser"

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
import_chosen (EspWindow *window, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_object_steal_data (G_OBJECT (window), CHOOSER_KEY);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  g_autofree char *name = NULL;
  g_autofree char *message = NULL;

  if (file == NULL || g_file_peek_path (file) == NULL)
    return;

  name = g_filename_display_basename (g_file_peek_path (file));
  message = g_strdup_printf (_ ("Keywords imported from “%s”"), name);
  esp_session_edit (esp_window_get_session (window), message, restore, g_file_get_path (file),
                    g_free);
}

static void
import_keywords (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (_ ("Import Keywords from a Backup or a notmuch Dump"), window,
                                   GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Import"), NULL);

  g_object_set_data_full (window, CHOOSER_KEY, chooser, g_object_unref);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect_swapped (chooser, "response", G_CALLBACK (import_chosen), window);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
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
