/* Renaming, merging and deleting a keyword, with everything that names it. */

#include "config.h"

#include "archive/esp-archive-private.h"
#include "suggest/esp-rule.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  EspMark mark;
  EspIdSet *objects;
} Lifted;

static void
lifted_clear (gpointer data)
{
  Lifted *lifted = data;

  g_free (lifted->mark.keyword);
  esp_id_set_free (lifted->objects);
}

/* Takes every object out of the marks of @keyword and those nested in it, and returns what was
 * there. */
static GArray *
lift_marks (EspVisit *visit, const char *keyword)
{
  const GPtrArray *marks = esp_marks_get_all (visit->store);
  GArray *lifted = g_array_new (FALSE, FALSE, sizeof (Lifted));

  g_array_set_clear_func (lifted, lifted_clear);
  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];
      Lifted one;

      if (!esp_keyword_entails (mark->keyword, keyword))
        continue;

      one = (Lifted){ { mark->kind, g_strdup (mark->keyword), mark->origin },
                      roaring_bitmap_copy (esp_mark_get_objects (visit->store, mark)) };
      g_array_append_val (lifted, one);
      esp_edit_mark (visit->edit, mark, one.objects, FALSE);
    }

  return lifted;
}

static gboolean
is_in_use (EspStore *store, const char *keyword)
{
  for (EspMarkKind kind = ESP_MARK_GIVEN; kind <= ESP_MARK_REJECTED; kind++)
    {
      const GPtrArray *keywords = esp_marks_get_keywords (store, kind);

      for (guint i = 0; i < keywords->len; i++)
        if (esp_keyword_entails (keywords->pdata[i], keyword))
          return TRUE;
    }

  return FALSE;
}

/* Where two merged keywords disagree about an object, having the keyword wins. */
static void
put_mark (EspVisit *visit, const EspMark *mark, EspIdSet *objects)
{
  if (mark->kind != ESP_MARK_GIVEN)
    roaring_bitmap_andnot_inplace (
        objects, esp_marks_get (visit->store, ESP_MARK_GIVEN, mark->keyword, ESP_MARKS_NESTED));

  if (mark->kind == ESP_MARK_REMOVED)
    {
      roaring_bitmap_andnot_inplace (
          objects, esp_marks_get (visit->store, ESP_MARK_REJECTED, mark->keyword, ESP_MARKS_EXACT));
      esp_edit_displace (visit->edit, mark, objects);
    }
  else
    esp_edit_carry (visit->edit, mark, objects);
}

/* Notes named by keyword go with it, unless the new name has its own. */
static void
move_settings (EspVisit *visit, const char *kind, const char *from, const char *to)
{
  g_autoptr (GPtrArray) notes = esp_notes_list (visit->store, kind);

  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];
      g_autofree char *moved = esp_keyword_move (note->name, from, to != NULL ? to : "");
      g_autofree char *key = moved != NULL ? esp_keyword_fold (moved) : NULL;
      g_autofree char *own = NULL;

      if (moved == NULL)
        continue;
      esp_edit_set_note (visit->edit, kind, note->name, NULL);
      own = esp_notes_get (visit->store, kind, key);
      if (to != NULL && own == NULL)
        esp_edit_set_note (visit->edit, kind, key, note->value);
    }
}

static void
move_queries (EspVisit *visit, const char *kind, gboolean in_name, const char *from, const char *to)
{
  g_autoptr (GPtrArray) notes = esp_notes_list (visit->store, kind);

  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];
      g_autoptr (EspFormula) old =
          esp_formula_parse (in_name ? note->name : note->value, NULL, NULL);
      g_autoptr (EspFormula) new = old != NULL ? esp_formula_rename_keyword (old, from, to) : NULL;
      g_autofree char *old_query = old != NULL ? esp_formula_to_string (old) : NULL;
      g_autofree char *query = old != NULL ? esp_formula_to_string (new) : NULL;

      if (g_strcmp0 (query, old_query) == 0)
        continue;
      esp_edit_set_note (visit->edit, kind, note->name, NULL);
      esp_edit_set_note (visit->edit, kind, in_name ? query : note->name,
                         in_name ? note->value : query);
    }
}

