#include "store/esp-objects.h"

#include "base/esp-hash.h"
#include "store/esp-column-private.h"
#include "store/esp-keys.h"
#include "store/esp-packing.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

/* Stepping over this many rows costs as much as looking one up. */
#define STEPS_A_SEEK 8

const EspIdSet *
esp_objects_get_all (EspStore *store)
{
  return esp_sets_get (store, ESP_SET_ALL);
}

const EspIdSet *
esp_objects_get_missing (EspStore *store)
{
  return esp_sets_get (store, ESP_SET_MISSING);
}

static gboolean
load_part (EspStore *store, const char *sql, guint32 id,
           gboolean (*unpack) (EspRecord *, const void *, gsize), EspRecord *record)
{
  sqlite3_stmt *row = esp_sql_query (store, sql, "u", id);
  const void *bytes;

  if (!esp_sql_step (store, row))
    return FALSE;

  bytes = sqlite3_column_blob (row, 0);
  if (unpack (record, bytes, sqlite3_column_bytes (row, 0)))
    return TRUE;
  esp_store_fail_damaged (store, "kept text");

  return FALSE;
}

EspRecord *
esp_objects_load_head (EspStore *store, guint32 id)
{
  g_autoptr (EspRecord) record = esp_record_new ();

  return load_part (store, "SELECT bytes FROM head WHERE id = ?", id, esp_unpack_head, record)
             ? g_steal_pointer (&record)
             : NULL;
}

EspRecord *
esp_objects_load (EspStore *store, guint32 id)
{
  g_autoptr (EspRecord) record = esp_objects_load_head (store, id);

  return record != NULL
                 && load_part (store, "SELECT bytes FROM body WHERE id = ?", id, esp_unpack_body,
                               record)
             ? g_steal_pointer (&record)
             : NULL;
}

GBytes *
esp_objects_load_copy (EspStore *store, guint32 id)
{
  sqlite3_stmt *row = esp_sql_query (store, "SELECT bytes FROM copy WHERE id = ?", "u", id);
  const void *bytes;
  GBytes *copy;

  if (!esp_sql_step (store, row))
    return NULL;

  bytes = sqlite3_column_blob (row, 0);
  copy = esp_expand (bytes, sqlite3_column_bytes (row, 0));
  if (copy == NULL)
    esp_store_fail_damaged (store, "kept copy");

  return copy;
}

EspIdSet *
esp_objects_find_copied (EspStore *store)
{
  return esp_sql_get_ids (store, "SELECT id FROM copy", "");
}

char *
esp_identity_to_string (const guint8 identity[ESP_IDENTITY_SIZE])
{
  char *text = g_malloc0 (2 * ESP_IDENTITY_SIZE + 1);

  for (gsize i = 0; i < ESP_IDENTITY_SIZE; i++)
    {
      text[2 * i] = "0123456789abcdef"[identity[i] / 16];
      text[2 * i + 1] = "0123456789abcdef"[identity[i] % 16];
    }

  return text;
}

gboolean
esp_identity_parse (const char *text, guint8 identity[ESP_IDENTITY_SIZE])
{
  for (gsize i = 0; i < ESP_IDENTITY_SIZE; i++, text += 2)
    {
      if (!g_ascii_isxdigit (text[0]) || !g_ascii_isxdigit (text[1]))
        return FALSE;
      identity[i] = g_ascii_xdigit_value (text[0]) * 16 + g_ascii_xdigit_value (text[1]);
    }

  return *text == '\0';
}

gint64
esp_identity_get_key (const guint8 identity[ESP_IDENTITY_SIZE])
{
  return (gint64) (esp_hash (identity, ESP_IDENTITY_SIZE) | G_GUINT64_CONSTANT (1) << 63);
}

gint64
esp_message_id_get_key (const char *message_id)
{
  return message_id != NULL && *message_id != '\0'
             ? (gint64) esp_hash (message_id, strlen (message_id))
             : 0;
}

guint32
esp_objects_find (EspStore *store, const guint8 identity[ESP_IDENTITY_SIZE])
{
  guint32 ids[ESP_KEYS_ALIKE_MAX];
  guint n_ids = esp_keys_find (store, ESP_COLUMN_IDENTITY, esp_identity_get_key (identity), ids);

  for (guint i = 0; i < n_ids; i++)
    if (esp_sql_get_int (store,
                         "SELECT substr (bytes, 1, length (?1)) = ?1 FROM head WHERE id = ?2", "bu",
                         identity, (gsize) ESP_IDENTITY_SIZE, ids[i]))
      return ids[i];

  return esp_sql_get_int (store, "SELECT object FROM alias WHERE identity = ?", "b", identity,
                          (gsize) ESP_IDENTITY_SIZE);
}

void
esp_objects_foreach_identity (EspStore *store, const EspIdSet *objects, EspIdentityFunc func,
                              gpointer data)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  sqlite3_stmt *row = NULL;
  gint64 at = 0;

  for (guint i = 0; i < ids->len && !esp_store_stopped (store); i++)
    {
      guint32 id = g_array_index (ids, guint32, i);

      if (row == NULL || id > at + STEPS_A_SEEK)
        row = esp_sql_query (store, "SELECT id, bytes FROM head WHERE id >= ?", "u", id);
      while (at < id)
        at = esp_sql_step (store, row) ? sqlite3_column_int64 (row, 0) : G_MAXUINT32;
      if (at == id && sqlite3_column_bytes (row, 1) >= ESP_IDENTITY_SIZE)
        func (sqlite3_column_blob (row, 1), id, data);
    }
}

EspIdSet *
esp_objects_find_message (EspStore *store, const char *message_id)
{
  gint64 key = esp_message_id_get_key (message_id);
  guint32 ids[ESP_KEYS_ALIKE_MAX];
  guint n_ids = esp_keys_find (store, ESP_COLUMN_MESSAGE, key, ids);

  return n_ids < ESP_KEYS_ALIKE_MAX
             ? esp_id_set_new_from_array (ids, n_ids)
             : esp_column_select (esp_store_get_column (store, ESP_COLUMN_MESSAGE), key, key);
}

EspIdSet *
esp_objects_get_threads (EspStore *store, const EspIdSet *objects)
{
  EspColumn *column = esp_store_get_column (store, ESP_COLUMN_THREAD);
  g_autoptr (EspIdSet) known = roaring_bitmap_and (objects, esp_objects_get_all (store));
  g_autoptr (GArray) ids = esp_id_set_to_array (known);
  g_autoptr (EspIdSet) threads = esp_id_set_new ();

  for (guint i = 0; i < ids->len; i++)
    roaring_bitmap_add (threads, esp_column_get (column, g_array_index (ids, guint32, i)));

  return esp_column_select_among (column, threads);
}

EspIdSet *
esp_objects_find_in_folders (EspStore *store,
                             gboolean (*accept) (const char *name, gconstpointer data),
                             gconstpointer data)
{
  sqlite3_stmt *row = esp_sql_query (store, "SELECT id, folder FROM object_set WHERE id > 0", "");
  EspIdSet *objects = esp_id_set_new ();

  while (esp_sql_step (store, row))
    if (esp_sql_text (row, 1) != NULL && accept (esp_sql_text (row, 1), data))
      roaring_bitmap_or_inplace (objects, esp_sets_get (store, sqlite3_column_int64 (row, 0)));

  return objects;
}
