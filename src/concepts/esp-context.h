/* Formal contexts and their closure: the one logic under diagrams and whole-context counts.
 *
 * A context does not change once it is filled, and is then free to share between threads. */

#pragma once

#include "concepts/esp-bits.h"

typedef struct
{
  guint n_objects, n_attributes;
  gsize column_words, intent_words;
  guint64 *present;   /* The objects that exist. An archive's ids have gaps. */
  guint64 *columns;   /* Each attribute's objects, all of them present. */
  GStrv object_names; /* These two may be NULL. */
  GStrv attribute_names;
} EspContext;

/* Every object is present, and has no attribute. */
EspContext *esp_context_new (guint n_objects, guint n_attributes);
EspContext *esp_context_ref (EspContext *self);
void esp_context_unref (EspContext *self);

static inline guint64 *
esp_context_column (const EspContext *self, guint attribute)
{
  return self->columns + attribute * self->column_words;
}

/* Objects become attributes, so a column of the result is a row. It has no names. */
EspContext *esp_context_transpose (const EspContext *self);

/* The context of these objects alone, numbered as given. It has no names. */
EspContext *esp_context_select (const EspContext *self, const guint *objects, guint n_objects);

/* A set of objects, as the words of its bit set that are not 0: deep in a lattice they are few. */
typedef struct
{
  guint64 bits;
  gsize index;
} EspBlock;

typedef struct
{
  guint n_blocks;
  EspBlock *blocks;
} EspExtent;

/* An empty extent with room for @n_blocks. */
EspExtent *esp_extent_new (gsize n_blocks);
guint esp_extent_count (const EspExtent *self);

/* The objects as guint, ascending; at most @limit of them, spread over the whole. Unref it. */
GArray *esp_extent_list (const EspExtent *self, guint limit);

/* Sets @meet, which has room or is @self, to the objects that are also in @column. Returns whether
 * any was lost. */
static inline gboolean
esp_extent_meet (const EspExtent *self, const guint64 *column, EspExtent *meet)
{
  const EspBlock *block = self->blocks, *end = block + self->n_blocks;
  EspBlock *next = meet->blocks;
  guint64 lost = 0;

  for (; block < end; block++)
    {
      guint64 kept = block->bits & column[block->index];

      lost |= kept ^ block->bits;
      *next = (EspBlock){ kept, block->index };
      next += kept != 0;
    }
  meet->n_blocks = next - meet->blocks;

  return lost != 0;
}

static inline gboolean
esp_extent_within (const EspExtent *self, const guint64 *column)
{
  for (guint i = 0; i < self->n_blocks; i++)
    if ((self->blocks[i].bits & ~column[self->blocks[i].index]) != 0)
      return FALSE;

  return TRUE;
}

/* The two derivations; one after the other is the closure. A NULL @intent is the empty one. Free
 * each result with g_free(). */
EspExtent *esp_context_get_extent (const EspContext *self, const guint64 *intent);
guint64 *esp_context_get_intent (const EspContext *self, const EspExtent *extent);

/* Keeps, of @attributes that are not in the intent of @extent, one for each concept just below it
 * (Lindig's test), and returns how many. @scratch has room for @extent. */
guint esp_context_keep_covers (const EspContext *self, const EspExtent *extent, guint *attributes,
                               guint n_attributes, EspExtent *scratch);

/* The same over all attributes, as an array of guint. Unref it. */
GArray *esp_context_list_covers (const EspContext *self, const EspExtent *extent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspContext, esp_context_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExtent, g_free)
