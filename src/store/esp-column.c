#include "store/esp-column-private.h"

#include "base/esp-sort.h"
#include "store/esp-objects.h"
#include "store/esp-sql.h"

#include <string.h>

/* Values in a row: as many as fit a page. */
#define CHUNK 1000

#define ROW_ID(name, chunk) (((gint64) (name) << 32) + (chunk))

/* Building the table of values costs about as much as this many scans. */
#define SCANS_BEFORE_TABLE 12

typedef struct
{
  gint64 low, high;
  gint64 *values; /* Little-endian; NULL until read. */
  gboolean dirty;
} Chunk;

struct _EspColumn
{
  EspStore *store;
  EspColumnName name;
  GArray *chunks;

  guint n_scans;
  guint32 *table; /* For each distinct value its latest object, or 0. */
  guint32 mask, n_values;
  GArray *earlier; /* By id: the object before it with the same value. */
};

static const char column_keys[ESP_N_COLUMNS];

static void
chunk_clear (gpointer chunk)
{
  g_free (((Chunk *) chunk)->values);
}

static void
column_free (gpointer data)
{
  EspColumn *self = data;

  g_array_unref (self->chunks);
  g_array_unref (self->earlier);
  g_free (self->table);
  g_free (self);
}

EspColumn *
esp_store_get_column (EspStore *store, EspColumnName name)
{
  EspColumn *self = esp_store_recall (store, &column_keys[name]);
  sqlite3_stmt *row;

  if (self != NULL)
    return self;

  self = g_new0 (EspColumn, 1);
  self->store = store;
  self->name = name;
  self->chunks = g_array_new (FALSE, TRUE, sizeof (Chunk));
  self->earlier = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_array_set_clear_func (self->chunks, chunk_clear);

  row = esp_sql_query (store,
                       "SELECT low, high FROM cell INDEXED BY cell_bounds"
                       " WHERE id BETWEEN ? AND ? ORDER BY id",
                       "ii", ROW_ID (name, 0), ROW_ID (name, G_MAXUINT32));
  while (esp_sql_step (store, row))
    {
      Chunk chunk = { sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1) };

      g_array_append_val (self->chunks, chunk);
    }
  esp_store_keep (store, &column_keys[name], ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_MAINTAINED, self,
                  column_free);

  return self;
}

static inline Chunk *
chunk_at (const EspColumn *self, guint index)
{
  return &g_array_index (self->chunks, Chunk, index);
}

static void
load_chunk (EspColumn *self, guint index)
{
  sqlite3_stmt *row = esp_sql_query (self->store, "SELECT bytes FROM cell WHERE id = ?", "i",
                                     ROW_ID (self->name, index));
  gint64 *values = chunk_at (self, index)->values = g_new0 (gint64, CHUNK);

  if (esp_sql_step (self->store, row) && sqlite3_column_bytes (row, 0) == CHUNK * sizeof (gint64))
    memcpy (values, sqlite3_column_blob (row, 0), CHUNK * sizeof (gint64));
  else
    esp_store_fail_damaged (self->store, "column");
}

static inline gint64 *
values_of (EspColumn *self, guint index)
{
  if (G_UNLIKELY (chunk_at (self, index)->values == NULL))
    load_chunk (self, index);

  return chunk_at (self, index)->values;
}

gint64
esp_column_get (EspColumn *self, guint32 id)
{
  return id / CHUNK < self->chunks->len ? GINT64_FROM_LE (values_of (self, id / CHUNK)[id % CHUNK])
                                        : 0;
}

static guint32 *
find_slot (EspColumn *self, gint64 value)
{
  guint32 at = value & self->mask;

  while (self->table[at] != 0 && esp_column_get (self, self->table[at]) != value)
    at = (at + 1) & self->mask;

  return &self->table[at];
}

static void
enter (EspColumn *self, guint32 id, gint64 value)
{
  guint32 *slot = find_slot (self, value);

  if (id >= self->earlier->len)
    g_array_set_size (self->earlier, id + CHUNK);
  self->n_values += *slot == 0;
  g_array_index (self->earlier, guint32, id) = *slot;
  *slot = id;
}

static void
build_table (EspColumn *self)
{
  guint32 n_ids = self->chunks->len * CHUNK;

  self->mask = (2U << g_bit_storage (n_ids)) - 1;
  self->table = g_new0 (guint32, self->mask + 1);
  self->n_values = 0;

  for (guint32 id = 1; id < n_ids; id++)
    if (esp_column_get (self, id) != 0)
      enter (self, id, esp_column_get (self, id));
}

guint32
esp_column_find (EspColumn *self, gint64 value, guint32 after)
{
  if (self->table == NULL && ++self->n_scans > SCANS_BEFORE_TABLE)
    build_table (self);
  if (self->table != NULL)
    return after != 0 ? g_array_index (self->earlier, guint32, after) : *find_slot (self, value);

  for (guint32 end = after != 0 ? after : self->chunks->len * CHUNK; end > 0;)
    {
      guint32 first = (end - 1) / CHUNK * CHUNK;
      const gint64 *values = values_of (self, first / CHUNK);

      for (; end > first; end--)
        if (values[end - 1 - first] == GINT64_TO_LE (value))
          return end - 1;
    }

  return 0;
}

