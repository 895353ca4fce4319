/* The tables, and the format version. docs/architecture.md says what each part is for. */

#include "config.h"

#include "store/esp-lock.h"
#include "store/esp-sql.h"

#include <glib/gi18n-lib.h>

#define APPLICATION_ID 1165193324 /* "Espl" */
#define FORMAT_VERSION 1

static const char tables[] =
    /* Precious. */
    "CREATE TABLE mark (id INTEGER PRIMARY KEY, kind, keyword, origin, objects);"
    "CREATE UNIQUE INDEX mark_name ON mark (kind, keyword, origin);"
    "CREATE TABLE note (kind, name, value, PRIMARY KEY (kind, name)) WITHOUT ROWID;"
    "CREATE TABLE step (id INTEGER PRIMARY KEY, label, undone);"
    "CREATE TABLE mark_change (step, kind, keyword, origin, added, removed);"
    "CREATE INDEX mark_change_step ON mark_change (step);"
    "CREATE TABLE note_change (step, kind, name, before, after,"
    "  PRIMARY KEY (step, kind, name)) WITHOUT ROWID;"
    "CREATE TABLE source (id INTEGER PRIMARY KEY, path UNIQUE, labels, added, finished);"
    /* Kept. */
    "CREATE TABLE state (objects, marks, notes, last_object, last_source, last_step);"
    "INSERT INTO state VALUES (1, 1, 1, 0, 0, 0);"
    "CREATE TABLE head (id INTEGER PRIMARY KEY, bytes);"
    "CREATE TABLE body (id INTEGER PRIMARY KEY, bytes);"
    "CREATE TABLE copy (id INTEGER PRIMARY KEY, bytes);"
    "CREATE TABLE alias (identity PRIMARY KEY, object) WITHOUT ROWID;"
    "CREATE INDEX alias_object ON alias (object);"
    "CREATE TABLE directory (id INTEGER PRIMARY KEY, source, path, mtime);"
    "CREATE INDEX directory_source ON directory (source);"
    "CREATE TABLE file (id INTEGER PRIMARY KEY, directory INTEGER, name, folder, format, size,"
    "  mtime, first_size, resume, tail, absent, failure);"
    "CREATE INDEX file_directory ON file (directory);"
    "CREATE INDEX file_failed ON file (directory) WHERE failure NOT NULL;"
    "CREATE TABLE location (file INTEGER, offset, object INTEGER, stale,"
    "  PRIMARY KEY (file, offset, object)) WITHOUT ROWID;"
    "CREATE INDEX location_object ON location (object);"
    /* Derived. */
    "CREATE TABLE object_set (id INTEGER PRIMARY KEY, folder, objects);"
    "CREATE INDEX object_set_folder ON object_set (folder);"
    "CREATE TABLE cell (id INTEGER PRIMARY KEY, low, high, bytes);"
    "CREATE INDEX cell_bounds ON cell (id, low, high);"
    "CREATE TABLE segment (id INTEGER PRIMARY KEY, size, members, dead);"
    "CREATE TABLE block (id INTEGER PRIMARY KEY, segment, first, bytes);"
    "CREATE INDEX block_first ON block (segment, first);"
    "CREATE TABLE posting (id INTEGER PRIMARY KEY, bytes);"
    "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID) ";"
                                                            "PRAGMA user_version = " G_STRINGIFY (
                                                                FORMAT_VERSION) ";";

static gboolean
is_blank (EspStore *store)
{
  return esp_sql_get_int (store, "SELECT count (*) FROM sqlite_schema", "") == 0;
}

static void
create_tables (EspStore *store)
{
  GError *error = NULL;
  g_autoptr (EspLock) turn =
      esp_lock_take (esp_store_get_path (store), ESP_LOCK_QUEUE, NULL, &error);

  if (turn == NULL)
    esp_store_fail (store, error);
  if (!is_blank (store))
    return;

  /* A page holds a whole chunk of a column. Nothing is at stake yet, so nothing is synced. */
  esp_sql_script (store, "PRAGMA page_size = 8192; PRAGMA synchronous = OFF;"
                         "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
  esp_sql_script (store, tables);
  esp_sql_script (store, "COMMIT; PRAGMA synchronous = FULL");
}

void
esp_schema_prepare (EspStore *store)
{
  g_autofree char *name = NULL;
  gint64 application = esp_sql_get_int (store, "PRAGMA application_id", "");
  gint64 version;

  if (application == 0)
    {
      if (is_blank (store) && !esp_store_has_failed (store))
        create_tables (store);
      application = esp_sql_get_int (store, "PRAGMA application_id", "");
    }

  version = esp_sql_get_int (store, "PRAGMA user_version", "");
  name = g_filename_display_name (esp_store_get_path (store));

  if (application != APPLICATION_ID)
    esp_store_fail (store, g_error_new (ESP_ERROR, ESP_ERROR_FAILED,
                                        _ ("%s is a database of another program"), name));
  else if (version > FORMAT_VERSION)
    esp_store_fail (
        store,
        g_error_new (
            ESP_ERROR, ESP_ERROR_TOO_NEW,
            _ ("%s was written by a newer Espalier (format %d; this one reads up to %d), and is left untouched"),
            name, (int) version, FORMAT_VERSION));
}
