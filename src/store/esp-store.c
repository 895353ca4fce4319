#include "config.h"

#include "store/esp-lock.h"
#include "store/esp-sql.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

/* A writer waits this long for another, which a repair of a million objects must fit in. */
#define PATIENCE_MILLISECONDS (15 * 60 * 1000)

/* In KiB. Fresh memory costs more than reading a page again from the system's cache, so readers
 * keep little; a writer needs room for the pages that it changes. */
#define READING_CACHE "PRAGMA cache_size = -384;"
#define WRITING_CACHE "PRAGMA cache_size = -4096;"

typedef struct
{
  guint depends;
  gpointer value;
  GDestroyNotify destroy;
} Kept;

struct _EspStore
{
  char *path;
  sqlite3 *db;
  GHashTable *statements;
  GHashTable *kept;
  GPtrArray *dropped; /* Of Kept: callers may hold them until the snapshot ends. */
  EspStamp stamp;
  EspDepends touched; /* By writes not yet committed. */
  GCancellable *cancellable;
  GError *error;
};

static void
kept_free (gpointer data)
{
  Kept *kept = data;

  kept->destroy (kept->value);
  g_free (kept);
}

static void
drop_kept (EspStore *self, guint changed, guint spared)
{
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, self->kept);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      Kept *kept = value;

      if ((kept->depends & changed) != 0 && (kept->depends & spared) == 0)
        {
          g_ptr_array_add (self->dropped, kept);
          g_hash_table_iter_steal (&iter);
        }
    }
}

void
esp_store_keep (EspStore *self, gconstpointer key, EspDepends depends, gpointer value,
                GDestroyNotify destroy)
{
  Kept kept = { depends, value, destroy };

  g_hash_table_insert (self->kept, (gpointer) key, g_memdup2 (&kept, sizeof kept));
}

gpointer
esp_store_recall (EspStore *self, gconstpointer key)
{
  Kept *kept = g_hash_table_lookup (self->kept, key);

  return kept != NULL ? kept->value : NULL;
}

void
esp_store_fail (EspStore *self, GError *error)
{
  if (self->error == NULL)
    self->error = error;
  else
    g_error_free (error);
}

void
esp_store_fail_damaged (EspStore *self, const char *what)
{
  g_autofree char *name = g_filename_display_name (self->path);

  esp_store_fail (self, g_error_new (ESP_ERROR, ESP_ERROR_DAMAGED,
                                     _ ("%s: the archive is damaged (%s)"), name, what));
}

static void
fail_from_sqlite (EspStore *self)
{
  int code = sqlite3_errcode (self->db);
  int cause = sqlite3_system_errno (self->db);
  g_autofree char *name = g_filename_display_name (self->path);
  const char *message = sqlite3_errmsg (self->db);

  if (code == SQLITE_FULL)
    message = g_strerror (ENOSPC);
  else if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0)
    message = g_strerror (cause);

  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    esp_store_fail_damaged (self, message);
  else
    esp_store_fail (self, g_error_new (ESP_ERROR, ESP_ERROR_FAILED, "%s: %s", name, message));
}

gboolean
esp_store_is_database (const char *path)
{
  static const char magic[] = "SQLite format 3";
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);

  return file != NULL && g_mapped_file_get_length (file) >= sizeof magic
         && memcmp (g_mapped_file_get_contents (file), magic, sizeof magic) == 0;
}

gboolean
esp_store_stopped (EspStore *self)
{
  return self->error != NULL || esp_cancelled (self->cancellable, NULL);
}

gboolean
esp_store_has_failed (const EspStore *self)
{
  return self->error != NULL;
}

gboolean
esp_store_check (EspStore *self, GError **error)
{
  if (self->error == NULL)
    return !esp_cancelled (self->cancellable, error);

  g_propagate_error (error, g_error_copy (self->error));

  return FALSE;
}

sqlite3_stmt *
esp_store_prepare (EspStore *self, const char *sql)
{
  sqlite3_stmt *statement = g_hash_table_lookup (self->statements, sql);

  if (self->error != NULL)
    return NULL;

  if (statement != NULL)
    sqlite3_reset (statement);
  else if (sqlite3_prepare_v2 (self->db, sql, -1, &statement, NULL) == SQLITE_OK)
    g_hash_table_insert (self->statements, (gpointer) sql, statement);
  else
    fail_from_sqlite (self);

  return statement;
}

gboolean
esp_sql_step (EspStore *self, sqlite3_stmt *statement)
{
  int result = statement != NULL && self->error == NULL ? sqlite3_step (statement) : SQLITE_DONE;

  if (result != SQLITE_ROW && result != SQLITE_DONE)
    fail_from_sqlite (self);

  return result == SQLITE_ROW;
}

void
esp_sql_script (EspStore *self, const char *sql)
{
  if (self->error == NULL && sqlite3_exec (self->db, sql, NULL, NULL, NULL) != SQLITE_OK)
    fail_from_sqlite (self);
}

static void
reset_statements (EspStore *self)
{
  for (sqlite3_stmt *statement = sqlite3_next_stmt (self->db, NULL); statement != NULL;
       statement = sqlite3_next_stmt (self->db, statement))
    if (sqlite3_stmt_busy (statement))
      sqlite3_reset (statement);
}

