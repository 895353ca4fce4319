#include "store/esp-id-set.h"

EspIdSet *
esp_id_set_new (void)
{
  return roaring_bitmap_create ();
}

EspIdSet *
esp_id_set_new_single (guint32 id)
{
  return esp_id_set_new_from_array (&id, 1);
}

EspIdSet *
esp_id_set_new_from_array (const guint32 *ids, gsize n_ids)
{
  return roaring_bitmap_of_ptr (n_ids, ids);
}

void
esp_id_set_free (gpointer self)
{
  if (self != NULL)
    roaring_bitmap_free (self);
}

GArray *
esp_id_set_to_array (const EspIdSet *self)
{
  guint count = esp_id_set_count (self);
  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (guint32), count + 1);

  g_array_set_size (ids, count);
  roaring_bitmap_to_uint32_array (self, &g_array_index (ids, guint32, 0));

  return ids;
}

GArray *
esp_id_set_sample (const EspIdSet *self, guint limit)
{
  GArray *ids = esp_id_set_to_array (self);

  if (ids->len <= limit)
    return ids;

  for (guint i = 0; i < limit; i++)
    g_array_index (ids, guint32, i) = g_array_index (ids, guint32, (guint64) i * ids->len / limit);

  return g_array_set_size (ids, limit);
}

GBytes *
esp_id_set_to_bytes (EspIdSet *self)
{
  char *bytes;

  roaring_bitmap_run_optimize (self);
  bytes = g_malloc (roaring_bitmap_portable_size_in_bytes (self));

  return g_bytes_new_take (bytes, roaring_bitmap_portable_serialize (self, bytes));
}

EspIdSet *
esp_id_set_new_from_bytes (const void *bytes, gsize length)
{
  /* Measured first, because CRoaring prints to standard error when it refuses. */
  if (length == 0 || roaring_bitmap_portable_deserialize_size (bytes, length) == 0)
    return NULL;

  return roaring_bitmap_portable_deserialize_safe (bytes, length);
}
