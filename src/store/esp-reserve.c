#include "store/esp-reserve.h"

#include "base/esp-hash.h"
#include "store/esp-intake.h"
#include "store/esp-objects.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

/* The reserve is an archive too, with only heads, bodies and copies, so it has the same format. */

static void
copy_row (EspStore *from, EspStore *to, const char *select, const char *insert, guint32 id)
{
  sqlite3_stmt *row = esp_sql_query (from, select, "u", id);
  const void *bytes;

  if (!esp_sql_step (from, row))
    return;
  bytes = sqlite3_column_blob (row, 0);
  esp_sql_run (to, insert, "ub", id, bytes, (gsize) sqlite3_column_bytes (row, 0));
}

static void
hold (EspStore *store, EspStore *reserve, guint32 id, gboolean wanted)
{
  esp_sql_run (reserve, "DELETE FROM head WHERE id = ?", "u", id);
  esp_sql_run (reserve, "DELETE FROM body WHERE id = ?", "u", id);
  esp_sql_run (reserve, "DELETE FROM copy WHERE id = ?", "u", id);
  if (!wanted)
    return;

  copy_row (store, reserve, "SELECT bytes FROM head WHERE id = ?", "INSERT INTO head VALUES (?, ?)",
            id);
  copy_row (store, reserve, "SELECT bytes FROM body WHERE id = ?", "INSERT INTO body VALUES (?, ?)",
            id);
  copy_row (store, reserve, "SELECT bytes FROM copy WHERE id = ?", "INSERT INTO copy VALUES (?, ?)",
            id);
}

static void
pass_on_failure (EspStore *from, EspStore *to)
{
  GError *error = NULL;

  if (!esp_store_check (from, &error))
    esp_store_fail (to, error);
}

static guint64
digest (EspIdSet *set, guint64 seed)
{
  g_autoptr (GBytes) bytes = esp_id_set_to_bytes (set);

  return XXH3_64bits_withSeed (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), seed);
}

void
esp_reserve_update (EspStore *store, const char *path, guint64 *held)
{
  g_autoptr (EspIdSet) copied = esp_objects_find_copied (store);
  g_autoptr (EspIdSet) wanted = roaring_bitmap_or (copied, esp_objects_get_missing (store));
  g_autoptr (EspIdSet) changed = NULL;
  g_autoptr (EspIdSet) held_copies = NULL;
  g_autoptr (EspStore) reserve = NULL;
  g_autoptr (GArray) ids = NULL;
  guint64 to_hold = digest (wanted, digest (copied, 0));

  if (esp_store_stopped (store)
      || (g_file_test (path, G_FILE_TEST_EXISTS) ? *held == to_hold
                                                 : roaring_bitmap_is_empty (wanted)))
    return;

  *held = to_hold;
  reserve = esp_store_new (path, TRUE);
  esp_store_begin_write (reserve);
  changed = esp_sql_get_ids (reserve, "SELECT id FROM head", "");
  held_copies = esp_objects_find_copied (reserve);
  roaring_bitmap_xor_inplace (changed, wanted);
  roaring_bitmap_xor_inplace (held_copies, copied);
  roaring_bitmap_or_inplace (changed, held_copies);
  ids = esp_id_set_to_array (changed);

  for (guint i = 0; i < ids->len; i++)
    hold (store, reserve, g_array_index (ids, guint32, i),
          roaring_bitmap_contains (wanted, g_array_index (ids, guint32, i)));

  pass_on_failure (store, reserve);
  esp_store_commit (reserve);
  pass_on_failure (reserve, store);
  esp_store_end (reserve);
}

static void
restore_object (EspStore *reserve, guint32 old_id, EspIntake *intake, EspStore *store)
{
  g_autoptr (EspRecord) record = esp_objects_load (reserve, old_id);
  g_autoptr (EspPrepared) prepared = record != NULL ? esp_prepared_new (record) : NULL;
  g_autoptr (GBytes) copy = esp_objects_load_copy (reserve, old_id);
  guint32 id;

  if (prepared == NULL)
    return;

  id = esp_intake_add (intake, prepared);
  roaring_bitmap_add (esp_sets_change (store, ESP_SET_MISSING), id);
  if (copy != NULL)
    esp_objects_keep_copy (store, id, copy);
  if (esp_intake_is_full (intake))
    esp_intake_flush (intake, TRUE);
}

void
esp_reserve_restore (EspEdit *edit, const char *path)
{
  EspStore *store = esp_edit_get_store (edit);
  g_autoptr (EspIntake) intake = esp_intake_new (store);
  g_autoptr (EspStore) reserve = esp_store_new (path, FALSE);
  g_autoptr (EspIdSet) held = esp_sql_get_ids (reserve, "SELECT id FROM head", "");
  g_autoptr (GArray) ids = esp_id_set_to_array (held);

  /* Whatever can be read is better than nothing, so the reserve's own faults are passed over. */
  for (guint i = 0; i < ids->len; i++)
    {
      restore_object (reserve, g_array_index (ids, guint32, i), intake, store);
      if (esp_store_has_failed (reserve))
        esp_store_end (reserve);
    }
  esp_intake_flush (intake, FALSE);
}
