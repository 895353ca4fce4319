/* Tagging, listing keywords, notes, and undo. */

#include "config.h"

#include "archive/esp-archive-private.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static char *
label_tagging (char **add, char **remove, char **reject, EspState state)
{
  guint n_keywords = g_strv_length (add) + g_strv_length (remove) + g_strv_length (reject);

  if (n_keywords == 0)
    return g_strdup (state == ESP_STATE_REVIEW ? _ ("Send to Review") : _ ("Mark Done"));
  if (n_keywords > 1)
    return g_strdup (_ ("Change Keywords"));
  if (*add != NULL)
    return g_strdup_printf (_ ("Add “%s”"), *add);
  if (*remove != NULL)
    return g_strdup_printf (_ ("Remove “%s”"), *remove);

  return g_strdup_printf (_ ("Reject “%s”"), *reject);
}

/* Whether a keyword that is to be given is also to be taken off, or lies in one to be rejected. */
static gboolean
check_agreement (const char *given, char **removed, char **rejected, GError **error)
{
  gboolean contradicted = FALSE;

  for (; *removed != NULL; removed++)
    contradicted |= esp_keyword_entails (given, *removed) && esp_keyword_entails (*removed, given);
  for (; *rejected != NULL; rejected++)
    contradicted |= esp_keyword_entails (given, *rejected);

  if (contradicted)
    g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE,
                 _ ("One step cannot both give “%s” and take it away"), given);

  return !contradicted;
}

static void
decide_each (EspVisit *visit, const EspIdSet *objects, EspMarkKind kind, char **keywords)
{
  for (; *keywords != NULL; keywords++)
    esp_edit_decide (visit->edit, objects, kind, *keywords, ESP_ORIGIN_OWNER);
}

/* Left unconfirmed on a described object, a rule's keyword would count as one that it lacks. */
static void
confirm_rules (EspVisit *visit, const EspIdSet *objects)
{
  g_autoptr (GPtrArray) marks =
      g_ptr_array_copy ((GPtrArray *) esp_marks_get_all (visit->store), NULL, NULL);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];
      g_autoptr (EspIdSet) seen = NULL;

      if (!ESP_ORIGIN_IS_RULE (mark->origin))
        continue;

      seen = roaring_bitmap_and (objects, esp_mark_get_objects (visit->store, mark));
      if (!roaring_bitmap_is_empty (seen))
        esp_edit_decide (visit->edit, seen, mark->kind, mark->keyword, ESP_ORIGIN_OWNER);
    }
}

gboolean
esp_archive_tag (EspArchive *self, const EspIdSet *objects, const EspTagging *tagging,
                 EspOutcome *outcome, GError **error)
{
  g_auto (GStrv) add = esp_keywords_clean (tagging->add, error);
  g_auto (GStrv) remove = add != NULL ? esp_keywords_clean (tagging->remove, error) : NULL;
  g_auto (GStrv) reject = remove != NULL ? esp_keywords_clean (tagging->reject, error) : NULL;
  g_autofree char *label = NULL;
  g_autoptr (EspVisit) visit = NULL;

  if (reject == NULL)
    return FALSE;
  for (char **given = add; *given != NULL; given++)
    if (!check_agreement (*given, remove, reject, error))
      return FALSE;

  label = label_tagging (add, remove, reject, tagging->state);
  visit = esp_visit_edit (self, label);
  decide_each (visit, objects, ESP_MARK_REMOVED, remove);
  decide_each (visit, objects, ESP_MARK_REJECTED, reject);
  decide_each (visit, objects, ESP_MARK_GIVEN, add);

  if (tagging->state == ESP_STATE_DONE)
    confirm_rules (visit, objects);
  if (tagging->state != ESP_STATE_KEEP)
    esp_edit_mark (visit->edit, &(EspMark){ ESP_MARK_DONE, "" }, objects,
                   tagging->state == ESP_STATE_DONE);
  if (tagging->state != ESP_STATE_KEEP || *add != NULL)
    esp_edit_mark (visit->edit, &(EspMark){ ESP_MARK_REVIEW, "" }, objects,
                   tagging->state == ESP_STATE_REVIEW);

  return esp_visit_commit (visit, outcome, error);
}

static void
keyword_count_free (gpointer data)
{
  EspKeywordCount *count = data;

  g_free (count->name);
  g_free (count->colour);
  g_free (count);
}

