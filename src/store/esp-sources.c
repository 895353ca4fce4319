/* The tables of sources and directories. */

#include "store/esp-files.h"

#include "store/esp-sets.h"
#include "store/esp-sql.h"

#define FILES_OF_SOURCE \
  "SELECT id FROM file WHERE directory IN (SELECT id FROM directory WHERE source = ?)"

static void
source_free (gpointer source)
{
  g_free (((EspSourceRow *) source)->path);
  g_free (source);
}

GPtrArray *
esp_sources_list (EspStore *store)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func (source_free);
  sqlite3_stmt *row =
      esp_sql_query (store, "SELECT id, path, labels, added, finished FROM source ORDER BY id", "");

  while (esp_sql_step (store, row))
    {
      EspSourceRow source = { sqlite3_column_int64 (row, 0), g_strdup (esp_sql_text (row, 1)),
                              sqlite3_column_int (row, 2), sqlite3_column_int64 (row, 3),
                              sqlite3_column_int (row, 4) };

      g_ptr_array_add (sources, g_memdup2 (&source, sizeof source));
    }

  return sources;
}

gint64
esp_sources_add (EspStore *store, const char *path, gboolean labels)
{
  gint64 id;

  if (esp_sql_get_int (store, "SELECT id FROM source WHERE path = ?", "p", path) != 0)
    return 0;

  /* Marks name their source, so no number is used twice. */
  id = esp_sql_get_int (store,
                        "UPDATE state SET last_source = 1 + max (last_source,"
                        " (SELECT ifnull (max (origin), 0) FROM mark)) RETURNING last_source",
                        "");
  esp_sql_run (store, "INSERT INTO source VALUES (?, ?, ?, ?, 0)", "ipui", id, path, labels,
               g_get_real_time () * 1000);
  esp_store_touch (store, ESP_DEPENDS_ON_NOTES);

  return id;
}

void
esp_sources_finish (EspStore *store, gint64 source)
{
  esp_sql_run (store, "UPDATE source SET finished = 1 WHERE id = ?", "i", source);
  esp_store_touch (store, ESP_DEPENDS_ON_NOTES);
}

/* A source's files mostly have ids that follow one another, and one walk along the locations of
 * each such run is several times as quick as a look-up for each file. Takes the files. */
static EspIdSet *
find_in_files (EspStore *store, EspIdSet *taken)
{
  g_autoptr (EspIdSet) files = taken;
  g_autoptr (GArray) ids = esp_id_set_to_array (files);
  const guint32 *id = (gpointer) ids->data;
  EspIdSet *objects = esp_id_set_new ();

  for (guint first = 0, end = 0; first < ids->len; first = end)
    {
      sqlite3_stmt *row;

      while (end < ids->len && id[end] - id[first] == end - first)
        end++;
      row = esp_sql_query (store, "SELECT object FROM location WHERE file BETWEEN ? AND ?", "uu",
                           id[first], id[end - 1]);
      while (esp_sql_step (store, row))
        roaring_bitmap_add (objects, sqlite3_column_int64 (row, 0));
    }

  return objects;
}

EspIdSet *
esp_sources_get_objects (EspStore *store, gint64 source)
{
  return find_in_files (store, esp_sql_get_ids (store, FILES_OF_SOURCE, "i", source));
}

EspIdSet *
esp_sources_get_other_objects (EspStore *store, gint64 source)
{
  return find_in_files (store, esp_sql_get_ids (store,
                                                "SELECT id FROM file WHERE directory IN"
                                                " (SELECT id FROM directory WHERE source != ?)",
                                                "i", source));
}

guint
esp_sources_count_locations (EspStore *store, gint64 source)
{
  return esp_sql_get_int (
      store,
      "SELECT count (*) FROM location WHERE NOT stale AND file IN (" FILES_OF_SOURCE
      " AND NOT absent)",
      "i", source);
}

void
esp_sources_remove (EspStore *store, gint64 source)
{
  g_autoptr (EspIdSet) objects = esp_sources_get_objects (store, source);

  roaring_bitmap_or_inplace (esp_sets_change (store, ESP_SET_UNSETTLED), objects);
  esp_sql_run (store, "DELETE FROM location WHERE file IN (" FILES_OF_SOURCE ")", "i", source);
  esp_sql_run (store, "DELETE FROM file WHERE id IN (" FILES_OF_SOURCE ")", "i", source);
  esp_sql_run (store, "DELETE FROM directory WHERE source = ?", "i", source);
  esp_sql_run (store, "DELETE FROM source WHERE id = ?", "i", source);
  esp_store_touch (store, ESP_DEPENDS_ON_NOTES);
}

GPtrArray *
esp_sources_list_failures (EspStore *store, gint64 source)
{
  GPtrArray *failures = g_ptr_array_new_with_free_func (g_free);
  sqlite3_stmt *row =
      esp_sql_query (store,
                     "SELECT failure FROM file WHERE failure NOT NULL AND NOT absent"
                     " AND (SELECT source FROM directory WHERE id = directory) = ?",
                     "i", source);

  while (esp_sql_step (store, row))
    g_ptr_array_add (failures, g_strdup (esp_sql_text (row, 0)));

  return failures;
}

void
esp_directory_free (EspDirectory *directory)
{
  g_free (directory->path);
  g_free (directory);
}

GHashTable *
esp_directories_list (EspStore *store, gint64 source)
{
  GHashTable *directories =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) esp_directory_free);
  sqlite3_stmt *row = esp_sql_query (
      store, "SELECT id, CAST (path AS TEXT), mtime FROM directory WHERE source = ?", "i", source);

  while (esp_sql_step (store, row))
    {
      EspDirectory directory = { sqlite3_column_int64 (row, 0), source,
                                 g_strdup (esp_sql_text (row, 1)), sqlite3_column_int64 (row, 2) };

      g_hash_table_replace (directories, directory.path, g_memdup2 (&directory, sizeof directory));
    }

  return directories;
}

void
esp_directory_save (EspStore *store, EspDirectory *directory)
{
  directory->id =
      esp_sql_run (store, "REPLACE INTO directory VALUES (nullif (?, 0), ?, ?, ?)", "iipi",
                   directory->id, directory->source, directory->path, directory->mtime);
}

gboolean
esp_directory_lose (EspStore *store, const EspDirectory *directory, gboolean for_real)
{
  g_autoptr (EspIdSet) files = esp_sql_get_ids (
      store, "SELECT id FROM file WHERE directory = ? AND NOT absent", "i", directory->id);
  g_autoptr (GArray) ids = esp_id_set_to_array (files);
  gboolean empty = esp_sql_get_int (
      store, "SELECT NOT EXISTS (SELECT 1 FROM file WHERE directory = ?)", "i", directory->id);

  for (guint i = 0; for_real && i < ids->len; i++)
    esp_file_set_absent (store, g_array_index (ids, guint32, i), TRUE);
  if (for_real)
    esp_sql_run (store,
                 empty ? "DELETE FROM directory WHERE id = ?"
                       : "UPDATE directory SET mtime = 0 WHERE id = ?",
                 "i", directory->id);

  return empty || ids->len > 0 || directory->mtime != 0;
}
