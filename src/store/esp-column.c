#include "store/esp-column-private.h"

#include "base/esp-sort.h"
#include "store/esp-objects.h"
#include "store/esp-sql.h"

#include <string.h>

/* Values in a row: as many as fit a page. */
#define CHUNK 1000

typedef struct
{
  gint64 low, high; /* Unknown until the values, or all the column's bounds, are read. */
  gint64 *values;   /* Little-endian; NULL until read. */
  gboolean dirty;
} Chunk;

struct _EspColumn
{
  EspStore *store;
  EspColumnName name;
  GArray *chunks;

  gboolean has_bounds;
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
  g_free (self);
}

EspColumn *
esp_store_get_column (EspStore *store, EspColumnName name)
{
  EspColumn *self = esp_store_recall (store, &column_keys[name]);
  gint64 n_chunks;

  if (self != NULL)
    return self;

  n_chunks = esp_sql_get_int (
      store, "SELECT id - ?1 + 1 FROM cell WHERE id BETWEEN ?1 AND ?2 ORDER BY id DESC LIMIT 1",
      "ii", ESP_CELL_ID (name, 0), ESP_CELL_ID (name, G_MAXUINT32 / CHUNK - 1));
  self = g_new0 (EspColumn, 1);
  self->store = store;
  self->name = name;
  self->chunks = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Chunk)), n_chunks);
  g_array_set_clear_func (self->chunks, chunk_clear);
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
take_bounds (Chunk *chunk, sqlite3_stmt *row)
{
  chunk->low = sqlite3_column_int64 (row, 0);
  chunk->high = sqlite3_column_int64 (row, 1);
}

static void
load_bounds (EspColumn *self)
{
  sqlite3_stmt *row;

  if (self->has_bounds)
    return;

  self->has_bounds = TRUE;
  row = esp_sql_query (self->store,
                       "SELECT low, high FROM cell INDEXED BY cell_bounds"
                       " WHERE id BETWEEN ? AND ? ORDER BY id",
                       "ii", ESP_CELL_ID (self->name, 0), ESP_CELL_ID (self->name, G_MAXUINT32));
  for (guint i = 0; i < self->chunks->len && esp_sql_step (self->store, row); i++)
    if (chunk_at (self, i)->values == NULL)
      take_bounds (chunk_at (self, i), row);
}

static void
load_chunk (EspColumn *self, guint index)
{
  sqlite3_stmt *row = esp_sql_query (self->store, "SELECT low, high, bytes FROM cell WHERE id = ?",
                                     "i", ESP_CELL_ID (self->name, index));
  Chunk *chunk = chunk_at (self, index);

  if (esp_sql_step (self->store, row) && sqlite3_column_bytes (row, 2) == CHUNK * sizeof (gint64))
    {
      take_bounds (chunk, row);
      chunk->values = g_memdup2 (sqlite3_column_blob (row, 2), CHUNK * sizeof (gint64));
    }
  else
    {
      chunk->values = g_new0 (gint64, CHUNK);
      esp_store_fail_damaged (self->store, "column");
    }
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

void
esp_column_gather (EspColumn *self, const guint32 *ids, guint n_ids, gint64 *values)
{
  static const gint64 unset[CHUNK];

  for (guint i = 0; i < n_ids;)
    {
      guint32 index = ids[i] / CHUNK, first = index * CHUNK;
      const gint64 *chunk = index < self->chunks->len ? values_of (self, index) : unset;

      for (; i < n_ids && ids[i] - first < CHUNK; i++)
        values[i] = GINT64_FROM_LE (chunk[ids[i] - first]);
    }
}

guint32
esp_column_get_length (const EspColumn *self)
{
  return self->chunks->len * CHUNK;
}

void
esp_column_set (EspColumn *self, guint32 id, gint64 value)
{
  Chunk *chunk;

  while (id / CHUNK >= self->chunks->len)
    {
      Chunk fresh = { G_MAXINT64, G_MININT64, g_new0 (gint64, CHUNK), TRUE };

      g_array_append_val (self->chunks, fresh);
    }

  values_of (self, id / CHUNK)[id % CHUNK] = GINT64_TO_LE (value);
  chunk = chunk_at (self, id / CHUNK);
  chunk->low = MIN (chunk->low, value);
  chunk->high = MAX (chunk->high, value);
  chunk->dirty = TRUE;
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
            esp_sql_run (store, "REPLACE INTO cell VALUES (?, ?, ?, ?)", "iiib",
                         ESP_CELL_ID (name, i), chunk->low, chunk->high, chunk->values,
                         CHUNK * sizeof (gint64));
          chunk->dirty = FALSE;
        }
    }
}

void
esp_column_release (EspColumn *self)
{
  for (guint i = 0; i < self->chunks->len; i++)
    if (!chunk_at (self, i)->dirty)
      g_clear_pointer (&chunk_at (self, i)->values, g_free);
}

static EspIdSet *
select_values (EspColumn *self, gint64 low, gint64 high, const EspIdSet *among)
{
  EspIdSet *objects = esp_id_set_new ();

  load_bounds (self);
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

/* The numbers of the chunks, as guint, by falling upper bound. */
static GArray *
order_chunks (EspColumn *self)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));

  load_bounds (self);
  for (guint i = 0; i < self->chunks->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_highs, self);

  return order;
}

EspIdSet *
esp_column_guess_top (EspColumn *self, guint count)
{
  g_autoptr (GArray) order = order_chunks (self);
  EspIdSet *ids = esp_id_set_new ();

  for (guint i = 0; i < MIN (order->len, count / CHUNK + 2); i++)
    {
      guint32 first = g_array_index (order, guint, i) * CHUNK;

      roaring_bitmap_add_range_closed (ids, first, first + CHUNK - 1);
    }

  return ids;
}

gint64
esp_column_get_bound (EspColumn *self, const EspIdSet *objects)
{
  gint64 bound = G_MININT64;

  load_bounds (self);
  for (guint i = self->chunks->len; i-- > 0;)
    if (chunk_at (self, i)->high > bound
        && roaring_bitmap_range_cardinality (objects, (guint64) i * CHUNK,
                                             (guint64) (i + 1) * CHUNK)
               > 0)
      bound = chunk_at (self, i)->high;

  return bound;
}

/* The objects of just enough chunks to be sure of the first @limit. */
static EspIdSet *
narrow_to_top (EspColumn *self, const EspIdSet *objects, guint limit)
{
  g_autoptr (GArray) order = order_chunks (self);
  g_autoptr (GArray) best = g_array_new (FALSE, FALSE, sizeof (gint64));
  EspIdSet *narrowed = esp_id_set_new ();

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
