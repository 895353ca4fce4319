/* The tables of files and locations. */

#include "store/esp-files.h"

#include "base/esp-hash.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

char *
esp_file_hide_name (const char *name)
{
  return *name != '\0'
             ? g_strdup_printf ("/%" G_GINT64_MODIFIER "x", esp_hash (name, strlen (name)))
             : g_strdup ("");
}

void
esp_files_foreach (EspStore *store, gint64 directory,
                   void (*func) (const EspFile *file, gpointer data), gpointer data)
{
  sqlite3_stmt *row =
      esp_sql_query (store,
                     "SELECT id, CAST (name AS TEXT), folder, format, size, mtime, first_size,"
                     " resume, tail, absent, failure FROM file WHERE directory = ?",
                     "i", directory);

  while (esp_sql_step (store, row))
    func (
        &(EspFile){
            .id = sqlite3_column_int64 (row, 0),
            .directory = directory,
            .name = (char *) esp_sql_text (row, 1),
            .folder = sqlite3_column_int64 (row, 2),
            .format = sqlite3_column_int (row, 3),
            .size = sqlite3_column_int64 (row, 4),
            .mtime = sqlite3_column_int64 (row, 5),
            .first_size = sqlite3_column_int64 (row, 6),
            .resume = sqlite3_column_int64 (row, 7),
            .tail = sqlite3_column_int64 (row, 8),
            .absent = sqlite3_column_int (row, 9),
            .failure = (char *) esp_sql_text (row, 10),
        },
        data);
}

EspFile *
esp_file_copy (const EspFile *file)
{
  EspFile *copy = g_memdup2 (file, sizeof *file);

  copy->name = g_strdup (file->name);
  copy->failure = g_strdup (file->failure);

  return copy;
}

void
esp_file_free (EspFile *file)
{
  g_free (file->name);
  g_free (file->failure);
  g_free (file);
}

void
esp_file_save (EspStore *store, EspFile *file)
{
  file->id = esp_sql_run (
      store, "REPLACE INTO file VALUES (nullif (?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      "iipiuiiiiius", file->id, file->directory, file->name, file->folder, file->format, file->size,
      file->mtime, file->first_size, file->resume, file->tail, file->absent, file->failure);
  if (file->failure != NULL)
    esp_store_touch (store, ESP_DEPENDS_ON_NOTES);
}

static void
unsettle (EspStore *store, gint64 file, gint64 offset)
{
  g_autoptr (EspIdSet) objects = esp_sql_get_ids (
      store, "SELECT object FROM location WHERE file = ? AND offset >= ?", "ii", file, offset);

  if (!roaring_bitmap_is_empty (objects))
    roaring_bitmap_or_inplace (esp_sets_change (store, ESP_SET_UNSETTLED), objects);
}

static void
drop_if_vacant (EspStore *store, gint64 file)
{
  esp_sql_run (store,
               "DELETE FROM file WHERE id = ?1 AND absent"
               " AND NOT EXISTS (SELECT 1 FROM location WHERE file = ?1)",
               "i", file);
}

void
esp_file_set_absent (EspStore *store, gint64 file, gboolean absent)
{
  esp_sql_run (store, "UPDATE file SET absent = ? WHERE id = ?", "ui", absent, file);
  unsettle (store, file, 0);
  drop_if_vacant (store, file);
}

void
esp_file_doubt (EspStore *store, gint64 file, gint64 offset)
{
  esp_sql_run (store, "UPDATE location SET stale = 1 WHERE file = ? AND offset >= ?", "ii", file,
               offset);
  unsettle (store, file, offset);
}

guint32
esp_file_get_sole_occupant (EspStore *store, gint64 file, gint64 offset)
{
  return esp_sql_get_int (
      store,
      "SELECT object FROM location AS here WHERE file = ?1 AND offset = ?2 AND stale"
      " AND NOT EXISTS (SELECT 1 FROM location JOIN file ON file.id = location.file"
      "  WHERE object = here.object AND NOT stale AND NOT absent)"
      " ORDER BY object DESC",
      "ii", file, offset);
}

EspPlaced
esp_file_place (EspStore *store, const EspFile *file, gint64 offset, guint32 object)
{
  gboolean missing = roaring_bitmap_contains (esp_sets_get (store, ESP_SET_MISSING), object);
  gboolean moved =
      missing || roaring_bitmap_contains (esp_sets_get (store, ESP_SET_UNSETTLED), object);
  gboolean again = moved
                   && esp_sql_get_int (
                       store, "SELECT 1 FROM location WHERE file = ? AND offset = ? AND object = ?",
                       "iiu", file->id, offset, object);

  esp_sql_run (store, "REPLACE INTO location VALUES (?, ?, ?, 0)", "iiu", file->id, offset, object);
  roaring_bitmap_add (esp_sets_change (store, file->folder), object);
  if (missing)
    roaring_bitmap_add (esp_sets_change (store, ESP_SET_UNSETTLED), object);

  return again ? ESP_PLACED_AGAIN : moved ? ESP_PLACED_MOVED : ESP_PLACED_ALSO;
}

