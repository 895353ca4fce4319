/* Tagging, keeping and forgetting the selection. */

#include "config.h"

#include "app/esp-selection-actions.h"

#include "app/esp-widgets.h"
#include "archive/esp-archive-search.h"
#include "archive/esp-archive-sources.h"

#include <glib/gi18n.h>

static const EspIdSet *
get_selection (EspWindow *window)
{
  return esp_session_get_selection (esp_window_get_session (window));
}

static void
tag_selection (EspWindow *window, const EspTagging *tagging)
{
  esp_session_tag (esp_window_get_session (window), get_selection (window), tagging);
}

static void
activate_decide (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_action_get_name (G_ACTION (action));
  const char *keywords[] = { g_variant_get_string (parameter, NULL), NULL };

  tag_selection (window, &(EspTagging){
                             .add = g_str_equal (name, "give-keyword") ? keywords : NULL,
                             .remove = g_str_equal (name, "remove-keyword") ? keywords : NULL,
                             .reject = g_str_equal (name, "reject-keyword") ? keywords : NULL,
                         });
}

static void
activate_done (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tag_selection (window, &(EspTagging){ .state = ESP_STATE_DONE });
  gtk_widget_activate_action (window, "win.step", "i", 0);
}

static void
activate_review (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tag_selection (window, &(EspTagging){ .state = ESP_STATE_REVIEW });
}

static gpointer
find_threads (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_get_threads (archive, input, cancellable, error);
}

static void
select_threads (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_autoptr (EspIdSet) threads = result;

  if (esp_session_report (owner, error)
      || !roaring_bitmap_equals (input, esp_session_get_selection (owner)))
    return;

  if (roaring_bitmap_equals (input, threads))
    esp_session_say (owner, _ ("No other messages belong to the thread"));
  else
    esp_session_select (owner, threads, 0);
}

static void
activate_select_thread (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const EspJob job = { find_threads, select_threads, esp_id_set_free, esp_id_set_free };
  EspSession *session = esp_window_get_session (window);

  esp_task_read (&job, esp_session_get_archive (session), session, NULL,
                 roaring_bitmap_copy (get_selection (window)));
}

static gpointer
keep_copies (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  esp_archive_keep_copies (archive, input, cancellable, error);

  return NULL;
}

static void
announce_copies (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  guint count = esp_id_set_count (input);
  g_autofree char *message = g_strdup_printf (
      ngettext ("Kept a copy of %'u item", "Kept copies of %'u items", count), count);

  esp_session_refresh (owner);
  if (!esp_session_report (owner, error))
    esp_session_say (owner, message);
}

/* It can take minutes, so it does not stand in the queue of edits. */
static void
activate_keep_copy (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const EspJob job = { keep_copies, announce_copies, esp_id_set_free, NULL };
  EspSession *session = esp_window_get_session (window);

  esp_task_read (&job, esp_session_get_archive (session), session, NULL,
                 roaring_bitmap_copy (get_selection (window)));
}

/* The question carries its items, since the selection can change while it is open. */
static void
ask_forget (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (get_selection (window));
  g_autofree char *heading =
      g_strdup_printf (ngettext ("Forget %'u Item?", "Forget %'u Items?", ids->len), ids->len);

  esp_confirm (
      window, heading,
      _ ("The text, keywords and any kept copy leave the archive and its snapshots, and "
         "will not be read again. Your original files are not touched. This cannot be "
         "undone."),
      _ ("_Forget"), "win.forget-items",
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, ids->data, ids->len, sizeof (guint32)));
}

static gboolean
forget (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  return esp_archive_forget (archive, input, error);
}

static void
activate_forget (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspSession *session = esp_window_get_session (window);
  gsize count;
  const guint32 *ids = g_variant_get_fixed_array (parameter, &count, sizeof (guint32));
  g_autofree char *message =
      g_strdup_printf (ngettext ("Forgot %'u item", "Forgot %'u items", count), (guint) count);

  esp_session_edit (session, message, forget, esp_id_set_new_from_array (ids, count),
                    esp_id_set_free);
  gtk_widget_activate_action (window, "win.step", "i", 0);
}

static const GActionEntry entries[] = {
  { "give-keyword", activate_decide, "s" },   { "reject-keyword", activate_decide, "s" },
  { "remove-keyword", activate_decide, "s" }, { "mark-done", activate_done },
  { "mark-review", activate_review },         { "select-thread", activate_select_thread },
  { "keep-copy", activate_keep_copy },        { "forget", ask_forget },
};

static void
follow_selection (EspWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), entries[i].name)),
        !roaring_bitmap_is_empty (get_selection (window)));
}

void
esp_selection_actions_add (EspWindow *window)
{
  static const GActionEntry confirmed[] = { { "forget-items", activate_forget, "au" } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), confirmed, 1, window);
  g_signal_connect_object (esp_window_get_session (window), "selection-changed",
                           G_CALLBACK (follow_selection), window, G_CONNECT_SWAPPED);
  follow_selection (window);
}
