#include "store/esp-sql.h"

#include <string.h>

static void
bind_set (sqlite3_stmt *statement, int index, EspIdSet *set)
{
  gsize length;
  gpointer bytes = g_bytes_unref_to_data (esp_id_set_to_bytes (set), &length);

  sqlite3_bind_blob64 (statement, index, bytes, length, g_free);
}

/* Text is copied, since a query may outlive it; bytes are only ever written, at once. */
static sqlite3_stmt *
prepare_bound (EspStore *store, const char *sql, const char *types, va_list *values)
{
  sqlite3_stmt *statement = esp_store_prepare (store, sql);

  for (int i = 0; statement != NULL && types[i] != '\0'; i++)
    {
      const char *bytes;

      switch (types[i])
        {
        case 'u':
          sqlite3_bind_int64 (statement, i + 1, va_arg (*values, guint32));
          break;
        case 'i':
          sqlite3_bind_int64 (statement, i + 1, va_arg (*values, gint64));
          break;
        case 's':
          sqlite3_bind_text (statement, i + 1, va_arg (*values, char *), -1, SQLITE_TRANSIENT);
          break;
        case 'p':
          bytes = va_arg (*values, char *);
          sqlite3_bind_blob64 (statement, i + 1, bytes, strlen (bytes), SQLITE_TRANSIENT);
          break;
        case 'b':
          bytes = va_arg (*values, void *);
          sqlite3_bind_blob64 (statement, i + 1, bytes != NULL ? bytes : "",
                               va_arg (*values, gsize), SQLITE_STATIC);
          break;
        default:
          bind_set (statement, i + 1, va_arg (*values, EspIdSet *));
        }
    }

  return statement;
}

#define PREPARE_BOUND(statement)                              \
  G_STMT_START                                                \
  {                                                           \
    va_list values;                                           \
    va_start (values, types);                                 \
    (statement) = prepare_bound (store, sql, types, &values); \
    va_end (values);                                          \
  }                                                           \
  G_STMT_END

sqlite3_stmt *
esp_sql_query (EspStore *store, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement;

  PREPARE_BOUND (statement);

  return statement;
}

gint64
esp_sql_run (EspStore *store, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement;

  PREPARE_BOUND (statement);
  esp_sql_step (store, statement);

  return statement != NULL ? sqlite3_last_insert_rowid (sqlite3_db_handle (statement)) : 0;
}

gint64
esp_sql_get_int (EspStore *store, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement;
  gint64 value;

  PREPARE_BOUND (statement);
  value = esp_sql_step (store, statement) ? sqlite3_column_int64 (statement, 0) : 0;
  sqlite3_reset (statement);

  return value;
}

EspIdSet *
esp_sql_get_set (EspStore *store, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement;
  EspIdSet *set;

  PREPARE_BOUND (statement);
  set = esp_sql_step (store, statement) ? esp_sql_set (store, statement, 0) : esp_id_set_new ();
  sqlite3_reset (statement);

  return set;
}

EspIdSet *
esp_sql_set (EspStore *store, sqlite3_stmt *statement, int column)
{
  const void *bytes = sqlite3_column_blob (statement, column);
  int length = sqlite3_column_bytes (statement, column);
  EspIdSet *set = esp_id_set_new_from_bytes (bytes, length);

  if (set == NULL && length > 0)
    esp_store_fail_damaged (store, "a set of objects");

  return set != NULL ? set : esp_id_set_new ();
}

EspIdSet *
esp_sql_get_ids (EspStore *store, const char *sql, const char *types, ...)
{
  EspIdSet *ids = esp_id_set_new ();
  sqlite3_stmt *statement;

  PREPARE_BOUND (statement);
  while (esp_sql_step (store, statement))
    roaring_bitmap_add (ids, sqlite3_column_int64 (statement, 0));

  return ids;
}
