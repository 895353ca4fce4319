/* Merging segments, so that a look-up has few to visit, and leaving the dead behind. */

#include "store/esp-index-private.h"

/* Bytes. Larger segments make look-ups quicker; a merge holds this much in memory, and keeps other
 * writers waiting while it runs. */
#define MERGED_MAX (48 << 20)

typedef struct
{
  guint32 id;
  guint32 size; /* Of its positions, */
  gsize start;  /* and where they are. */
} Posting;

typedef struct
{
  GArray *ids;
  GString *positions;
  gboolean untidy; /* Some ids are dead, or out of order. */
  GArray *postings;
} Gathered;

static int
compare_postings (gconstpointer one, gconstpointer other)
{
  guint32 left = ((const Posting *) one)->id;
  guint32 right = ((const Posting *) other)->id;

  return (left > right) - (left < right);
}

/* The usual case: each segment's objects come after those of the one before. */
static void
gather_in_turn (Gathered *self, const GPtrArray *cursors)
{
  self->untidy = FALSE;
  g_array_set_size (self->ids, 0);
  self->positions->len = 0;

  for (guint i = 0; i < cursors->len; i++)
    {
      EspCursor *cursor = cursors->pdata[i];
      guint before = self->ids->len;
      EspBytes positions;

      esp_cursor_read_all (cursor, self->ids);
      positions = esp_cursor_get_positions (cursor);
      esp_bytes_put (self->positions, positions.next, esp_bytes_left (&positions));

      if (cursor->segment->dead != NULL
          || (before > 0 && self->ids->len > before
              && g_array_index (self->ids, guint32, before - 1)
                     >= g_array_index (self->ids, guint32, before)))
        self->untidy = TRUE;
    }
}

static void
tidy (Gathered *self, const GPtrArray *cursors)
{
  g_autoptr (GString) old = self->positions;
  EspBytes positions = esp_bytes_over (old->str, old->len);
  guint next = 0;

  g_array_set_size (self->postings, 0);
  for (guint i = 0; i < cursors->len; i++)
    {
      const EspCursor *cursor = cursors->pdata[i];
      const EspIdSet *dead = cursor->segment->dead;

      for (guint j = 0; j < cursor->count && next < self->ids->len; j++)
        {
          EspBytes own = esp_positions_take (&positions);
          Posting posting = { g_array_index (self->ids, guint32, next++), esp_bytes_left (&own),
                              (const char *) own.next - old->str };

          if (dead == NULL || !roaring_bitmap_contains (dead, posting.id))
            g_array_append_val (self->postings, posting);
        }
    }
  if (cursors->len > 1)
    g_array_sort (self->postings, compare_postings);

  self->positions = g_string_sized_new (old->len);
  g_array_set_size (self->ids, self->postings->len);
  for (guint i = 0; i < self->postings->len; i++)
    {
      const Posting *posting = &g_array_index (self->postings, Posting, i);

      g_array_index (self->ids, guint32, i) = posting->id;
      esp_bytes_put (self->positions, old->str + posting->start, posting->size);
    }
}

static void
merge (EspStore *store, const EspSegment *segments, guint n_segments)
{
  g_autoptr (EspIndexScan) scan = esp_index_scan_new_over (store, segments, n_segments, "");
  g_autoptr (EspSegmentWriter) writer = esp_segment_writer_new ();
  g_autoptr (EspIdSet) members = esp_id_set_new ();
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) postings = g_array_new (FALSE, FALSE, sizeof (Posting));
  Gathered gathered = { ids, g_string_new (NULL), FALSE, postings };
  const char *term;

  while ((term = esp_index_scan_next (scan)) != NULL)
    {
      gather_in_turn (&gathered, esp_index_scan_get_cursors (scan));
      if (gathered.untidy)
        tidy (&gathered, esp_index_scan_get_cursors (scan));
      if (ids->len > 0)
        esp_segment_writer_add (writer, term, (gpointer) ids->data, ids->len,
                                gathered.positions->str, gathered.positions->len);
    }
  g_string_free (gathered.positions, TRUE);

  for (guint i = 0; i < n_segments; i++)
    {
      roaring_bitmap_or_inplace (members, segments[i].members);
      esp_segment_delete (store, segments[i].id);
    }
  if (!roaring_bitmap_is_empty (members))
    esp_segment_writer_save (writer, store, segments[0].id, members);
}

/* A segment is merged only with as much again, so each byte is rewritten a few times at most. */
void
esp_index_merge (EspStore *store, guint least)
{
  const GArray *segments = esp_segments_get (store);
  guint chosen = 0;
  gint64 total = 0;

  for (guint count = 1; count <= segments->len; count++)
    {
      gint64 size = g_array_index (segments, EspSegment, segments->len - count).size;

      if (total + size > MERGED_MAX)
        break;
      if (size <= total)
        chosen = count;
      total += size;
    }

  /* A run that can grow no longer is merged however short it is. */
  if (chosen >= least || (chosen >= 2 && total + total / chosen > MERGED_MAX))
    merge (store, &g_array_index (segments, EspSegment, segments->len - chosen), chosen);
}

void
esp_index_purge (EspStore *store)
{
  const GArray *segments = esp_segments_get (store);

  for (guint i = 0; i < segments->len; i++)
    if (g_array_index (segments, EspSegment, i).dead != NULL)
      merge (store, &g_array_index (segments, EspSegment, i), 1);
}