static void
read_stamp (EspStore *self)
{
  sqlite3_stmt *row = esp_sql_query (self, "SELECT objects, marks, notes FROM state", "");
  EspStamp last = self->stamp;

  if (esp_sql_step (self, row))
    self->stamp = (EspStamp){ sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1),
                              sqlite3_column_int64 (row, 2) };
  else
    esp_store_fail_damaged (self, "state");

  drop_kept (self,
             (last.objects != self->stamp.objects ? ESP_DEPENDS_ON_OBJECTS : 0)
                 | (last.marks != self->stamp.marks ? ESP_DEPENDS_ON_MARKS : 0)
                 | (last.notes != self->stamp.notes ? ESP_DEPENDS_ON_NOTES : 0),
             0);
  g_ptr_array_set_size (self->dropped, 0);
}

void
esp_store_begin (EspStore *self, GCancellable *cancellable)
{
  self->cancellable = cancellable;
  esp_sql_run (self, "BEGIN", "");
  read_stamp (self);
}

void
esp_store_begin_write (EspStore *self)
{
  GError *error = NULL;
  g_autoptr (EspLock) place = esp_lock_take (self->path, ESP_LOCK_QUEUE, NULL, &error);

  if (place == NULL)
    esp_store_fail (self, error);

  /* Freed pages are wiped, so that what is forgotten leaves no trace in the file. */
  esp_sql_script (self, WRITING_CACHE "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                                      "PRAGMA journal_size_limit = 33554432; BEGIN IMMEDIATE");
  read_stamp (self);
}

void
esp_store_touch (EspStore *self, EspDepends parts)
{
  self->touched |= parts;
  drop_kept (self, parts, ESP_DEPENDS_MAINTAINED);
}

void
esp_store_drop_kept (EspStore *self, EspDepends parts)
{
  drop_kept (self, parts, 0);
}

void
esp_store_commit (EspStore *self)
{
  EspStamp next = { self->stamp.objects + ((self->touched & ESP_DEPENDS_ON_OBJECTS) != 0),
                    self->stamp.marks + ((self->touched & ESP_DEPENDS_ON_MARKS) != 0),
                    self->stamp.notes + ((self->touched & ESP_DEPENDS_ON_NOTES) != 0) };

  if (self->touched != 0)
    esp_sql_run (self, "UPDATE state SET objects = ?, marks = ?, notes = ?", "iii", next.objects,
                 next.marks, next.notes);
  reset_statements (self);
  esp_sql_run (self, "COMMIT", "");

  if (self->error == NULL)
    {
      self->stamp = next;
      self->touched = 0;
    }
}

void
esp_store_empty_log (EspStore *self)
{
  /* The pragma would report a reader that outlasts the wait in a row, and not as an error. */
  if (self->error == NULL
      && sqlite3_wal_checkpoint_v2 (self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL)
             != SQLITE_OK)
    fail_from_sqlite (self);
}

void
esp_store_end (EspStore *self)
{
  reset_statements (self);
  if (!sqlite3_get_autocommit (self->db))
    sqlite3_exec (self->db, "ROLLBACK", NULL, NULL, NULL);

  /* After a failure anything kept may be half made. Cancelling stops no read, so it spoils only
   * what the layers above the store were making. */
  if (self->error != NULL)
    g_hash_table_remove_all (self->kept);
  else if (esp_cancelled (self->cancellable, NULL))
    drop_kept (self, G_MAXUINT, ESP_DEPENDS_MAINTAINED);
  drop_kept (self, self->touched, 0);

  g_ptr_array_set_size (self->dropped, 0);
  g_clear_error (&self->error);
  self->cancellable = NULL;
  self->touched = 0;
}

GCancellable *
esp_store_get_cancellable (const EspStore *self)
{
  return self->cancellable;
}

EspStamp
esp_store_get_stamp (EspStore *self)
{
  return self->stamp;
}

const char *
esp_store_get_path (const EspStore *self)
{
  return self->path;
}

/* SQLite would make the file readable by all, and gives its side files the same mode. */
static gboolean
create_private (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return esp_error_from_errno (error, folder);

  fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

  return (fd >= 0 && close (fd) == 0) || errno == EEXIST || esp_error_from_errno (error, path);
}

static void
finalize_statement (gpointer statement)
{
  sqlite3_finalize (statement);
}

EspStore *
esp_store_new (const char *path, gboolean create)
{
  EspStore *self = g_new0 (EspStore, 1);

  self->path = g_canonicalize_filename (path, NULL);
  self->statements = g_hash_table_new_full (NULL, NULL, NULL, finalize_statement);
  self->kept = g_hash_table_new_full (NULL, NULL, NULL, kept_free);
  self->dropped = g_ptr_array_new_with_free_func (kept_free);

  esp_vfs_init ();
  if (create)
    create_private (self->path, &self->error);
  if (sqlite3_open_v2 (self->path, &self->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL)
      != SQLITE_OK)
    fail_from_sqlite (self);

  sqlite3_busy_timeout (self->db, PATIENCE_MILLISECONDS);
  esp_schema_prepare (self);
  esp_sql_script (self, READING_CACHE);

  return self;
}

void
esp_store_free (EspStore *self)
{
  g_ptr_array_unref (self->dropped);
  g_hash_table_unref (self->kept);
  g_hash_table_unref (self->statements);
  sqlite3_close (self->db);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}
