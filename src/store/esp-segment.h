/* A segment: the index of some objects, written once and later merged with its neighbours, so that
 * adding a message touches little. Private to src/store.
 *
 * Its terms lie in byte order in blocks of about a kilobyte. An entry is, in varints: the bytes
 * shared with the term before, the length and bytes of the rest, the count of objects, and the
 * sizes of their ids and positions. Those follow, or when large lie in two rows of their own, whose
 * number follows. Few ids are gaps, and many are a Roaring bitmap. An object's positions are gaps,
 * each doubled and made odd if another follows. */

#pragma once

#include "store/esp-bytes.h"
#include "store/esp-store.h"
#include "store/esp-term.h"

/* Bytes, with the marks and the NUL. */
#define ESP_TERM_SIZE (ESP_VALUE_MAX + 3)

/* From this many ids on a bitmap is worth being larger than the gaps, since it needs no decoding.
 */
#define ESP_BITMAP_MIN 1024

typedef struct
{
  guint32 id;
  gint64 size;
  EspIdSet *members; /* The objects that it still speaks for. */
  EspIdSet *dead;    /* Objects since replaced or forgotten, which reading leaves out; or NULL. */
} EspSegment;

/* Every EspSegment, oldest first. */
const GArray *esp_segments_get (EspStore *store);

/* Whether it speaks for any of @objects; NULL is all of them. */
static inline gboolean
esp_segment_meets (const EspSegment *self, const EspIdSet *objects)
{
  return objects == NULL || roaring_bitmap_intersect (self->members, objects);
}

/* Makes every segment leave these objects out. */
void esp_segments_bury (EspStore *store, const EspIdSet *objects);
void esp_segment_delete (EspStore *store, guint32 id);

/* A place among a segment's terms. */
typedef struct
{
  char term[ESP_TERM_SIZE];
  gsize length;
  guint count; /* The dead included. */

  /*< private >*/
  EspStore *store;
  const EspSegment *segment;
  gint64 block_id, posting;
  GString *block;
  EspBytes rest, ids, positions;
} EspCursor;

void esp_cursor_init (EspCursor *self, EspStore *store, const EspSegment *segment);
void esp_cursor_clear (EspCursor *self);

/* Go to the first term at or after @term, or to the next one; FALSE at the end. */
gboolean esp_cursor_seek (EspCursor *self, const char *term);
gboolean esp_cursor_next (EspCursor *self);

/* Append the term's ids, ascending: with the dead, in step with the positions, or without. */
void esp_cursor_read_all (EspCursor *self, GArray *ids);
void esp_cursor_read_live (EspCursor *self, GArray *ids);
void esp_cursor_unite (EspCursor *self, EspIdSet *objects);

/* How many they are without the dead. */
guint esp_cursor_count_live (EspCursor *self);

/* Good until any cursor next reads ids or positions. */
EspBytes esp_cursor_get_positions (EspCursor *self);

/* Takes one object's positions off the front. */
static inline EspBytes
esp_positions_take (EspBytes *positions)
{
  const guint8 *start = positions->next;

  while (esp_bytes_get_varint (positions) % 2 == 1)
    continue;

  return (EspBytes){ start, positions->next, FALSE };
}

/* Passes over the positions of @n_objects. */
void esp_positions_skip (EspBytes *positions, guint n_objects);

/* Makes a segment in memory, from terms given in byte order. */
typedef struct _EspSegmentWriter EspSegmentWriter;

EspSegmentWriter *esp_segment_writer_new (void);
void esp_segment_writer_free (EspSegmentWriter *self);
void esp_segment_writer_add (EspSegmentWriter *self, const char *term, const guint32 *ids,
                             guint n_ids, const void *positions, gsize positions_size);

/* An @id of 0 makes it the newest. */
void esp_segment_writer_save (EspSegmentWriter *self, EspStore *store, guint32 id,
                              EspIdSet *members);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspCursor, esp_cursor_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSegmentWriter, esp_segment_writer_free)
