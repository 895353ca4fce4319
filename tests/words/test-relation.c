/* Jaoua's method against the paper's figures, and against naive versions of its definitions. */

#include "words/esp-cover.h"
#include "words/esp-pair-heap.h"

#define SIDE 8
#define ROUNDS 300

/* A row is a mask of words. */
typedef struct
{
  guint rows[SIDE];
} Matrix;

static guint
list_bits (guint mask, guint32 bits[SIDE])
{
  guint n_bits = 0;

  for (guint i = 0; i < SIDE; i++)
    if (mask >> i & 1)
      bits[n_bits++] = i;

  return n_bits;
}

static EspIdSet *
mask_to_set (guint mask)
{
  guint32 bits[SIDE];

  return esp_id_set_new_from_array (bits, list_bits (mask, bits));
}

static guint
set_to_mask (const EspIdSet *set)
{
  guint mask = 0;

  for (guint i = 0; i < SIDE; i++)
    mask |= (guint) roaring_bitmap_contains (set, i) << i;

  return mask;
}

static EspRelation *
make_relation (const Matrix *matrix)
{
  EspRelation *relation = esp_relation_new ();
  guint32 words[SIDE];

  for (guint i = 0; i < SIDE; i++)
    esp_relation_set_row (relation, i, words, list_bits (matrix->rows[i], words));

  return relation;
}

static Matrix
draw_matrix (GRand *random)
{
  Matrix matrix;

  for (guint i = 0; i < SIDE; i++)
    matrix.rows[i] = g_rand_int_range (random, 0, 1 << SIDE);

  return matrix;
}

/* The documents that have all of @words. */
static guint
naive_extent (const Matrix *matrix, guint words)
{
  guint documents = 0;

  for (guint i = 0; i < SIDE; i++)
    documents |= (guint) ((matrix->rows[i] & words) == words) << i;

  return documents;
}

static int
naive_economy (guint documents, guint words)
{
  int height = __builtin_popcount (documents), width = __builtin_popcount (words);

  return height * width - (height + width);
}

static int
naive_strength (const Matrix *matrix, guint document, guint word)
{
  return naive_economy (naive_extent (matrix, 1U << word), matrix->rows[document]);
}

/* The greatest strength of a pair (g,x) with @documents ⊆ x.C⁻¹, @words ⊆ g.C and x in @among. */
static int
naive_strongest (const Matrix *matrix, guint documents, guint words, guint among)
{
  int best = G_MININT;

  for (guint i = 0; i < SIDE; i++)
    for (guint j = 0; j < SIDE; j++)
      if (((matrix->rows[i] & among) >> j & 1) && (matrix->rows[i] & words) == words
          && (naive_extent (matrix, 1U << j) & documents) == documents)
        best = MAX (best, naive_strength (matrix, i, j));

  return best;
}

static void
test_paper_figures (void)
{
  /* Example 1 has 16 pairs in 6 by 6; example 2 is complete; figure 1 has 5 words and 4 documents.
   */
  g_autoptr (EspRelation) first = make_relation (&(Matrix){ { 007, 007, 016, 034, 060, 041 } });
  g_autoptr (EspRelation) second = make_relation (&(Matrix){ { 07, 07 } });
  g_autoptr (EspRelation) figure = make_relation (&(Matrix){ { 037, 03, 05, 041 } });

  g_assert_cmpfloat_with_epsilon (esp_relation_get_gain (first), 16.0 / 9, 1e-12);
  g_assert_cmpfloat_with_epsilon (esp_relation_get_gain (second), 1, 1e-12);
  g_assert_cmpint (esp_relation_get_strength (figure, (EspPair){ 0, 0 }), ==, 11);
}

static void
test_pseudo_concepts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < ROUNDS; round++)
    {
      Matrix matrix = draw_matrix (random);
      EspPair pair = { round % SIDE, round / SIDE % SIDE };
      g_autoptr (EspRelation) relation = NULL;
      g_autoptr (EspRelation) elementary = NULL;
      g_autoptr (EspRectangle) pseudo = NULL;
      guint documents, words, pairs = 0;

      words = matrix.rows[pair.document] |= 1U << pair.word;
      documents = naive_extent (&matrix, 1U << pair.word);
      for (guint i = 0; i < SIDE; i++)
        pairs += (documents >> i & 1) * __builtin_popcount (matrix.rows[i] & words);
      relation = make_relation (&matrix);
      pseudo = esp_relation_dup_pseudo_concept (relation, pair);
      elementary = esp_relation_dup_elementary (relation, pair);

      g_assert_cmpuint (set_to_mask (pseudo->documents), ==, documents);
      g_assert_cmpuint (set_to_mask (pseudo->words), ==, words);
      g_assert_cmpfloat (
          esp_relation_get_gain (elementary), ==,
          esp_gain (pairs, __builtin_popcount (documents), __builtin_popcount (words)));
    }
}

static void
assert_heap_order (EspPairHeap *heap, const Matrix *matrix)
{
  g_autoptr (GArray) pairs = esp_pair_heap_list_words (heap, SIDE);
  guint unlisted = 0;

  for (guint i = 0; i < SIDE; i++)
    unlisted |= matrix->rows[i];

  for (guint i = 0; i < pairs->len; i++)
    {
      EspPair pair = g_array_index (pairs, EspPair, i);

      g_assert_true ((matrix->rows[pair.document] & unlisted) >> pair.word & 1);
      g_assert_cmpint (naive_strength (matrix, pair.document, pair.word), ==,
                       naive_strongest (matrix, 0, 0, unlisted));
      unlisted &= ~(1U << pair.word);
    }
  g_assert_cmpuint (unlisted, ==, 0);
}

