#include "store/esp-intake.h"

#include "store/esp-column-private.h"
#include "store/esp-index-private.h"
#include "store/esp-keys.h"
#include "store/esp-objects.h"
#include "store/esp-packing.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

/* Segments merged at once. More rewrites each byte less often, and leaves more for look-ups to
 * visit. */
#define MERGE_WHILE_ADDING 8
#define MERGE_AT_REST 4

/* The references of a message that are looked up: the root, and this many of the nearest. */
#define REFERENCES_FOLLOWED 4

struct _EspIntake
{
  EspStore *store;
  EspIndexer *added;
  guint32 first_added, last_added; /* Since the last flush; 0 if none. */
  EspIndexer *replaced;
  EspIdSet *replaced_ids;
  GHashTable *joined; /* From a thread to an earlier one that it proved to be part of. */
};

EspIntake *
esp_intake_new (EspStore *store)
{
  EspIntake *self = g_new0 (EspIntake, 1);

  self->store = store;
  self->added = esp_indexer_new ();
  self->replaced = esp_indexer_new ();
  self->replaced_ids = esp_id_set_new ();
  self->joined = g_hash_table_new (NULL, NULL);

  return self;
}

void
esp_intake_free (EspIntake *self)
{
  esp_indexer_free (self->added);
  esp_indexer_free (self->replaced);
  esp_id_set_free (self->replaced_ids);
  g_hash_table_unref (self->joined);
  g_free (self);
}

static EspColumn *
column (EspIntake *self, EspColumnName name)
{
  return esp_store_get_column (self->store, name);
}

static guint32
get_thread (EspIntake *self, guint32 id)
{
  guint32 thread = esp_column_get (column (self, ESP_COLUMN_THREAD), id);
  gpointer earlier;

  while ((earlier = g_hash_table_lookup (self->joined, GUINT_TO_POINTER (thread))) != NULL)
    thread = GPOINTER_TO_UINT (earlier);

  return thread;
}

/* Joins @thread, or none if 0, with that of the messages that are or answer the message @key. */
static guint32
join_threads (EspIntake *self, guint32 thread, gint64 key)
{
  guint32 relative = esp_keys_find_relative (self->store, key);
  guint32 other = relative != 0 ? get_thread (self, relative) : 0;

  if (thread == 0 || other == 0 || other == thread)
    return MAX (thread, other);

  g_hash_table_insert (self->joined, GUINT_TO_POINTER (MAX (thread, other)),
                       GUINT_TO_POINTER (MIN (thread, other)));

  return MIN (thread, other);
}

static void
flush_threads (EspIntake *self)
{
  g_autoptr (EspIdSet) threads = esp_id_set_new ();
  g_autoptr (EspIdSet) objects = NULL;
  g_autoptr (GArray) ids = NULL;
  GHashTableIter iter;
  gpointer thread;

  g_hash_table_iter_init (&iter, self->joined);
  while (g_hash_table_iter_next (&iter, &thread, NULL))
    roaring_bitmap_add (threads, GPOINTER_TO_UINT (thread));

  objects = esp_column_select_among (column (self, ESP_COLUMN_THREAD), threads);
  ids = esp_id_set_to_array (objects);
  for (guint i = 0; i < ids->len; i++)
    esp_column_set (column (self, ESP_COLUMN_THREAD), g_array_index (ids, guint32, i),
                    get_thread (self, g_array_index (ids, guint32, i)));
  g_hash_table_remove_all (self->joined);
}

static void
set_columns (EspIntake *self, guint32 id, const EspPrepared *prepared)
{
  guint n_references = prepared->n_references;
  gint64 values[ESP_N_COLUMNS] = {
    [ESP_COLUMN_DATE] = prepared->date,
    [ESP_COLUMN_SIZE] = prepared->size,
    [ESP_COLUMN_LENGTHS] = prepared->lengths,
    [ESP_COLUMN_IDENTITY] = esp_identity_get_key (prepared->identity),
    [ESP_COLUMN_MESSAGE] = esp_message_id_get_key (prepared->message_id),
    [ESP_COLUMN_ROOT] = n_references > 0 ? prepared->references[0] : 0,
    [ESP_COLUMN_PARENT] = n_references > 1 ? prepared->references[n_references - 1] : 0,
  };
  guint32 thread = join_threads (self, get_thread (self, id), values[ESP_COLUMN_MESSAGE]);

  for (guint i = 0; i < n_references; i++)
    if (i == 0 || i + REFERENCES_FOLLOWED >= n_references)
      thread = join_threads (self, thread, prepared->references[i]);
  values[ESP_COLUMN_THREAD] = thread != 0 ? thread : id;

  esp_keys_withdraw (self->store, id);
  for (guint name = 0; name < ESP_N_COLUMNS; name++)
    esp_column_set (column (self, name), id, values[name]);
  esp_keys_enter (self->store, id);
}

