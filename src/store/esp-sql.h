/* Running SQL on a store's connection. Private to src/store.
 *
 * @sql is a literal: it is prepared once for each connection, so one statement cannot be walked in
 * two places at once. Each letter of @types binds the next parameter:
 *   u guint32    i gint64    s text, or NULL    p a path, as bytes    b a pointer and a gsize
 *   o an EspIdSet */

#pragma once

#include "store/esp-store.h"

#include <sqlite3.h>

/* Returns NULL, which esp_sql_step() takes, once the work has failed. */
sqlite3_stmt *esp_sql_query (EspStore *store, const char *sql, const char *types, ...);
gboolean esp_sql_step (EspStore *self, sqlite3_stmt *statement);

/* Returns the id of the last row inserted. */
gint64 esp_sql_run (EspStore *store, const char *sql, const char *types, ...);

/* The first column of the first row, or 0. */
gint64 esp_sql_get_int (EspStore *store, const char *sql, const char *types, ...);

/* The first column of the first row as a set, or an empty one. Free it. */
EspIdSet *esp_sql_get_set (EspStore *store, const char *sql, const char *types, ...);

/* The first column of every row, as a set. Free it. */
EspIdSet *esp_sql_get_ids (EspStore *store, const char *sql, const char *types, ...);

/* The cached statement, reset. */
sqlite3_stmt *esp_store_prepare (EspStore *self, const char *sql);

void esp_sql_script (EspStore *self, const char *sql);

/* Text or a path; NULL for NULL. It lasts until the next step. */
static inline const char *
esp_sql_text (sqlite3_stmt *statement, int column)
{
  return (const char *) sqlite3_column_text (statement, column);
}

/* Never NULL. Free it. */
EspIdSet *esp_sql_set (EspStore *store, sqlite3_stmt *statement, int column);

/* Fails the work because stored bytes make no sense. @what is not translated. */
void esp_store_fail_damaged (EspStore *self, const char *what);

/* With EspDepends: the store's own writes keep this value right, so only others' drop it. */
#define ESP_DEPENDS_MAINTAINED (1 << 8)

/* Says, while writing, that these parts of the archive change. */
void esp_store_touch (EspStore *self, EspDepends parts);

/* Drops even the maintained values, after writing behind their backs. */
void esp_store_drop_kept (EspStore *self, EspDepends parts);

/* Takes the write lock and begins a snapshot. esp_store_end() rolls back what was not committed. */
void esp_store_begin_write (EspStore *self);
void esp_store_commit (EspStore *self);

/* Comes before the first file is opened. */
void esp_vfs_init (void);

/* Creates the tables in a new file, or checks the format of an old one. */
void esp_schema_prepare (EspStore *store);
