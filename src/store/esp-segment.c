#include "store/esp-segment.h"

#include "store/esp-sql.h"

/* Smaller blocks are quicker to search, and cost more rows. */
#define BLOCK_SIZE 1000

/* Above this many bytes a term's ids and positions leave the block, so that its neighbours can be
 * read without them, and the ids without the positions. */
#define INLINE_MAX 1500

/* Blocks and postings are numbered within their segment, in the low bits of the row's id. */
#define ROW_ID(segment, number) (((gint64) (segment) << 32) + (number))

static const char segments_key;

static void
segment_clear (gpointer data)
{
  esp_id_set_free (((EspSegment *) data)->members);
  esp_id_set_free (((EspSegment *) data)->dead);
}

const GArray *
esp_segments_get (EspStore *store)
{
  GArray *segments = esp_store_recall (store, &segments_key);
  sqlite3_stmt *row;

  if (segments != NULL)
    return segments;

  segments = g_array_new (FALSE, FALSE, sizeof (EspSegment));
  g_array_set_clear_func (segments, segment_clear);
  row = esp_sql_query (store, "SELECT id, size, members, dead FROM segment ORDER BY id", "");
  while (esp_sql_step (store, row))
    {
      EspSegment segment = { sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1),
                             esp_sql_set (store, row, 2) };

      if (sqlite3_column_type (row, 3) != SQLITE_NULL)
        {
          segment.dead = esp_sql_set (store, row, 3);
          roaring_bitmap_andnot_inplace (segment.members, segment.dead);
        }
      g_array_append_val (segments, segment);
    }
  esp_store_keep (store, &segments_key, ESP_DEPENDS_ON_OBJECTS, segments,
                  (GDestroyNotify) g_array_unref);

  return segments;
}

void
esp_segments_bury (EspStore *store, const EspIdSet *objects)
{
  const GArray *segments = esp_segments_get (store);

  for (guint i = 0; i < segments->len; i++)
    {
      const EspSegment *segment = &g_array_index (segments, EspSegment, i);
      g_autoptr (EspIdSet) dead = roaring_bitmap_and (segment->members, objects);

      if (roaring_bitmap_is_empty (dead))
        continue;
      if (segment->dead != NULL)
        roaring_bitmap_or_inplace (dead, segment->dead);
      esp_sql_run (store, "UPDATE segment SET dead = ? WHERE id = ?", "ou", dead, segment->id);
    }
  esp_store_touch (store, ESP_DEPENDS_ON_OBJECTS);
}

void
esp_segment_delete (EspStore *store, guint32 id)
{
  gint64 first = ROW_ID (id, 0);
  gint64 last = ROW_ID (id, G_MAXUINT32);

  esp_sql_run (store, "DELETE FROM block WHERE id BETWEEN ? AND ?", "ii", first, last);
  esp_sql_run (store, "DELETE FROM posting WHERE id BETWEEN ? AND ?", "ii", first, last);
  esp_sql_run (store, "DELETE FROM segment WHERE id = ?", "u", id);
  esp_store_touch (store, ESP_DEPENDS_ON_OBJECTS);
}

void
esp_cursor_init (EspCursor *self, EspStore *store, const EspSegment *segment)
{
  self->store = store;
  self->segment = segment;
  self->block = g_string_sized_new (BLOCK_SIZE);
}

void
esp_cursor_clear (EspCursor *self)
{
  g_string_free (self->block, TRUE);
}

static EspBytes
copy_blob (GString *into, sqlite3_stmt *row, int column)
{
  const void *bytes = sqlite3_column_blob (row, column);

  into->len = 0;
  esp_bytes_put (into, bytes, sqlite3_column_bytes (row, column));

  return esp_bytes_over (into->str, into->len);
}

static gboolean
load_block (EspCursor *self, sqlite3_stmt *row)
{
  if (!esp_sql_step (self->store, row))
    return FALSE;

  self->block_id = sqlite3_column_int64 (row, 0);
  self->rest = copy_blob (self->block, row, 1);
  self->length = 0;

  return TRUE;
}

gboolean
esp_cursor_next (EspCursor *self)
{
  guint64 shared, ids_size, positions_size;
  EspBytes suffix;

  if (esp_bytes_left (&self->rest) == 0
      && !load_block (self, esp_sql_query (self->store, "SELECT id, bytes FROM block WHERE id = ?",
                                           "i", self->block_id + 1)))
    return FALSE;

  shared = esp_bytes_get_varint (&self->rest);
  suffix = esp_bytes_get (&self->rest, esp_bytes_get_varint (&self->rest));
  self->count = esp_bytes_get_varint (&self->rest);
  ids_size = esp_bytes_get_varint (&self->rest);
  positions_size = esp_bytes_get_varint (&self->rest);

  self->posting = 0;
  if (ids_size + positions_size > INLINE_MAX)
    self->posting = ROW_ID (self->segment->id, (guint32) esp_bytes_get_varint (&self->rest));
  else
    {
      self->ids = esp_bytes_get (&self->rest, ids_size);
      self->positions = esp_bytes_get (&self->rest, positions_size);
    }

  if (self->rest.overrun || shared > self->length
      || shared + esp_bytes_left (&suffix) >= ESP_TERM_SIZE)
    {
      esp_store_fail_damaged (self->store, "index block");
      return FALSE;
    }

  self->length = shared + esp_bytes_left (&suffix);
  memcpy (self->term + shared, suffix.next, esp_bytes_left (&suffix));
  self->term[self->length] = '\0';

  return TRUE;
}

