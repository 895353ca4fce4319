#include "store/esp-index-private.h"

#include "store/esp-union.h"

typedef enum
{
  READ_COUNT,
  READ_IDS,
  READ_SET,
} Reading;

/* Returns the number of live objects, except when reading into a set. */
static guint
read_cursor (EspCursor *cursor, Reading reading, gpointer into)
{
  GArray *ids = into;
  guint before;

  if (reading == READ_COUNT)
    return esp_cursor_count_live (cursor);
  if (reading == READ_SET)
    {
      esp_cursor_unite (cursor, into);
      return cursor->count;
    }

  before = ids->len;
  esp_cursor_read_live (cursor, ids);

  return ids->len - before;
}

static guint
read_term (EspStore *store, const char *term, const EspIdSet *within, Reading reading,
           gpointer into)
{
  const GArray *segments = esp_segments_get (store);
  guint count = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      g_auto (EspCursor) cursor;

      esp_cursor_init (&cursor, store, &g_array_index (segments, EspSegment, i));
      if (esp_segment_meets (cursor.segment, within) && esp_cursor_seek (&cursor, term)
          && strcmp (cursor.term, term) == 0)
        count += read_cursor (&cursor, reading, into);
    }

  return count;
}

EspIdSet *
esp_index_lookup (EspStore *store, const char *term)
{
  return esp_index_lookup_within (store, term, NULL);
}

EspIdSet *
esp_index_lookup_within (EspStore *store, const char *term, const EspIdSet *within)
{
  EspIdSet *objects = esp_id_set_new ();

  read_term (store, term, within, READ_SET, objects);

  return objects;
}

guint
esp_index_count (EspStore *store, const char *term)
{
  return read_term (store, term, NULL, READ_COUNT, NULL);
}

EspIdSet *
esp_index_find_terms (EspStore *store, const char *prefix, EspTermFilter accept, gconstpointer data,
                      const EspIdSet *within)
{
  const GArray *segments = esp_segments_get (store);
  EspIdSet *objects = esp_id_set_new ();
  gsize length = strlen (prefix);

  for (guint i = 0; i < segments->len && !esp_store_stopped (store); i++)
    {
      const EspSegment *segment = &g_array_index (segments, EspSegment, i);
      g_auto (EspCursor) cursor;
      EspUnion found;

      esp_cursor_init (&cursor, store, segment);
      esp_union_init (&found, segment, objects);
      for (gboolean more = esp_segment_meets (segment, within) && esp_cursor_seek (&cursor, prefix);
           more && strncmp (cursor.term, prefix, length) == 0; more = esp_cursor_next (&cursor))
        if (accept (cursor.term, data))
          esp_union_add (&found, &cursor);
      esp_union_finish (&found);
    }

  return objects;
}

EspIdSet *
esp_index_widen (EspStore *store, const EspIdSet *objects)
{
  const GArray *segments = esp_segments_get (store);
  EspIdSet *widened = esp_id_set_new ();

  for (guint i = 0; i < segments->len; i++)
    if (esp_segment_meets (&g_array_index (segments, EspSegment, i), objects))
      roaring_bitmap_or_inplace (widened, g_array_index (segments, EspSegment, i).members);

  return widened;
}

struct _EspIndexScan
{
  char *prefix;
  gsize prefix_length;
  EspCursor *cursors;
  guint n_cursors;
  EspCursor **waiting; /* Sorted so that the least term, in the oldest segment, is last. */
  guint n_waiting;
  GPtrArray *current;
};

static void
scan_queue (EspIndexScan *self, EspCursor *cursor)
{
  guint low = 0;
  guint high = self->n_waiting;

  if (strncmp (cursor->term, self->prefix, self->prefix_length) != 0)
    return;

  while (low < high)
    {
      guint middle = (low + high) / 2;
      int order = strcmp (self->waiting[middle]->term, cursor->term);

      if (order > 0 || (order == 0 && self->waiting[middle] > cursor))
        low = middle + 1;
      else
        high = middle;
    }

  for (guint i = self->n_waiting++; i > low; i--)
    self->waiting[i] = self->waiting[i - 1];
  self->waiting[low] = cursor;
}

EspIndexScan *
esp_index_scan_new_over (EspStore *store, const EspSegment *segments, guint n_segments,
                         const char *prefix)
{
  EspIndexScan *self = g_new0 (EspIndexScan, 1);

  self->prefix = g_strdup (prefix);
  self->prefix_length = strlen (prefix);
  self->cursors = g_new (EspCursor, n_segments);
  self->n_cursors = n_segments;
  self->waiting = g_new (EspCursor *, n_segments);
  self->current = g_ptr_array_new ();

  for (guint i = 0; i < n_segments; i++)
    {
      esp_cursor_init (&self->cursors[i], store, &segments[i]);
      if (esp_cursor_seek (&self->cursors[i], prefix))
        scan_queue (self, &self->cursors[i]);
    }

  return self;
}

EspIndexScan *
esp_index_scan_new (EspStore *store, const char *prefix)
{
  const GArray *segments = esp_segments_get (store);

  return esp_index_scan_new_over (store, (gpointer) segments->data, segments->len, prefix);
}

void
esp_index_scan_free (EspIndexScan *self)
{
  for (guint i = 0; i < self->n_cursors; i++)
    esp_cursor_clear (&self->cursors[i]);
  g_ptr_array_unref (self->current);
  g_free (self->waiting);
  g_free (self->cursors);
  g_free (self->prefix);
  g_free (self);
}

const char *
esp_index_scan_next (EspIndexScan *self)
{
  const char *term;

  for (guint i = 0; i < self->current->len; i++)
    if (esp_cursor_next (self->current->pdata[i]))
      scan_queue (self, self->current->pdata[i]);
  g_ptr_array_set_size (self->current, 0);

  if (self->n_waiting == 0)
    return NULL;

  term = self->waiting[self->n_waiting - 1]->term;
  do
    g_ptr_array_add (self->current, self->waiting[--self->n_waiting]);
  while (self->n_waiting > 0 && strcmp (self->waiting[self->n_waiting - 1]->term, term) == 0);

  return term;
}

const GPtrArray *
esp_index_scan_get_cursors (EspIndexScan *self)
{
  return self->current;
}

static guint
scan_read (EspIndexScan *self, Reading reading, gpointer into)
{
  guint count = 0;

  for (guint i = 0; i < self->current->len; i++)
    count += read_cursor (self->current->pdata[i], reading, into);

  return count;
}

guint
esp_index_scan_count (EspIndexScan *self)
{
  return scan_read (self, READ_COUNT, NULL);
}

guint
esp_index_scan_collect (EspIndexScan *self, GArray *ids)
{
  return scan_read (self, READ_IDS, ids);
}
