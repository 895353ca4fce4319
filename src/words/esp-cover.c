#include "words/esp-cover.h"

typedef struct
{
  EspPair pair;
  double gain; /* Of its elementary relation. */
} Seed;

/* A word that could join the intent, and how many of the extent have it. */
typedef struct
{
  guint32 word;
  guint support;
} Choice;

typedef struct
{
  GPtrArray *columns; /* EspIdSet by word: w.C⁻¹. */
  guint steps_left;
  EspIdSet *best; /* The extent of the best concept so far. */
  double best_gain;
} Search;

static GPtrArray *
transpose (const EspRelation *relation)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func (esp_id_set_free);

  while (columns->len < esp_relation_get_width (relation))
    g_ptr_array_add (columns, esp_id_set_new ());

  for (guint document = 0; document < esp_relation_get_height (relation); document++)
    {
      guint n_words;
      const guint32 *words = esp_relation_get_row (relation, document, &n_words);

      for (guint i = 0; i < n_words; i++)
        roaring_bitmap_add (columns->pdata[words[i]], document);
    }

  return columns;
}

/* ER(d,w) has as many pairs as the documents of w share words with d, so one count of shared words
 * serves all the pairs of d. @holders has room for every document. */
static void
weigh_row (const EspRelation *relation, GPtrArray *columns, guint32 document, guint32 *holders,
           GArray *seeds)
{
  g_autofree guint *shared = g_new0 (guint, esp_relation_get_height (relation));
  guint n_words;
  const guint32 *words = esp_relation_get_row (relation, document, &n_words);

  for (guint i = 0; i < n_words; i++)
    {
      roaring_bitmap_to_uint32_array (columns->pdata[words[i]], holders);
      for (guint j = esp_relation_count_documents (relation, words[i]); j-- > 0;)
        shared[holders[j]]++;
    }

  for (guint i = 0; i < n_words; i++)
    {
      guint n_holders = esp_relation_count_documents (relation, words[i]);
      Seed seed = { { document, words[i] }, 0 };
      guint64 pairs = 0;

      roaring_bitmap_to_uint32_array (columns->pdata[words[i]], holders);
      for (guint j = 0; j < n_holders; j++)
        pairs += shared[holders[j]];
      seed.gain = esp_gain (pairs, n_holders, n_words);
      g_array_append_val (seeds, seed);
    }
}

static int
compare_seeds (gconstpointer one, gconstpointer other)
{
  double lead = ((const Seed *) one)->gain - ((const Seed *) other)->gain;

  return (lead < 0) - (lead > 0);
}

static int
compare_choices (gconstpointer one, gconstpointer other)
{
  return (int) ((const Choice *) other)->support - (int) ((const Choice *) one)->support;
}

static double
rectangle_gain (guint documents, guint words)
{
  return esp_gain ((guint64) documents * words, documents, words);
}

/* No rectangle that adds some of @choices, sorted by support, to @n_shared words gains more. */
static double
bound_gain (const Choice *choices, guint n_choices, guint n_shared)
{
  double bound = -1;

  for (guint i = 0; i < n_choices; i++)
    bound = MAX (bound, rectangle_gain (choices[i].support, n_shared + i + 1));

  return bound;
}

/* Branch and bound over the rectangles inside @extent, whose documents all have @n_shared words
 * already and may have some of @offered. */
static void
explore (Search *search, const EspIdSet *extent, guint n_shared, const Choice *offered,
         guint n_offered)
{
  g_autoptr (GArray) open = g_array_sized_new (FALSE, FALSE, sizeof (Choice), n_offered);
  guint size = esp_id_set_count (extent);

  search->steps_left -= MIN (search->steps_left, n_offered + 1);
  for (guint i = 0; i < n_offered; i++)
    {
      Choice choice = offered[i];

      choice.support = roaring_bitmap_and_cardinality (extent, search->columns->pdata[choice.word]);
      if (choice.support == size)
        n_shared++;
      else if (choice.support > 1)
        g_array_append_val (open, choice);
    }

  if (search->best == NULL || rectangle_gain (size, n_shared) > search->best_gain)
    {
      g_clear_pointer (&search->best, esp_id_set_free);
      search->best = roaring_bitmap_copy (extent);
      search->best_gain = rectangle_gain (size, n_shared);
    }

  g_array_sort (open, compare_choices);
  for (guint i = 0; i < open->len && search->steps_left > 0; i++)
    {
      const Choice *next = &g_array_index (open, Choice, i);
      g_autoptr (EspIdSet) narrower = NULL;

      if (bound_gain (next, open->len - i, n_shared) <= search->best_gain)
        break;
      narrower = roaring_bitmap_and (extent, search->columns->pdata[next->word]);
      explore (search, narrower, n_shared + 1, next + 1, open->len - i - 1);
    }
}

static EspRectangle *
find_optimal_concept (const EspRelation *relation, GPtrArray *columns, EspPair pair, guint steps)
{
  Search search = { columns, steps, NULL, 0 };
  guint n_words;
  const guint32 *words = esp_relation_get_row (relation, pair.document, &n_words);
  g_autofree Choice *choices = g_new0 (Choice, n_words);
  EspRectangle *found = g_new (EspRectangle, 1);

  for (guint i = 0; i < n_words; i++)
    choices[i].word = words[i];
  explore (&search, columns->pdata[pair.word], 0, choices, n_words);

  found->documents = search.best;
  found->words = esp_id_set_new ();
  for (guint i = 0; i < n_words; i++)
    if (roaring_bitmap_is_subset (found->documents, columns->pdata[words[i]]))
      roaring_bitmap_add (found->words, words[i]);

  return found;
}

static gboolean
is_covered (const GPtrArray *cover, EspPair pair)
{
  for (guint i = 0; i < cover->len; i++)
    {
      const EspRectangle *rectangle = cover->pdata[i];

      if (roaring_bitmap_contains (rectangle->documents, pair.document)
          && roaring_bitmap_contains (rectangle->words, pair.word))
        return TRUE;
    }

  return FALSE;
}

GPtrArray *
esp_cover_find (const EspRelation *relation, guint limit, guint steps)
{
  GPtrArray *cover = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_rectangle_free);
  g_autoptr (GPtrArray) columns = transpose (relation);
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (Seed));
  g_autofree guint32 *holders = g_new (guint32, esp_relation_get_height (relation));

  for (guint document = 0; document < esp_relation_get_height (relation); document++)
    weigh_row (relation, columns, document, holders, seeds);
  g_array_sort (seeds, compare_seeds);

  for (guint i = 0; i < seeds->len && cover->len < limit; i++)
    {
      EspPair pair = g_array_index (seeds, Seed, i).pair;

      if (!is_covered (cover, pair))
        g_ptr_array_add (cover, find_optimal_concept (relation, columns, pair, steps));
    }

  return cover;
}