gboolean
esp_cursor_seek (EspCursor *self, const char *term)
{
  self->block_id = ROW_ID (self->segment->id, 0);
  self->rest = esp_bytes_over (NULL, 0);
  load_block (self, esp_sql_query (self->store,
                                   "SELECT id, bytes FROM block WHERE segment = ? AND first <= ?"
                                   " ORDER BY first DESC LIMIT 1",
                                   "up", self->segment->id, term));

  while (esp_cursor_next (self))
    if (strcmp (self->term, term) >= 0)
      return TRUE;

  return FALSE;
}

/* Good until the next posting is read, by any cursor. */
static EspBytes
read_posting (EspCursor *self, gint64 id)
{
  sqlite3_stmt *row =
      esp_sql_query (self->store, "SELECT bytes FROM posting WHERE id = ?", "i", id);
  const void *bytes;

  if (!esp_sql_step (self->store, row))
    {
      esp_store_fail_damaged (self->store, "index posting");
      return esp_bytes_over (NULL, 0);
    }
  bytes = sqlite3_column_blob (row, 0);

  return esp_bytes_over (bytes, sqlite3_column_bytes (row, 0));
}

static EspIdSet *
read_bitmap (EspCursor *self)
{
  EspBytes bytes = self->posting != 0 ? read_posting (self, self->posting) : self->ids;
  EspIdSet *set = esp_id_set_new_from_bytes (bytes.next, esp_bytes_left (&bytes));

  if (set != NULL && esp_id_set_count (set) == self->count)
    return set;

  esp_store_fail_damaged (self->store, "index bitmap");
  esp_id_set_free (set);

  return esp_id_set_new ();
}

static guint32 *
extend (GArray *ids, guint more)
{
  return &g_array_index (g_array_set_size (ids, ids->len + more), guint32, ids->len - more);
}

void
esp_cursor_read_all (EspCursor *self, GArray *ids)
{
  if (self->count >= ESP_BITMAP_MIN)
    {
      g_autoptr (EspIdSet) set = read_bitmap (self);

      if (!roaring_bitmap_is_empty (set))
        roaring_bitmap_to_uint32_array (set, extend (ids, self->count));
    }
  else if (self->count > 0)
    {
      EspBytes gaps = self->posting != 0 ? read_posting (self, self->posting) : self->ids;
      guint32 *out = extend (ids, self->count);
      guint32 id = 0;

      for (guint i = 0; i < self->count; i++)
        out[i] = id += esp_bytes_get_varint (&gaps);
      if (gaps.overrun)
        esp_store_fail_damaged (self->store, "index ids");
    }
}

void
esp_cursor_read_live (EspCursor *self, GArray *ids)
{
  guint kept = ids->len;

  esp_cursor_read_all (self, ids);
  if (self->segment->dead == NULL)
    return;

  for (guint i = kept; i < ids->len; i++)
    if (!roaring_bitmap_contains (self->segment->dead, g_array_index (ids, guint32, i)))
      g_array_index (ids, guint32, kept++) = g_array_index (ids, guint32, i);
  g_array_set_size (ids, kept);
}

guint
esp_cursor_count_live (EspCursor *self)
{
  g_autoptr (GArray) ids = NULL;

  if (self->segment->dead == NULL)
    return self->count;

  ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  esp_cursor_read_live (self, ids);

  return ids->len;
}

void
esp_cursor_unite (EspCursor *self, EspIdSet *objects)
{
  if (self->count >= ESP_BITMAP_MIN)
    {
      g_autoptr (EspIdSet) set = read_bitmap (self);

      if (self->segment->dead != NULL)
        roaring_bitmap_andnot_inplace (set, self->segment->dead);
      roaring_bitmap_or_inplace (objects, set);
    }
  else
    {
      g_autoptr (GArray) ids = g_array_sized_new (FALSE, FALSE, sizeof (guint32), self->count);

      esp_cursor_read_live (self, ids);
      roaring_bitmap_add_many (objects, ids->len, (gpointer) ids->data);
    }
}

EspBytes
esp_cursor_get_positions (EspCursor *self)
{
  return self->posting != 0 ? read_posting (self, self->posting + 1) : self->positions;
}

/* An object's last gap is the one whose first byte is even, and those are counted eight bytes at a
 * time. */