/* The label is still in the files, and another copy of them must not bring the old name back. */
static void
retire_label (EspVisit *visit, Lifted *old)
{
  const char *keyword = old->mark.keyword;

  for (EspMarkKind kind = ESP_MARK_GIVEN; kind <= ESP_MARK_REMOVED; kind++)
    roaring_bitmap_andnot_inplace (old->objects,
                                   esp_marks_get (visit->store, kind, keyword, ESP_MARKS_EXACT));
  esp_edit_mark (visit->edit, &(EspMark){ ESP_MARK_REMOVED, old->mark.keyword }, old->objects,
                 TRUE);
}

/* Deletes when @to is NULL. The objects are then marked, so that no copy brings the keyword back.
 */
static void
move_keyword (EspVisit *visit, const char *from, const char *to, gboolean merging)
{
  g_autoptr (GArray) lifted = lift_marks (visit, from);

  if (to != NULL && !merging && is_in_use (visit->store, to))
    esp_store_fail (visit->store,
                    g_error_new (ESP_ERROR, ESP_ERROR_FAILED,
                                 _ ("The keyword “%s” exists already; merge into it instead"), to));

  for (guint i = 0; i < lifted->len; i++)
    {
      Lifted *one = &g_array_index (lifted, Lifted, i);
      g_autofree char *moved = to != NULL ? esp_keyword_move (one->mark.keyword, from, to) : NULL;

      if (to != NULL)
        put_mark (visit, &(EspMark){ one->mark.kind, moved, one->mark.origin }, one->objects);
      else
        esp_edit_displace (visit->edit, &(EspMark){ ESP_MARK_REMOVED, one->mark.keyword },
                           one->objects);
    }

  for (guint i = 0; i < lifted->len; i++)
    {
      Lifted *one = &g_array_index (lifted, Lifted, i);

      if (one->mark.kind == ESP_MARK_GIVEN && one->mark.origin > ESP_ORIGIN_OWNER)
        retire_label (visit, one);
    }

  esp_edit_move_awaited (visit->edit, from, to);
  esp_rules_rename_keyword (visit->edit, from, to);
  move_settings (visit, ESP_NOTE_COLOUR, from, to);
  move_settings (visit, ESP_NOTE_SILENT, from, to);
  if (to != NULL)
    {
      move_queries (visit, ESP_NOTE_SEARCH, FALSE, from, to);
      move_queries (visit, ESP_NOTE_PINNED, TRUE, from, to);
    }
}

static gboolean
change_keyword (EspArchive *self, const char *typed_from, const char *typed_to, gboolean merging,
                EspOutcome *outcome, GError **error)
{
  g_autofree char *from = esp_keyword_clean (typed_from, error);
  g_autofree char *to =
      from != NULL && typed_to != NULL ? esp_keyword_clean (typed_to, error) : NULL;
  g_autofree char *label = NULL;
  g_autoptr (EspVisit) visit = NULL;

  if (from == NULL || (typed_to != NULL && to == NULL))
    return FALSE;

  label = to == NULL ? g_strdup_printf (_ ("Delete “%s”"), from)
          : merging  ? g_strdup_printf (_ ("Merge “%s” into “%s”"), from, to)
                     : g_strdup_printf (_ ("Rename “%s” to “%s”"), from, to);
  visit = esp_visit_edit (self, label);

  if (merging && esp_keyword_entails (from, to) && esp_keyword_entails (to, from))
    esp_store_fail (visit->store,
                    g_error_new_literal (ESP_ERROR, ESP_ERROR_USAGE,
                                         _ ("A keyword cannot be merged into itself")));
  else if (is_in_use (visit->store, from))
    move_keyword (visit, from, to, merging);
  else
    esp_store_fail (visit->store, g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND,
                                               _ ("There is no keyword “%s”"), from));

  return esp_visit_commit (visit, outcome, error);
}

gboolean
esp_archive_rename_keyword (EspArchive *self, const char *from, const char *to, EspOutcome *outcome,
                            GError **error)
{
  return change_keyword (self, from, to, FALSE, outcome, error);
}

gboolean
esp_archive_merge_keyword (EspArchive *self, const char *from, const char *into,
                           EspOutcome *outcome, GError **error)
{
  return change_keyword (self, from, into, TRUE, outcome, error);
}

gboolean
esp_archive_delete_keyword (EspArchive *self, const char *keyword, EspOutcome *outcome,
                            GError **error)
{
  return change_keyword (self, keyword, NULL, FALSE, outcome, error);
}
