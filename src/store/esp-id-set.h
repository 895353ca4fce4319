/* Sets of object ids. They are CRoaring bitmaps, and roaring_bitmap_*() is their algebra. Ids start
 * at 1, rise in the order of adding, and are never used twice. */

#pragma once

#include <glib.h>
#include <roaring/roaring.h>

typedef roaring_bitmap_t EspIdSet;

/* Each of these returns a new set. */
EspIdSet *esp_id_set_new (void);
EspIdSet *esp_id_set_new_single (guint32 id);
EspIdSet *esp_id_set_new_from_array (const guint32 *ids, gsize n_ids);
void esp_id_set_free (gpointer self);

static inline guint
esp_id_set_count (const EspIdSet *self)
{
  return (guint) roaring_bitmap_get_cardinality (self);
}

/* The ids as guint32, ascending. Unref the result. */
GArray *esp_id_set_to_array (const EspIdSet *self);

/* At most @limit of the ids, evenly spread and the same on every call. Unref the result. */
GArray *esp_id_set_sample (const EspIdSet *self, guint limit);

/* Roaring's portable form. Reading returns NULL for bytes that are not in it. */
GBytes *esp_id_set_to_bytes (EspIdSet *self);
EspIdSet *esp_id_set_new_from_bytes (const void *bytes, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspIdSet, esp_id_set_free)