static void
put_bytes (EspStore *store, const char *sql, guint32 id, GBytes *bytes)
{
  esp_sql_run (store, sql, "ub", id, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
keep (EspIntake *self, guint32 id, const EspPrepared *prepared)
{
  put_bytes (self->store, "REPLACE INTO head VALUES (?, ?)", id, prepared->head);
  put_bytes (self->store, "REPLACE INTO body VALUES (?, ?)", id, prepared->body);
  set_columns (self, id, prepared);
}

guint32
esp_intake_add (EspIntake *self, const EspPrepared *prepared)
{
  if (self->last_added == 0)
    self->last_added = self->first_added =
        esp_sql_get_int (self->store, "SELECT last_object + 1 FROM state", "");
  else
    self->last_added++;

  keep (self, self->last_added, prepared);
  roaring_bitmap_add (esp_sets_change (self->store, ESP_SET_ALL), self->last_added);
  esp_indexer_add (self->added, self->last_added, prepared->terms);

  return self->last_added;
}

void
esp_intake_replace (EspIntake *self, guint32 id, const EspPrepared *prepared)
{
  if ((self->first_added != 0 && id >= self->first_added)
      || id <= roaring_bitmap_maximum (self->replaced_ids))
    esp_intake_flush (self, TRUE);

  esp_sql_run (
      self->store,
      "REPLACE INTO alias SELECT substr (bytes, 1, length (?1)), id FROM head WHERE id = ?2", "bu",
      prepared->identity, (gsize) ESP_IDENTITY_SIZE, id);
  esp_sql_run (self->store, "DELETE FROM alias WHERE identity = ?", "b", prepared->identity,
               (gsize) ESP_IDENTITY_SIZE);
  keep (self, id, prepared);
  roaring_bitmap_add (self->replaced_ids, id);
  esp_indexer_add (self->replaced, id, prepared->terms);
}

gboolean
esp_intake_is_full (const EspIntake *self)
{
  return esp_indexer_is_full (self->added) || esp_indexer_is_full (self->replaced);
}

void
esp_intake_flush (EspIntake *self, gboolean more_to_come)
{
  if (self->last_added != 0)
    esp_sql_run (self->store, "UPDATE state SET last_object = ?", "u", self->last_added);
  self->first_added = self->last_added = 0;

  if (!roaring_bitmap_is_empty (self->replaced_ids))
    esp_segments_bury (self->store, self->replaced_ids);
  roaring_bitmap_clear (self->replaced_ids);
  if (g_hash_table_size (self->joined) > 0)
    flush_threads (self);
  esp_keys_save (self->store, more_to_come);
  esp_columns_flush (self->store);
  for (guint name = 0; more_to_come && name < ESP_N_COLUMNS; name++)
    esp_column_release (column (self, name));

  esp_indexer_flush (self->replaced, self->store);
  esp_indexer_flush (self->added, self->store);
  esp_index_merge (self->store, more_to_come ? MERGE_WHILE_ADDING : MERGE_AT_REST);
}

void
esp_intake_rebuild (EspIntake *self)
{
  g_autoptr (EspIdSet) all = esp_sql_get_ids (self->store, "SELECT id FROM head", "");
  g_autoptr (GArray) ids = esp_id_set_to_array (all);

  esp_sql_script (self->store,
                  "DELETE FROM block; DELETE FROM posting; DELETE FROM segment; DELETE FROM cell;"
                  "UPDATE object_set SET objects = NULL");
  esp_store_drop_kept (self->store, ESP_DEPENDS_ON_OBJECTS);
  roaring_bitmap_overwrite (esp_sets_change (self->store, ESP_SET_ALL), all);
  roaring_bitmap_overwrite (esp_sets_change (self->store, ESP_SET_UNSETTLED), all);

  for (guint i = 0; i < ids->len && !esp_store_stopped (self->store); i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      g_autoptr (EspRecord) record = esp_objects_load (self->store, id);
      g_autoptr (EspPrepared) prepared = record != NULL ? esp_prepared_new (record) : NULL;

      if (prepared == NULL)
        {
          esp_store_fail_damaged (self->store, "kept text");
          break;
        }
      set_columns (self, id, prepared);
      esp_indexer_add (self->added, id, prepared->terms);
      if (esp_intake_is_full (self))
        esp_intake_flush (self, TRUE);
    }
}

void
esp_objects_keep_copy (EspStore *store, guint32 id, GBytes *original)
{
  g_autoptr (GBytes) packed =
      esp_compress (g_bytes_get_data (original, NULL), g_bytes_get_size (original));

  put_bytes (store, "REPLACE INTO copy SELECT id, ?2 FROM head WHERE id = ?1", id, packed);
  esp_store_touch (store, ESP_DEPENDS_ON_OBJECTS);
}
