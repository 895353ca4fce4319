/* The session's edits: each runs in its turn, and ends in a toast that can undo it. */

#include "config.h"

#include "app/esp-session.h"

#include <glib/gi18n.h>

typedef struct
{
  char *message;
  EspEditFunc func;
  gpointer input;
  GDestroyNotify free_input;
  EspOutcome outcome;
} Edit;

typedef struct
{
  EspIdSet *objects;
  GStrv add, remove, reject;
  EspState state;
} Tagging;

static AdwToast *
toast_new (const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  return adw_toast_new (markup);
}

void
esp_session_say (EspSession *self, const char *message)
{
  g_autoptr (AdwToast) toast = toast_new (message);

  g_signal_emit_by_name (self, "toast", toast);
}

static void
offer_recovery (EspSession *self, const GError *error)
{
  g_autoptr (AdwToast) toast = toast_new (_ ("The archive is damaged"));
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);

  adw_toast_set_timeout (toast, 0);
  adw_toast_set_button_label (toast, _ ("_Recover…"));
  adw_toast_set_action_name (toast, "app.damaged");
  adw_toast_set_action_target (toast, "(^ays)",
                               esp_archive_get_path (esp_session_get_archive (self)), cause);
  g_signal_emit_by_name (self, "toast", toast);
}

gboolean
esp_session_report (EspSession *self, const GError *error)
{
  if (g_error_matches (error, ESP_ERROR, ESP_ERROR_DAMAGED))
    offer_recovery (self, error);
  else if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    esp_session_say (self, error->message);

  return error != NULL;
}

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  if (edit->free_input != NULL)
    edit->free_input (edit->input);
  g_free (edit->message);
  g_free (edit);
}

static gpointer
run_edit (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Edit *edit = input;

  edit->func (archive, edit->input, &edit->outcome, error);

  return NULL;
}

static void
announce_edit (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  Edit *edit = input;
  g_autoptr (AdwToast) toast = NULL;

  esp_session_refresh (owner);
  if (esp_session_report (owner, error) || edit->message == NULL)
    return;

  toast = toast_new (edit->message);
  if (edit->outcome.step != 0)
    {
      adw_toast_set_button_label (toast, _ ("_Undo"));
      adw_toast_set_action_name (toast, "win.undo-step");
      adw_toast_set_action_target (toast, "x", edit->outcome.step);
    }
  g_signal_emit_by_name (owner, "toast", toast);
}

void
esp_session_edit (EspSession *self, const char *message, EspEditFunc func, gpointer input,
                  GDestroyNotify free_input)
{
  static const EspJob job = { run_edit, announce_edit, edit_free, NULL };
  Edit edit = { g_strdup (message), func, input, free_input };

  esp_task_write (&job, esp_session_get_archive (self), self, g_memdup2 (&edit, sizeof edit));
}

static void
tagging_free (gpointer data)
{
  Tagging *tagging = data;

  esp_id_set_free (tagging->objects);
  g_strfreev (tagging->add);
  g_strfreev (tagging->remove);
  g_strfreev (tagging->reject);
  g_free (tagging);
}

static gboolean
tag (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  Tagging *copy = input;
  EspTagging tagging = { (const char *const *) copy->add, (const char *const *) copy->remove,
                         (const char *const *) copy->reject, copy->state };

  return esp_archive_tag (archive, copy->objects, &tagging, outcome, error);
}

static char *
join_keywords (GStrv keywords)
{
  return keywords != NULL && keywords[0] != NULL ? g_strjoinv (_ ("”, “"), keywords) : NULL;
}

static char *
describe_tagging (const Tagging *tagging)
{
  guint count = esp_id_set_count (tagging->objects);
  g_autofree char *added = join_keywords (tagging->add);
  g_autofree char *rejected = join_keywords (tagging->reject);
  g_autofree char *removed = join_keywords (tagging->remove);

  if (added != NULL)
    return g_strdup_printf (ngettext ("Added “%s” to %'u item", "Added “%s” to %'u items", count),
                            added, count);
  if (rejected != NULL)
    return g_strdup_printf (
        ngettext ("Rejected “%s” for %'u item", "Rejected “%s” for %'u items", count), rejected,
        count);
  if (removed != NULL)
    return g_strdup_printf (
        ngettext ("Removed “%s” from %'u item", "Removed “%s” from %'u items", count), removed,
        count);
  if (tagging->state == ESP_STATE_DONE)
    return g_strdup_printf (ngettext ("Marked %'u item done", "Marked %'u items done", count),
                            count);

  return g_strdup_printf (
      ngettext ("Put %'u item in To Review", "Put %'u items in To Review", count), count);
}

void
esp_session_tag (EspSession *self, const EspIdSet *objects, const EspTagging *tagging)
{
  Tagging copy = { NULL };
  g_autofree char *message = NULL;

  if (roaring_bitmap_is_empty (objects))
    return;

  copy.objects = roaring_bitmap_copy (objects);
  copy.add = g_strdupv ((GStrv) tagging->add);
  copy.remove = g_strdupv ((GStrv) tagging->remove);
  copy.reject = g_strdupv ((GStrv) tagging->reject);
  copy.state = tagging->state;
  message = describe_tagging (&copy);
  esp_session_edit (self, message, tag, g_memdup2 (&copy, sizeof copy), tagging_free);
}

void
esp_session_add_keyword (EspSession *self, const EspIdSet *objects, const char *keyword)
{
  const char *keywords[] = { keyword, NULL };

  esp_session_tag (self, objects, &(EspTagging){ .add = keywords });
  g_signal_emit_by_name (self, "keyword-added", keyword);
}

/* @input is the step's label, then the note's kind, name and value. */
static gboolean
set_note (EspArchive *archive, gpointer input, EspOutcome *outcome, GError **error)
{
  GStrv parts = input;

  return esp_archive_set_note (archive, parts[0], parts[1], parts[2], parts[3], outcome, error);
}

void
esp_session_set_note (EspSession *self, const char *message, const char *kind, const char *name,
                      const char *value)
{
  const char *parts[] = { message != NULL ? message : name, kind, name, value, NULL };

  esp_session_edit (self, message, set_note, g_strdupv ((GStrv) parts),
                    (GDestroyNotify) g_strfreev);
}

/* @input is the step to undo, or NULL to redo. */
static gpointer
travel (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const gint64 *step = input;
  EspOutcome outcome;

  return step != NULL ? esp_archive_undo (archive, *step, &outcome, error)
                      : esp_archive_redo (archive, &outcome, error);
}

static void
announce_travel (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_autofree char *label = result;
  g_autofree char *message = NULL;

  esp_session_refresh (owner);
  if (esp_session_report (owner, error))
    return;

  message = g_strdup_printf (input != NULL ? _ ("Undone: %s") : _ ("Redone: %s"), label);
  esp_session_say (owner, message);
}

static const EspJob travel_job = { travel, announce_travel, g_free, g_free };

void
esp_session_undo (EspSession *self, gint64 step)
{
  esp_task_write (&travel_job, esp_session_get_archive (self), self,
                  g_memdup2 (&step, sizeof step));
}

void
esp_session_redo (EspSession *self)
{
  esp_task_write (&travel_job, esp_session_get_archive (self), self, NULL);
}