GPtrArray *
esp_keyword_counts_new (void)
{
  return g_ptr_array_new_with_free_func (keyword_count_free);
}

/* Adds the keyword after those of its ancestors that the list, being sorted, does not end within.
 */
static void
list_keyword (EspStore *store, const char *keyword, const EspIdSet *scope, GPtrArray *counts)
{
  const EspIdSet *objects = esp_marks_get (store, ESP_MARK_GIVEN, keyword, ESP_MARKS_NESTED);
  g_autofree char *parent = esp_keyword_dup_parent (keyword);
  g_autofree char *key = esp_keyword_fold (keyword);
  g_autofree char *silent = esp_notes_get (store, ESP_NOTE_SILENT, key);
  EspKeywordCount count = {
    g_strdup (keyword),
    scope != NULL ? roaring_bitmap_and_cardinality (objects, scope) : esp_id_set_count (objects),
    esp_notes_get (store, ESP_NOTE_COLOUR, key),
    silent != NULL,
  };

  if (parent != NULL
      && (counts->len == 0
          || !esp_keyword_entails (((EspKeywordCount *) counts->pdata[counts->len - 1])->name,
                                   parent)))
    list_keyword (store, parent, scope, counts);
  g_ptr_array_add (counts, g_memdup2 (&count, sizeof count));
}

GPtrArray *
esp_archive_list_keywords (EspArchive *self, const EspFormula *scope, GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects =
      scope != NULL ? esp_formula_evaluate (scope, visit->store, NULL) : NULL;
  g_autoptr (GPtrArray) counts = esp_keyword_counts_new ();
  const GPtrArray *keywords = esp_marks_get_keywords (visit->store, ESP_MARK_GIVEN);

  for (guint i = 0; i < keywords->len && !esp_store_stopped (visit->store); i++)
    list_keyword (visit->store, keywords->pdata[i], objects, counts);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&counts) : NULL;
}

static char *
play (EspArchive *self, char *(*move) (EspEdit *, gint64 *), gint64 step, const char *nothing,
      EspOutcome *outcome, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, NULL);
  g_autofree char *label = move (visit->edit, &step);

  if (label == NULL)
    esp_store_fail (visit->store, g_error_new_literal (ESP_ERROR, ESP_ERROR_NOT_FOUND, nothing));
  if (!esp_visit_commit (visit, outcome, error))
    return NULL;
  if (outcome != NULL)
    outcome->step = step;

  return g_steal_pointer (&label);
}

char *
esp_archive_undo (EspArchive *self, gint64 step, EspOutcome *outcome, GError **error)
{
  return play (self, esp_edit_undo, step, _ ("There is nothing to undo"), outcome, error);
}

char *
esp_archive_redo (EspArchive *self, EspOutcome *outcome, GError **error)
{
  return play (self, esp_edit_redo, 0, _ ("There is nothing to redo"), outcome, error);
}

gboolean
esp_archive_set_note (EspArchive *self, const char *label, const char *kind, const char *name,
                      const char *value, EspOutcome *outcome, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, label);

  esp_edit_set_note (visit->edit, kind, name, value);

  return esp_visit_commit (visit, outcome, error);
}

gboolean
esp_archive_mute_keyword (EspArchive *self, const char *keyword, gboolean muted, GError **error)
{
  g_autofree char *key = esp_keyword_fold (keyword);
  g_autofree char *label = g_strdup_printf (
      muted ? _ ("“%s” will not be suggested") : _ ("“%s” will be suggested again"), keyword);
  g_autoptr (EspVisit) visit = esp_visit_edit (self, label);

  if (muted
      && roaring_bitmap_is_empty (
          esp_marks_get (visit->store, ESP_MARK_GIVEN, keyword, ESP_MARKS_NESTED)))
    esp_store_fail (visit->store, g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND,
                                               _ ("There is no keyword “%s”"), keyword));
  else
    esp_edit_set_note (visit->edit, ESP_NOTE_SILENT, key, muted ? "" : NULL);

  return esp_visit_commit (visit, NULL, error);
}

GPtrArray *
esp_archive_list_notes (EspArchive *self, const char *kind, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  g_autoptr (GPtrArray) notes = esp_notes_list (visit->store, kind);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&notes) : NULL;
}