void
esp_column_set (EspColumn *self, guint32 id, gint64 value)
{
  gint64 old = esp_column_get (self, id);
  Chunk *chunk;

  while (id / CHUNK >= self->chunks->len)
    {
      Chunk fresh = { G_MAXINT64, G_MININT64, g_new0 (gint64, CHUNK), TRUE };

      g_array_append_val (self->chunks, fresh);
    }

  chunk = chunk_at (self, id / CHUNK);
  chunk->low = MIN (chunk->low, value);
  chunk->high = MAX (chunk->high, value);
  chunk->values[id % CHUNK] = GINT64_TO_LE (value);
  chunk->dirty = TRUE;

  if (self->table == NULL || value == old)
    return;

  if (old == 0 && self->n_values < self->mask / 2)
    enter (self, id, value);
  else
    {
      g_clear_pointer (&self->table, g_free);
      self->n_scans = old == 0 ? SCANS_BEFORE_TABLE : 0;
    }
}

void
esp_columns_flush (EspStore *store)
{
  for (guint name = 0; name < ESP_N_COLUMNS; name++)
    {
      EspColumn *self = esp_store_recall (store, &column_keys[name]);

      for (guint i = 0; self != NULL && i < self->chunks->len; i++)
        {
          Chunk *chunk = chunk_at (self, i);

          if (chunk->dirty)
            esp_sql_run (store, "REPLACE INTO cell VALUES (?, ?, ?, ?)", "iiib", ROW_ID (name, i),
                         chunk->low, chunk->high, chunk->values, CHUNK * sizeof (gint64));
          chunk->dirty = FALSE;
        }
    }
}

static EspIdSet *
select_values (EspColumn *self, gint64 low, gint64 high, const EspIdSet *among)
{
  EspIdSet *objects = esp_id_set_new ();

  for (guint i = 0; i < self->chunks->len; i++)
    {
      const Chunk *chunk = chunk_at (self, i);
      const gint64 *values;
      guint32 ids[CHUNK];
      guint n_ids = 0;

      if (chunk->high < low || chunk->low > high)
        continue;
      if (chunk->low >= low && chunk->high <= high && among == NULL)
        {
          roaring_bitmap_add_range_closed (objects, i * CHUNK, i * CHUNK + CHUNK - 1);
          continue;
        }

      values = values_of (self, i);
      for (guint j = 0; j < CHUNK; j++)
        {
          gint64 value = GINT64_FROM_LE (values[j]);

          ids[n_ids] = i * CHUNK + j;
          n_ids += value >= low && value <= high
                   && (among == NULL || roaring_bitmap_contains (among, value));
        }
      roaring_bitmap_add_many (objects, n_ids, ids);
    }
  roaring_bitmap_and_inplace (objects, esp_objects_get_all (self->store));

  return objects;
}

EspIdSet *
esp_column_select (EspColumn *self, gint64 low, gint64 high)
{
  return select_values (self, low, high, NULL);
}

EspIdSet *
esp_column_select_among (EspColumn *self, const EspIdSet *ids)
{
  return select_values (self, roaring_bitmap_minimum (ids), roaring_bitmap_maximum (ids), ids);
}

static int
compare_highs (gconstpointer one, gconstpointer other, gpointer data)
{
  gint64 left = chunk_at (data, *(const guint *) one)->high;
  gint64 right = chunk_at (data, *(const guint *) other)->high;

  return (left < right) - (left > right);
}

/* Keeps in @best, least first, the @limit greatest values so far. */
static void
offer (GArray *best, guint limit, gint64 value)
{
  guint place = 0;

  if (best->len == limit && value <= g_array_index (best, gint64, 0))
    return;
  if (best->len == limit)
    g_array_remove_index (best, 0);
  while (place < best->len && g_array_index (best, gint64, place) < value)
    place++;
  g_array_insert_val (best, place, value);
}

/* The objects of just enough chunks to be sure of the first @limit. */
static EspIdSet *
narrow_to_top (EspColumn *self, const EspIdSet *objects, guint limit)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) best = g_array_new (FALSE, FALSE, sizeof (gint64));
  EspIdSet *narrowed = esp_id_set_new ();

  for (guint i = 0; i < self->chunks->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_highs, self);

  for (guint i = 0; i < order->len; i++)
    {
      guint index = g_array_index (order, guint, i);
      g_autoptr (EspIdSet) here = esp_id_set_new ();
      guint32 ids[CHUNK];

      if (best->len == limit && chunk_at (self, index)->high < g_array_index (best, gint64, 0))
        break;

      roaring_bitmap_add_range_closed (here, index * CHUNK, index * CHUNK + CHUNK - 1);
      roaring_bitmap_and_inplace (here, objects);
      roaring_bitmap_to_uint32_array (here, ids);

      for (guint j = esp_id_set_count (here); j-- > 0;)
        {
          gint64 value = esp_column_get (self, ids[j]);

          offer (best, limit, value);
          if (value >= g_array_index (best, gint64, 0))
            roaring_bitmap_add (narrowed, ids[j]);
        }
    }

  return narrowed;
}

GArray *
esp_column_rank (EspColumn *self, const EspIdSet *objects, guint limit)
{
  g_autoptr (EspIdSet) top =
      limit > 0 && limit <= CHUNK ? narrow_to_top (self, objects, limit) : NULL;
  GArray *ids = esp_id_set_to_array (top != NULL ? top : objects);
  guint32 *id = (gpointer) ids->data;
  g_autofree guint64 *keys = g_new (guint64, ids->len + 1);

  for (guint i = 0; i < ids->len / 2; i++)
    {
      guint32 swapped = id[i];

      id[i] = id[ids->len - 1 - i];
      id[ids->len - 1 - i] = swapped;
    }
  for (guint i = 0; i < ids->len; i++)
    keys[i] = (guint64) G_MAXINT64 - (guint64) esp_column_get (self, id[i]);
  esp_sort_by_key (keys, id, ids->len);

  return limit > 0 && limit < ids->len ? g_array_set_size (ids, limit) : ids;
}