void
esp_positions_skip (EspBytes *positions, guint n_objects)
{
  const guint64 lows = G_GUINT64_CONSTANT (0x0101010101010101);
  const guint8 *next = positions->next;
  guint64 inside = 0; /* 1 if the next byte goes on with a varint. */

  for (; n_objects > 8 && positions->end - next >= 8; next += 8)
    {
      guint64 bytes;

      memcpy (&bytes, next, sizeof bytes);
      bytes = GUINT64_FROM_LE (bytes);
      n_objects -= (~(bytes | bytes << 1 | inside) & lows) * lows >> 56;
      inside = bytes >> 63;
    }

  for (; next < positions->end && (n_objects > 0 || inside); next++)
    {
      n_objects -= ~(*next | inside) & 1;
      inside = *next >> 7;
    }
  positions->next = next;
}

struct _EspSegmentWriter
{
  GPtrArray *firsts, *blocks, *postings;
  GString *block, *ids;
  char last[ESP_TERM_SIZE];
  gsize size;
};

EspSegmentWriter *
esp_segment_writer_new (void)
{
  EspSegmentWriter *self = g_new0 (EspSegmentWriter, 1);

  self->firsts = g_ptr_array_new_with_free_func (g_free);
  self->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->postings = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->block = g_string_new (NULL);
  self->ids = g_string_new (NULL);

  return self;
}

void
esp_segment_writer_free (EspSegmentWriter *self)
{
  g_ptr_array_unref (self->firsts);
  g_ptr_array_unref (self->blocks);
  g_ptr_array_unref (self->postings);
  g_string_free (self->block, TRUE);
  g_string_free (self->ids, TRUE);
  g_free (self);
}

static void
add_row (EspSegmentWriter *self, GPtrArray *rows, const void *bytes, gsize length)
{
  g_ptr_array_add (rows, g_bytes_new (bytes, length));
  self->size += length;
}

static void
close_block (EspSegmentWriter *self)
{
  if (self->block->len > 0)
    add_row (self, self->blocks, self->block->str, self->block->len);
  self->block->len = 0;
  self->last[0] = '\0';
}

static void
pack_ids (GString *out, const guint32 *ids, guint n_ids)
{
  out->len = 0;

  if (n_ids >= ESP_BITMAP_MIN)
    {
      g_autoptr (EspIdSet) set = esp_id_set_new_from_array (ids, n_ids);
      g_autoptr (GBytes) bytes = esp_id_set_to_bytes (set);

      esp_bytes_put (out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
    }
  else
    {
      for (guint i = 0; i < n_ids; i++)
        esp_bytes_put_varint (out, ids[i] - (i > 0 ? ids[i - 1] : 0));
    }
}

void
esp_segment_writer_add (EspSegmentWriter *self, const char *term, const guint32 *ids, guint n_ids,
                        const void *positions, gsize positions_size)
{
  gsize length = strlen (term);
  gsize shared = 0;

  if (self->block->len == 0)
    g_ptr_array_add (self->firsts, g_strdup (term));
  while (shared < length && term[shared] == self->last[shared])
    shared++;
  memcpy (self->last + shared, term + shared, length - shared + 1);
  pack_ids (self->ids, ids, n_ids);

  esp_bytes_put_varint (self->block, shared);
  esp_bytes_put_varint (self->block, length - shared);
  esp_bytes_put (self->block, term + shared, length - shared);
  esp_bytes_put_varint (self->block, n_ids);
  esp_bytes_put_varint (self->block, self->ids->len);
  esp_bytes_put_varint (self->block, positions_size);

  if (self->ids->len + positions_size > INLINE_MAX)
    {
      esp_bytes_put_varint (self->block, self->postings->len + 1);
      add_row (self, self->postings, self->ids->str, self->ids->len);
      add_row (self, self->postings, positions, positions_size);
    }
  else
    {
      esp_bytes_put (self->block, self->ids->str, self->ids->len);
      esp_bytes_put (self->block, positions, positions_size);
    }

  if (self->block->len >= BLOCK_SIZE)
    close_block (self);
}

void
esp_segment_writer_save (EspSegmentWriter *self, EspStore *store, guint32 id, EspIdSet *members)
{
  close_block (self);
  id = esp_sql_run (store, "INSERT INTO segment VALUES (nullif (?, 0), ?, ?, NULL)", "uio", id,
                    (gint64) self->size, members);

  for (guint i = 0; i < self->blocks->len; i++)
    esp_sql_run (store, "INSERT INTO block VALUES (?, ?, ?, ?)", "iupb", ROW_ID (id, i + 1), id,
                 self->firsts->pdata[i], g_bytes_get_data (self->blocks->pdata[i], NULL),
                 g_bytes_get_size (self->blocks->pdata[i]));

  for (guint i = 0; i < self->postings->len; i++)
    esp_sql_run (store, "INSERT INTO posting VALUES (?, ?)", "ib", ROW_ID (id, i + 1),
                 g_bytes_get_data (self->postings->pdata[i], NULL),
                 g_bytes_get_size (self->postings->pdata[i]));

  esp_store_touch (store, ESP_DEPENDS_ON_OBJECTS);
}
