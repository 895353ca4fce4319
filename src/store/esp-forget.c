/* Taking objects out of the store so that nothing of them is left. */

#include "readers/esp-input.h"
#include "store/esp-column-private.h"
#include "store/esp-files.h"
#include "store/esp-index-private.h"
#include "store/esp-intake.h"
#include "store/esp-keys.h"
#include "store/esp-objects.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

static void
scrub_journal (EspStore *store, const EspIdSet *objects)
{
  g_autoptr (EspIdSet) changes = esp_sql_get_ids (store, "SELECT rowid FROM mark_change", "");
  g_autoptr (GArray) ids = esp_id_set_to_array (changes);

  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      g_autoptr (EspIdSet) added =
          esp_sql_get_set (store, "SELECT added FROM mark_change WHERE rowid = ?", "u", id);
      g_autoptr (EspIdSet) removed =
          esp_sql_get_set (store, "SELECT removed FROM mark_change WHERE rowid = ?", "u", id);

      if (!roaring_bitmap_intersect (added, objects)
          && !roaring_bitmap_intersect (removed, objects))
        continue;

      roaring_bitmap_andnot_inplace (added, objects);
      roaring_bitmap_andnot_inplace (removed, objects);
      if (roaring_bitmap_is_empty (added) && roaring_bitmap_is_empty (removed))
        esp_sql_run (store, "DELETE FROM mark_change WHERE rowid = ?", "u", id);
      else
        esp_sql_run (store, "UPDATE mark_change SET added = ?, removed = ? WHERE rowid = ?", "oou",
                     added, removed, id);
    }

  esp_sql_run (store,
               "DELETE FROM step WHERE id NOT IN (SELECT step FROM mark_change)"
               " AND id NOT IN (SELECT step FROM note_change)",
               "");
}

static void
note_identities (EspEdit *edit, guint32 id)
{
  EspStore *store = esp_edit_get_store (edit);
  sqlite3_stmt *row =
      esp_sql_query (store,
                     "SELECT lower (hex (substr (bytes, 1, ?2))) FROM head WHERE id = ?1"
                     " UNION SELECT lower (hex (identity)) FROM alias WHERE object = ?1",
                     "uu", id, ESP_IDENTITY_SIZE);

  while (esp_sql_step (store, row))
    esp_edit_set_note (edit, ESP_NOTE_FORGOTTEN, esp_sql_text (row, 0), "");
}

static void
hide_file_names (EspStore *store, guint32 id)
{
  sqlite3_stmt *row =
      esp_sql_query (store,
                     "SELECT id, CAST (name AS TEXT) FROM file WHERE format IN (?, ?)"
                     " AND id IN (SELECT file FROM location WHERE object = ?)",
                     "uuu", ESP_FORMAT_MESSAGE, ESP_FORMAT_DOCUMENT, id);

  while (esp_sql_step (store, row))
    {
      g_autofree char *hidden = esp_file_hide_name (esp_sql_text (row, 1));

      esp_sql_run (store,
                   "UPDATE file SET name = ?1 WHERE id = ?2"
                   " AND NOT EXISTS (SELECT 1 FROM location WHERE file = ?2 AND object != ?3)",
                   "piu", hidden, sqlite3_column_int64 (row, 0), id);
    }
}

static void
delete_rows (EspStore *store, guint32 id)
{
  static const char *const deletions[] = {
    "DELETE FROM head WHERE id = ?",         "DELETE FROM body WHERE id = ?",
    "DELETE FROM copy WHERE id = ?",         "DELETE FROM alias WHERE object = ?",
    "DELETE FROM location WHERE object = ?",
  };

  hide_file_names (store, id);
  for (guint i = 0; i < G_N_ELEMENTS (deletions); i++)
    esp_sql_run (store, deletions[i], "u", id);
  for (guint name = 0; name < ESP_N_COLUMNS; name++)
    esp_column_set (esp_store_get_column (store, name), id, 0);
}

void
esp_objects_forget (EspEdit *edit, const EspIdSet *objects, gboolean for_good)
{
  EspStore *store = esp_edit_get_store (edit);
  g_autoptr (EspIdSet) known = roaring_bitmap_and (objects, esp_objects_get_all (store));
  g_autoptr (GArray) ids = esp_id_set_to_array (known);
  const GPtrArray *marks = esp_marks_get_all (store);

  for (guint i = 0; i < marks->len; i++)
    esp_edit_mark (edit, marks->pdata[i], known, FALSE);
  scrub_journal (store, known);

  for (guint i = 0; i < ids->len; i++)
    {
      if (for_good)
        note_identities (edit, g_array_index (ids, guint32, i));
      delete_rows (store, g_array_index (ids, guint32, i));
    }

  for (gint64 set = ESP_SET_UNSETTLED; set <= ESP_SET_ALL; set++)
    roaring_bitmap_andnot_inplace (esp_sets_change (store, set), known);
  esp_sets_leave_folders (store, known);
  esp_keys_renew (store);
  esp_segments_bury (store, known);
  esp_index_purge (store);
}