gint64
esp_folders_obtain (EspStore *store, const char *name)
{
  gint64 id = esp_sql_get_int (store, "SELECT id FROM object_set WHERE folder = ?", "s", name);

  return id != 0 ? id
                 : esp_sql_run (
                     store,
                     "INSERT INTO object_set SELECT max (ifnull (max (id), 0), 0) + 1, ?, NULL"
                     " FROM object_set",
                     "s", name);
}

typedef struct
{
  gint64 file, folder;
  gboolean present;
} Place;

/* A place that an object has left is remembered only while it has no other. The file there must be
 * read afresh if it comes back, since the store no longer knows all that it holds. */
static void
leave_place (EspStore *store, guint32 object, gint64 file)
{
  esp_sql_run (store,
               "DELETE FROM location WHERE object = ? AND file = ?2"
               " AND (stale OR (SELECT absent FROM file WHERE id = ?2))",
               "ui", object, file);
  esp_sql_run (store, "UPDATE file SET mtime = 0, resume = 0 WHERE id = ? AND absent", "i", file);
  drop_if_vacant (store, file);
}

/* Returns whether the object lies anywhere. */
static gboolean
settle (EspStore *store, guint32 object, GArray *places)
{
  sqlite3_stmt *row =
      esp_sql_query (store,
                     "SELECT file.id, folder, NOT stale AND NOT absent FROM location"
                     " JOIN file ON file.id = location.file WHERE object = ?",
                     "u", object);
  gboolean present = FALSE;

  g_array_set_size (places, 0);
  while (esp_sql_step (store, row))
    {
      Place place = { sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1),
                      sqlite3_column_int (row, 2) };

      g_array_append_val (places, place);
      present |= place.present;
    }

  for (guint i = 0; i < places->len; i++)
    {
      const Place *place = &g_array_index (places, Place, i);

      if (place->present || !present)
        roaring_bitmap_add (esp_sets_change (store, place->folder), object);
      else
        leave_place (store, object, place->file);
    }

  return present;
}

guint
esp_files_settle (EspStore *store)
{
  const EspIdSet *unsettled = esp_sets_get (store, ESP_SET_UNSETTLED);
  g_autoptr (GArray) ids = esp_id_set_to_array (unsettled);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (Place));
  guint gone = 0;

  if (ids->len == 0)
    return 0;

  esp_sets_leave_folders (store, unsettled);
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 object = g_array_index (ids, guint32, i);

      if (settle (store, object, places))
        roaring_bitmap_remove (esp_sets_change (store, ESP_SET_MISSING), object);
      else
        gone += roaring_bitmap_add_checked (esp_sets_change (store, ESP_SET_MISSING), object);
    }
  roaring_bitmap_clear (esp_sets_change (store, ESP_SET_UNSETTLED));

  return gone;
}

gboolean
esp_files_are_settled (EspStore *store)
{
  return roaring_bitmap_is_empty (esp_sets_get (store, ESP_SET_UNSETTLED));
}

static void
location_free (gpointer location)
{
  g_free (((EspLocation *) location)->path);
  g_free (location);
}

static gboolean
location_equal (gconstpointer one, gconstpointer other)
{
  const EspLocation *left = one;
  const EspLocation *right = other;

  return left->offset == right->offset && g_str_equal (left->path, right->path);
}

GPtrArray *
esp_files_locate (EspStore *store, guint32 object)
{
  GPtrArray *locations = g_ptr_array_new_with_free_func (location_free);
  sqlite3_stmt *row = esp_sql_query (
      store,
      "SELECT source.path, CAST (directory.path AS TEXT), CAST (name AS TEXT), offset,"
      " NOT stale AND NOT absent FROM location JOIN file ON file.id = location.file"
      " JOIN directory ON directory.id = file.directory JOIN source ON source.id = directory.source"
      " WHERE object = ? ORDER BY 5 DESC, file.id",
      "u", object);

  while (esp_sql_step (store, row))
    {
      EspLocation location = { g_build_filename (esp_sql_text (row, 0), esp_sql_text (row, 1),
                                                 esp_sql_text (row, 2), NULL),
                               sqlite3_column_int64 (row, 3), sqlite3_column_int (row, 4) };

      /* One source may lie inside another. */
      if (g_ptr_array_find_with_equal_func (locations, &location, location_equal, NULL))
        g_free (location.path);
      else
        g_ptr_array_add (locations, g_memdup2 (&location, sizeof location));
    }

  return locations;
}
