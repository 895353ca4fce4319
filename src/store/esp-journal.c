/* Undo and redo: playing a step's changes backwards or forwards. */

#include "store/esp-edit.h"

#include "store/esp-sql.h"
#include "text/esp-keyword.h"

/* For each folded keyword, the objects on which a step after @step, and still standing, decided. */
static GHashTable *
find_later_decisions (EspStore *store, gint64 step)
{
  GHashTable *later = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, esp_id_set_free);
  sqlite3_stmt *row = esp_sql_query (store,
                                     "SELECT keyword, added, removed FROM mark_change WHERE step IN"
                                     " (SELECT id FROM step WHERE id > ? AND NOT undone)",
                                     "i", step);

  while (esp_sql_step (store, row))
    {
      char *key = esp_keyword_fold (esp_sql_text (row, 0));
      EspIdSet *objects = esp_sql_set (store, row, 1);
      g_autoptr (EspIdSet) removed = esp_sql_set (store, row, 2);

      roaring_bitmap_or_inplace (objects, removed);
      if (g_hash_table_contains (later, key))
        roaring_bitmap_or_inplace (objects, g_hash_table_lookup (later, key));
      g_hash_table_insert (later, key, objects);
    }

  return later;
}

static void
play_marks (EspEdit *edit, gint64 step, gboolean forwards, gboolean marked, GHashTable *later)
{
  EspStore *store = esp_edit_get_store (edit);
  sqlite3_stmt *row = esp_sql_query (
      store, "SELECT kind, keyword, origin, added, removed FROM mark_change WHERE step = ?", "i",
      step);

  while (esp_sql_step (store, row))
    {
      EspMark mark = { sqlite3_column_int (row, 0), (char *) esp_sql_text (row, 1),
                       sqlite3_column_int64 (row, 2) };
      g_autoptr (EspIdSet) objects = esp_sql_set (store, row, forwards == marked ? 3 : 4);
      g_autofree char *key = esp_keyword_fold (mark.keyword);

      if (g_hash_table_contains (later, key))
        roaring_bitmap_andnot_inplace (objects, g_hash_table_lookup (later, key));

      if (marked && mark.kind <= ESP_MARK_REMOVED)
        esp_edit_displace (edit, &mark, objects);
      else
        esp_edit_mark (edit, &mark, objects, marked);
    }
}

/* A note that has since been changed again stays as it is. */
static void
play_notes (EspEdit *edit, gint64 step, gboolean forwards)
{
  EspStore *store = esp_edit_get_store (edit);
  sqlite3_stmt *row = esp_sql_query (
      store, "SELECT kind, name, before, after FROM note_change WHERE step = ?", "i", step);

  while (esp_sql_step (store, row))
    {
      g_autofree char *now = esp_notes_get (store, esp_sql_text (row, 0), esp_sql_text (row, 1));

      if (g_strcmp0 (now, esp_sql_text (row, forwards ? 2 : 3)) == 0)
        esp_edit_set_note (edit, esp_sql_text (row, 0), esp_sql_text (row, 1),
                           esp_sql_text (row, forwards ? 3 : 2));
    }
}

static char *
play (EspEdit *edit, sqlite3_stmt *chosen, gboolean forwards, gint64 *step)
{
  EspStore *store = esp_edit_get_store (edit);
  g_autoptr (GHashTable) later = NULL;
  char *label;

  if (!esp_sql_step (store, chosen))
    return NULL;

  *step = sqlite3_column_int64 (chosen, 0);
  label = g_strdup (esp_sql_text (chosen, 1));
  later = find_later_decisions (store, *step);

  play_marks (edit, *step, forwards, FALSE, later);
  play_marks (edit, *step, forwards, TRUE, later);
  play_notes (edit, *step, forwards);

  /* Steps are numbered in the order of their undoing, which redo reverses. */
  esp_sql_run (store,
               "UPDATE step SET undone = iif (?, 0, (SELECT max (undone) + 1 FROM step))"
               " WHERE id = ?",
               "ui", forwards, *step);

  return label;
}

char *
esp_edit_undo (EspEdit *self, gint64 *step)
{
  return play (self,
               esp_sql_query (esp_edit_get_store (self),
                              "SELECT id, label FROM step WHERE NOT undone AND ? IN (0, id)"
                              " ORDER BY id DESC LIMIT 1",
                              "i", *step),
               FALSE, step);
}

char *
esp_edit_redo (EspEdit *self, gint64 *step)
{
  return play (
      self,
      esp_sql_query (esp_edit_get_store (self),
                     "SELECT id, label FROM step WHERE undone ORDER BY undone DESC LIMIT 1", ""),
      TRUE, step);
}
