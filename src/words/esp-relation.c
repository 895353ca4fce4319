#include "words/esp-relation.h"

typedef struct
{
  guint32 *words;
  guint n_words;
} Row;

struct _EspRelation
{
  GArray *rows;    /* Row, by document. */
  GArray *columns; /* guint32 by word: how many documents have it. */
};

void
esp_rectangle_free (EspRectangle *self)
{
  esp_id_set_free (self->documents);
  esp_id_set_free (self->words);
  g_free (self);
}

static void
clear_row (gpointer row)
{
  g_free (((Row *) row)->words);
}

EspRelation *
esp_relation_new (void)
{
  EspRelation *self = g_new (EspRelation, 1);

  self->rows = g_array_new (FALSE, TRUE, sizeof (Row));
  self->columns = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_array_set_clear_func (self->rows, clear_row);

  return self;
}

void
esp_relation_free (EspRelation *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->columns);
  g_free (self);
}

void
esp_relation_set_row (EspRelation *self, guint32 document, const guint32 *words, guint n_words)
{
  g_autoptr (EspIdSet) distinct = esp_id_set_new_from_array (words, n_words);
  Row *row;

  if (document >= self->rows->len)
    g_array_set_size (self->rows, document + 1);
  row = &g_array_index (self->rows, Row, document);
  for (guint i = 0; i < row->n_words; i++)
    g_array_index (self->columns, guint32, row->words[i])--;

  row->n_words = esp_id_set_count (distinct);
  row->words = g_renew (guint32, row->words, row->n_words);
  roaring_bitmap_to_uint32_array (distinct, row->words);

  if (row->n_words > 0 && row->words[row->n_words - 1] >= self->columns->len)
    g_array_set_size (self->columns, row->words[row->n_words - 1] + 1);
  for (guint i = 0; i < row->n_words; i++)
    g_array_index (self->columns, guint32, row->words[i])++;
}

void
esp_relation_drop_words (EspRelation *self, guint32 document)
{
  g_clear_pointer (&g_array_index (self->rows, Row, document).words, g_free);
}

const guint32 *
esp_relation_get_row (const EspRelation *self, guint32 document, guint *n_words)
{
  const Row *row = &g_array_index (self->rows, Row, document);

  *n_words = row->n_words;

  return row->words;
}

guint
esp_relation_get_height (const EspRelation *self)
{
  return self->rows->len;
}

guint
esp_relation_get_width (const EspRelation *self)
{
  return self->columns->len;
}

guint
esp_relation_count_documents (const EspRelation *self, guint32 word)
{
  return word < self->columns->len ? g_array_index (self->columns, guint32, word) : 0;
}

double
esp_gain (guint64 pairs, guint64 documents, guint64 words)
{
  double density = pairs > 0 ? (double) pairs / ((double) documents * (double) words) : 0;

  return density * ((double) pairs - (double) (documents + words));
}

double
esp_relation_get_gain (const EspRelation *self)
{
  guint64 pairs = 0, documents = 0, words = 0;

  for (guint i = 0; i < self->rows->len; i++)
    documents += g_array_index (self->rows, Row, i).n_words > 0;
  for (guint i = 0; i < self->columns->len; i++)
    {
      pairs += g_array_index (self->columns, guint32, i);
      words += g_array_index (self->columns, guint32, i) > 0;
    }

  return esp_gain (pairs, documents, words);
}

gint64
esp_relation_get_strength (const EspRelation *self, EspPair pair)
{
  gint64 words = g_array_index (self->rows, Row, pair.document).n_words;
  gint64 documents = g_array_index (self->columns, guint32, pair.word);

  return words * documents - (words + documents);
}

gboolean
esp_relation_precedes (const EspRelation *self, EspPair one, EspPair other)
{
  gint64 lead = esp_relation_get_strength (self, one) - esp_relation_get_strength (self, other);

  if (lead != 0)
    return lead > 0;

  return one.word != other.word ? one.word < other.word : one.document < other.document;
}

/* How many of @words the document has. */
static guint
count_shared (const EspRelation *self, guint32 document, const EspIdSet *words)
{
  const Row *row = &g_array_index (self->rows, Row, document);
  guint shared = 0;

  for (guint i = 0; i < row->n_words; i++)
    shared += roaring_bitmap_contains (words, row->words[i]);

  return shared;
}

EspRectangle *
esp_relation_dup_pseudo_concept (const EspRelation *self, EspPair pair)
{
  const Row *row = &g_array_index (self->rows, Row, pair.document);
  g_autoptr (EspIdSet) word = esp_id_set_new_single (pair.word);
  EspRectangle *rectangle = g_new (EspRectangle, 1);

  rectangle->words = esp_id_set_new_from_array (row->words, row->n_words);
  rectangle->documents = esp_id_set_new ();
  for (guint i = 0; i < self->rows->len; i++)
    if (count_shared (self, i, word) > 0)
      roaring_bitmap_add (rectangle->documents, i);

  return rectangle;
}

EspRelation *
esp_relation_dup_elementary (const EspRelation *self, EspPair pair)
{
  g_autoptr (EspRectangle) bounds = esp_relation_dup_pseudo_concept (self, pair);
  g_autofree guint32 *kept = g_new (guint32, esp_id_set_count (bounds->words));
  EspRelation *elementary = esp_relation_new ();

  for (guint document = 0; document < self->rows->len; document++)
    {
      const Row *row = &g_array_index (self->rows, Row, document);
      guint n_kept = 0;

      if (!roaring_bitmap_contains (bounds->documents, document))
        continue;
      for (guint i = 0; i < row->n_words; i++)
        if (roaring_bitmap_contains (bounds->words, row->words[i]))
          kept[n_kept++] = row->words[i];
      esp_relation_set_row (elementary, document, kept, n_kept);
    }

  return elementary;
}

static void
keep_stronger (const EspRelation *self, EspPair pair, EspPair *best, gboolean *found)
{
  if (!*found || esp_relation_precedes (self, pair, *best))
    *best = pair;
  *found = TRUE;
}

gboolean
esp_relation_bridge_documents (const EspRelation *self, const EspIdSet *documents, EspPair *bridge)
{
  g_autofree guint *holders = g_new0 (guint, self->columns->len);
  guint wanted = esp_id_set_count (documents);
  gboolean found = FALSE;

  for (guint document = 0; document < self->rows->len; document++)
    {
      const Row *row = &g_array_index (self->rows, Row, document);

      if (roaring_bitmap_contains (documents, document))
        for (guint i = 0; i < row->n_words; i++)
          holders[row->words[i]]++;
    }

  for (guint document = 0; document < self->rows->len; document++)
    {
      const Row *row = &g_array_index (self->rows, Row, document);

      for (guint i = 0; i < row->n_words; i++)
        if (holders[row->words[i]] == wanted)
          keep_stronger (self, (EspPair){ document, row->words[i] }, bridge, &found);
    }

  return found;
}

gboolean
esp_relation_bridge_words (const EspRelation *self, const EspIdSet *words, EspPair *bridge)
{
  guint wanted = esp_id_set_count (words);
  gboolean found = FALSE;

  for (guint document = 0; document < self->rows->len; document++)
    {
      const Row *row = &g_array_index (self->rows, Row, document);

      if (count_shared (self, document, words) == wanted)
        for (guint i = 0; i < row->n_words; i++)
          keep_stronger (self, (EspPair){ document, row->words[i] }, bridge, &found);
    }

  return found;
}
