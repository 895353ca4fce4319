/* The paper's matrix of strengths is not stored: a strength follows from the sizes of one row and
 * one column, which the relation keeps. */

#include "words/esp-pair-heap.h"

struct _EspPairHeap
{
  EspRelation *relation;
  GArray *pairs; /* EspPair; the children of i are 2i + 1 and 2i + 2. */
};

static void
sift_down (EspPairHeap *self, gsize place, gsize size)
{
  EspPair *pairs = (EspPair *) self->pairs->data;
  EspPair sinking = pairs[place];

  for (gsize child; (child = 2 * place + 1) < size; place = child)
    {
      if (child + 1 < size
          && esp_relation_precedes (self->relation, pairs[child + 1], pairs[child]))
        child++;
      if (!esp_relation_precedes (self->relation, pairs[child], sinking))
        break;
      pairs[place] = pairs[child];
    }
  pairs[place] = sinking;
}

static void
restore_order (EspPairHeap *self)
{
  for (gsize place = self->pairs->len / 2; place-- > 0;)
    sift_down (self, place, self->pairs->len);
}

static void
append_row (GArray *pairs, const EspRelation *relation, guint32 document)
{
  guint n_words;
  const guint32 *words = esp_relation_get_row (relation, document, &n_words);

  for (guint i = 0; i < n_words; i++)
    {
      EspPair pair = { document, words[i] };

      g_array_append_val (pairs, pair);
    }
}

EspPairHeap *
esp_pair_heap_new_from_pairs (EspRelation *relation, GArray *pairs)
{
  EspPairHeap *self = g_new (EspPairHeap, 1);

  self->relation = relation;
  self->pairs = g_array_ref (pairs);
  restore_order (self);

  return self;
}

EspPairHeap *
esp_pair_heap_new (EspRelation *relation)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (EspPair));

  for (guint document = 0; document < esp_relation_get_height (relation); document++)
    append_row (pairs, relation, document);

  return esp_pair_heap_new_from_pairs (relation, pairs);
}

void
esp_pair_heap_free (EspPairHeap *self)
{
  g_array_unref (self->pairs);
  g_free (self);
}

void
esp_pair_heap_set_row (EspPairHeap *self, guint32 document, const guint32 *words, guint n_words)
{
  for (guint i = self->pairs->len; i-- > 0;)
    if (g_array_index (self->pairs, EspPair, i).document == document)
      g_array_remove_index_fast (self->pairs, i);

  esp_relation_set_row (self->relation, document, words, n_words);
  append_row (self->pairs, self->relation, document);

  /* Every pair that shares a word with the row has changed its strength, wherever it lies. */
  restore_order (self);
}

GArray *
esp_pair_heap_list_words (EspPairHeap *self, guint limit)
{
  g_autoptr (EspIdSet) seen = esp_id_set_new ();
  GArray *strongest = g_array_new (FALSE, FALSE, sizeof (EspPair));
  EspPair *pairs = (EspPair *) self->pairs->data;

  for (gsize size = self->pairs->len; size > 0 && strongest->len < limit; size--)
    {
      EspPair root = pairs[0];

      if (roaring_bitmap_add_checked (seen, root.word))
        g_array_append_val (strongest, root);
      pairs[0] = pairs[size - 1];
      pairs[size - 1] = root;
      sift_down (self, 0, size - 1);
    }
  restore_order (self);

  return strongest;
}
