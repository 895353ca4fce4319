/* Formal contexts and their closure. */

#include "concepts/esp-context.h"

EspContext *
esp_context_new (guint n_objects, guint n_attributes)
{
  EspContext *self = g_atomic_rc_box_new0 (EspContext);

  self->n_objects = n_objects;
  self->n_attributes = n_attributes;
  self->column_words = esp_bits_words (n_objects);
  self->intent_words = esp_bits_words (n_attributes);
  self->columns = g_new0 (guint64, self->column_words * n_attributes + 1);
  self->present = g_new (guint64, self->column_words);
  memset (self->present, 0xFF, self->column_words * sizeof (guint64));
  self->present[self->column_words - 1] = esp_bits_mask (n_objects) - 1;

  return self;
}

EspContext *
esp_context_ref (EspContext *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
context_clear (gpointer data)
{
  EspContext *self = data;

  g_free (self->present);
  g_free (self->columns);
  g_strfreev (self->object_names);
  g_strfreev (self->attribute_names);
}

void
esp_context_unref (EspContext *self)
{
  g_atomic_rc_box_release_full (self, context_clear);
}

EspContext *
esp_context_transpose (const EspContext *self)
{
  EspContext *rows = esp_context_new (self->n_attributes, self->n_objects);

  for (guint attribute = 0; attribute < self->n_attributes; attribute++)
    for (gsize i = 0; i < self->column_words; i++)
      for (guint64 word = esp_context_column (self, attribute)[i]; word != 0; word &= word - 1)
        esp_bits_add (esp_context_column (rows, esp_bits_first (word, i)), attribute);

  return rows;
}

EspContext *
esp_context_select (const EspContext *self, const guint *objects, guint n_objects)
{
  EspContext *part = esp_context_new (n_objects, self->n_attributes);

  for (guint attribute = 0; attribute < self->n_attributes; attribute++)
    {
      const guint64 *from = esp_context_column (self, attribute);
      guint64 *to = esp_context_column (part, attribute);

      for (guint i = 0; i < n_objects; i++)
        to[i / ESP_BITS_PER_WORD] |= esp_bits_has (from, objects[i]) ? esp_bits_mask (i) : 0;
    }

  return part;
}

EspExtent *
esp_extent_new (gsize n_blocks)
{
  EspExtent *self = g_malloc (sizeof (EspExtent) + n_blocks * sizeof (EspBlock));

  *self = (EspExtent){ 0, (EspBlock *) (self + 1) };

  return self;
}

guint
esp_extent_count (const EspExtent *self)
{
  guint count = 0;

  for (guint i = 0; i < self->n_blocks; i++)
    count += __builtin_popcountll (self->blocks[i].bits);

  return count;
}

/* One object from each of @limit equal stretches, at a place that varies from one to the next: a
 * fixed stride would fall in step with mail that arrives on a schedule. */
static guint64
get_sample_rank (guint stretch, guint limit, guint count)
{
  guint64 start = (guint64) stretch * count / limit, end = (guint64) (stretch + 1) * count / limit;

  return start + (stretch * 2654435761U >> 8) % MAX (end - start, 1);
}

GArray *
esp_extent_list (const EspExtent *self, guint limit)
{
  guint count = esp_extent_count (self), wanted = MIN (limit, count), passed = 0, block = 0;
  GArray *objects = g_array_sized_new (FALSE, FALSE, sizeof (guint), wanted + 1);

  while (objects->len < wanted)
    {
      guint64 rank = get_sample_rank (objects->len, wanted, count), word;
      guint object;

      while (passed + (guint) __builtin_popcountll (self->blocks[block].bits) <= rank)
        passed += __builtin_popcountll (self->blocks[block++].bits);
      for (word = self->blocks[block].bits; rank > passed; rank--)
        word &= word - 1;
      object = esp_bits_first (word, self->blocks[block].index);
      g_array_append_val (objects, object);
    }

  return objects;
}

EspExtent *
esp_context_get_extent (const EspContext *self, const guint64 *intent)
{
  EspExtent *extent = esp_extent_new (self->column_words);

  for (gsize i = 0; i < self->column_words; i++)
    if (self->present[i] != 0)
      extent->blocks[extent->n_blocks++] = (EspBlock){ self->present[i], i };

  for (guint attribute = 0; intent != NULL && attribute < self->n_attributes; attribute++)
    if (esp_bits_has (intent, attribute))
      esp_extent_meet (extent, esp_context_column (self, attribute), extent);

  return extent;
}

guint64 *
esp_context_get_intent (const EspContext *self, const EspExtent *extent)
{
  guint64 *intent = g_new0 (guint64, self->intent_words);

  for (guint attribute = 0; attribute < self->n_attributes; attribute++)
    if (esp_extent_within (extent, esp_context_column (self, attribute)))
      esp_bits_add (intent, attribute);

  return intent;
}

static gboolean
is_within_any (const EspContext *self, const EspExtent *extent, const guint *attributes,
               guint n_attributes)
{
  for (guint i = 0; i < n_attributes; i++)
    if (esp_extent_within (extent, esp_context_column (self, attributes[i])))
      return TRUE;

  return FALSE;
}

guint
esp_context_keep_covers (const EspContext *self, const EspExtent *extent, guint *attributes,
                         guint n_attributes, EspExtent *scratch)
{
  guint n_kept = 0;

  for (guint i = 0; i < n_attributes; i++)
    {
      esp_extent_meet (extent, esp_context_column (self, attributes[i]), scratch);
      if (!is_within_any (self, scratch, attributes, n_kept)
          && !is_within_any (self, scratch, attributes + i + 1, n_attributes - i - 1))
        attributes[n_kept++] = attributes[i];
    }

  return n_kept;
}

GArray *
esp_context_list_covers (const EspContext *self, const EspExtent *extent)
{
  g_autoptr (EspExtent) scratch = esp_extent_new (extent->n_blocks);
  GArray *attributes = g_array_sized_new (FALSE, FALSE, sizeof (guint), self->n_attributes + 1);

  for (guint attribute = 0; attribute < self->n_attributes; attribute++)
    if (!esp_extent_within (extent, esp_context_column (self, attribute)))
      g_array_append_val (attributes, attribute);

  return g_array_set_size (
      attributes, esp_context_keep_covers (self, extent, &g_array_index (attributes, guint, 0),
                                           attributes->len, scratch));
}
