#include "store/esp-sets.h"

#include "store/esp-sql.h"

typedef struct
{
  gint64 id;
  EspIdSet *objects;
  gboolean dirty;
} Set;

static const char sets_key;

static void
set_free (gpointer set)
{
  esp_id_set_free (((Set *) set)->objects);
  g_free (set);
}

static GHashTable *
get_loaded (EspStore *store)
{
  GHashTable *sets = esp_store_recall (store, &sets_key);

  if (sets == NULL)
    {
      sets = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, set_free);
      esp_store_keep (store, &sets_key, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_MAINTAINED, sets,
                      (GDestroyNotify) g_hash_table_unref);
    }

  return sets;
}

static Set *
get_set (EspStore *store, gint64 id)
{
  Set *set = g_hash_table_lookup (get_loaded (store), &id);

  if (set == NULL)
    {
      set = g_new0 (Set, 1);
      set->id = id;
      set->objects =
          esp_sql_get_set (store, "SELECT objects FROM object_set WHERE id = ?", "i", id);
      g_hash_table_insert (get_loaded (store), &set->id, set);
    }

  return set;
}

const EspIdSet *
esp_sets_get (EspStore *store, gint64 id)
{
  return get_set (store, id)->objects;
}

EspIdSet *
esp_sets_change (EspStore *store, gint64 id)
{
  Set *set = get_set (store, id);

  if (!set->dirty)
    esp_store_touch (store, ESP_DEPENDS_ON_OBJECTS);
  set->dirty = TRUE;

  return set->objects;
}

void
esp_sets_flush (EspStore *store)
{
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, get_loaded (store));
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      Set *set = value;

      if (set->dirty)
        esp_sql_run (store,
                     "INSERT INTO object_set VALUES (?1, NULL, ?2)"
                     " ON CONFLICT DO UPDATE SET objects = ?2",
                     "io", set->id, set->objects);
      set->dirty = FALSE;
    }
}

void
esp_sets_leave_folders (EspStore *store, const EspIdSet *objects)
{
  sqlite3_stmt *row = esp_sql_query (store, "SELECT id FROM object_set WHERE id > 0", "");

  while (esp_sql_step (store, row))
    if (roaring_bitmap_intersect (esp_sets_get (store, sqlite3_column_int64 (row, 0)), objects))
      roaring_bitmap_andnot_inplace (esp_sets_change (store, sqlite3_column_int64 (row, 0)),
                                     objects);
}
