#include "store/esp-union.h"

/* So many terms go straight into the set, since the bits must be cleared and then searched. */
#define DIRECT_TERMS 8

void
esp_union_init (EspUnion *self, const EspSegment *segment, EspIdSet *objects)
{
  *self = (EspUnion){ objects, segment };
}

static void
make_bits (EspUnion *self)
{
  const EspIdSet *members = self->segment->members;

  self->first = roaring_bitmap_is_empty (members) ? 0 : roaring_bitmap_minimum (members);
  self->n_words = (roaring_bitmap_maximum (members) - self->first) / 64 + 1;
  self->bits = g_new0 (guint64, self->n_words);
  self->ids = g_array_new (FALSE, FALSE, sizeof (guint32));
}

void
esp_union_add (EspUnion *self, EspCursor *cursor)
{
  if (self->n_terms++ < DIRECT_TERMS || cursor->count >= ESP_BITMAP_MIN)
    {
      esp_cursor_unite (cursor, self->objects);
      return;
    }

  if (self->bits == NULL)
    make_bits (self);

  esp_cursor_read_live (cursor, g_array_set_size (self->ids, 0));
  for (guint i = 0; i < self->ids->len; i++)
    {
      guint32 place = g_array_index (self->ids, guint32, i) - self->first;

      if (place / 64 < self->n_words)
        self->bits[place / 64] |= G_GUINT64_CONSTANT (1) << place % 64;
    }
}

void
esp_union_finish (EspUnion *self)
{
  g_autoptr (EspIdSet) gathered = NULL;

  if (self->bits == NULL)
    return;

  gathered = esp_id_set_new ();
  for (guint32 i = 0; i < self->n_words; i++)
    {
      guint32 ids[64];
      guint n_ids = 0;

      for (guint64 word = self->bits[i]; word != 0; word &= word - 1)
        ids[n_ids++] = self->first + 64 * i + __builtin_ctzll (word);
      roaring_bitmap_add_many (gathered, n_ids, ids);
    }
  roaring_bitmap_or_inplace (self->objects, gathered);

  g_clear_pointer (&self->bits, g_free);
  g_clear_pointer (&self->ids, g_array_unref);
}