static void
test_heap_follows_changes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (EspRelation) relation = esp_relation_new ();
  g_autoptr (EspPairHeap) heap = esp_pair_heap_new (relation);
  Matrix matrix = { { 0 } };

  for (guint round = 0; round < ROUNDS; round++)
    {
      guint document = g_rand_int_range (random, 0, SIDE);
      g_autoptr (EspRelation) afresh = NULL;
      g_autoptr (EspPairHeap) rebuilt = NULL;
      guint32 words[SIDE];

      matrix.rows[document] = round % 5 == 4 ? 0 : g_rand_int_range (random, 0, 1 << SIDE);
      esp_pair_heap_set_row (heap, document, words, list_bits (matrix.rows[document], words));
      assert_heap_order (heap, &matrix);

      afresh = make_relation (&matrix);
      rebuilt = esp_pair_heap_new (afresh);
      assert_heap_order (rebuilt, &matrix);
    }
}

static void
test_operators (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint round = 0; round < ROUNDS; round++)
    {
      Matrix matrix = draw_matrix (random);
      guint given = round % (1 << SIDE);
      g_autoptr (EspRelation) relation = make_relation (&matrix);
      g_autoptr (EspIdSet) set = mask_to_set (given);
      gint64 strength = G_MININT;
      EspPair bridge;

      if (esp_relation_bridge_documents (relation, set, &bridge))
        {
          strength = esp_relation_get_strength (relation, bridge);
          g_assert_cmpuint (naive_extent (&matrix, 1U << bridge.word) & given, ==, given);
        }
      g_assert_cmpint (strength, ==, naive_strongest (&matrix, given, 0, G_MAXUINT));

      strength = G_MININT;
      if (esp_relation_bridge_words (relation, set, &bridge))
        {
          strength = esp_relation_get_strength (relation, bridge);
          g_assert_cmpuint (matrix.rows[bridge.document] & given, ==, given);
        }
      g_assert_cmpint (strength, ==, naive_strongest (&matrix, 0, given, G_MAXUINT));
    }
}

/* The first uncovered pair whose elementary relation has the greatest gain. */
static EspPair
naive_seed (const EspRelation *relation, const Matrix *uncovered)
{
  double best = -G_MAXDOUBLE;
  EspPair seed = { SIDE, SIDE };

  for (guint i = 0; i < SIDE * SIDE; i++)
    if (uncovered->rows[i / SIDE] >> i % SIDE & 1)
      {
        EspPair pair = { i / SIDE, i % SIDE };
        g_autoptr (EspRelation) elementary = esp_relation_dup_elementary (relation, pair);

        if (esp_relation_get_gain (elementary) > best)
          {
            best = esp_relation_get_gain (elementary);
            seed = pair;
          }
      }

  return seed;
}

static int
naive_optimum (const Matrix *matrix, EspPair seed)
{
  int best = G_MININT;

  for (guint words = 0; words < 1 << SIDE; words++)
    if ((words >> seed.word & 1) && (matrix->rows[seed.document] & words) == words)
      best = MAX (best, naive_economy (naive_extent (matrix, words), words));

  return best;
}

/* However short the search, it gives a cover by concepts; given time, they are optimal. */
static void
test_cover (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint steps = GPOINTER_TO_UINT (data);

  for (guint round = 0; round < ROUNDS / 5; round++)
    {
      Matrix matrix = draw_matrix (random), uncovered = matrix, nothing = { { 0 } };
      g_autoptr (EspRelation) relation = make_relation (&matrix);
      g_autoptr (GPtrArray) cover = esp_cover_find (relation, G_MAXUINT, steps);

      for (guint i = 0; i < cover->len; i++)
        {
          const EspRectangle *found = cover->pdata[i];
          guint documents = set_to_mask (found->documents), words = set_to_mask (found->words);
          EspPair seed = naive_seed (relation, &uncovered);
          guint shared = G_MAXUINT;

          g_assert_true ((documents >> seed.document & 1) && (words >> seed.word & 1));
          if (steps == G_MAXUINT)
            g_assert_cmpint (naive_economy (documents, words), ==, naive_optimum (&matrix, seed));
          for (guint j = 0; j < SIDE; j++)
            if (documents >> j & 1)
              {
                shared &= matrix.rows[j];
                uncovered.rows[j] &= ~words;
              }
          g_assert_cmpuint (shared, ==, words);
          g_assert_cmpuint (naive_extent (&matrix, words), ==, documents);
        }
      g_assert_cmpmem (&uncovered, sizeof uncovered, &nothing, sizeof nothing);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/words/relation/paper-figures", test_paper_figures);
  g_test_add_func ("/words/relation/pseudo-concepts", test_pseudo_concepts);
  g_test_add_func ("/words/relation/operators", test_operators);
  g_test_add_func ("/words/heap/follows-changes", test_heap_follows_changes);
  g_test_add_data_func ("/words/cover/optimal", GUINT_TO_POINTER (G_MAXUINT), test_cover);
  g_test_add_data_func ("/words/cover/bounded", GUINT_TO_POINTER (1), test_cover);

  return g_test_run ();
}
