/* Associative concepts, induction and hypotheses, against the definitions of Ferré and Ridoux
 * worked through by brute force on small random contexts. */

#include "concepts/esp-hypotheses.h"
#include "concepts/esp-induction.h"

#define MAX_OBJECTS 24
#define MAX_FEATURES 10
#define ROUNDS 400

/* Objects and features are bits. Object i has the id i + 1. */
typedef struct
{
  EspIncidence incidence;
  guint n_objects, n_features;
  guint32 has[MAX_OBJECTS];
  guint32 domain;
  GArray *rows[MAX_OBJECTS];
  EspIdSet *extents[MAX_FEATURES];
  guint n_rows_read;
} Context;

static GArray *
to_features (guint32 bits)
{
  GArray *features = esp_feature_set_new ();

  for (guint i = 0; i < 32; i++)
    if (bits >> i & 1)
      g_array_append_val (features, i);

  return features;
}

static guint32
from_features (const GArray *features)
{
  guint32 bits = 0;

  for (guint i = 0; i < features->len; i++)
    bits |= 1U << g_array_index (features, guint, i);

  return bits;
}

static EspIdSet *
to_objects (guint32 bits)
{
  EspIdSet *objects = esp_id_set_new ();

  for (guint i = 0; i < 32; i++)
    if (bits >> i & 1)
      roaring_bitmap_add (objects, i + 1);

  return objects;
}

static guint32
from_objects (const EspIdSet *objects)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);

  return from_features (ids) >> 1;
}

static const GArray *
get_row (EspIncidence *incidence, guint32 object)
{
  ((Context *) incidence)->n_rows_read++;

  return ((Context *) incidence)->rows[object - 1];
}

static const EspIdSet *
get_extent (EspIncidence *incidence, guint feature)
{
  return ((Context *) incidence)->extents[feature];
}

static gboolean
never_stopped (EspIncidence *incidence)
{
  return FALSE;
}

static Context *
context_new (const guint32 *has, guint n_objects, guint n_features, guint32 domain)
{
  Context *self = g_new0 (Context, 1);

  *self = (Context){ { get_row, get_extent, never_stopped }, n_objects, n_features };
  self->domain = domain & ((1U << n_objects) - 1);
  for (guint i = 0; i < n_features; i++)
    self->extents[i] = esp_id_set_new ();
  for (guint i = 0; i < n_objects; i++)
    {
      self->has[i] = has[i];
      self->rows[i] = to_features (has[i]);
      for (guint j = 0; j < n_features; j++)
        if (has[i] >> j & 1)
          roaring_bitmap_add (self->extents[j], i + 1);
    }

  return self;
}

static void
context_free (Context *self)
{
  for (guint i = 0; i < self->n_objects; i++)
    g_array_unref (self->rows[i]);
  for (guint i = 0; i < self->n_features; i++)
    esp_id_set_free (self->extents[i]);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Context, context_free)

static guint32
random_bits (GRand *random, guint n_bits, double density)
{
  guint32 bits = 0;

  for (guint i = 0; i < n_bits; i++)
    bits |= (guint32) (g_rand_double (random) < density) << i;

  return bits;
}

static Context *
context_new_random (GRand *random)
{
  guint n_objects = g_rand_int_range (random, 0, MAX_OBJECTS + 1);
  guint n_features = g_rand_int_range (random, 1, MAX_FEATURES + 1);
  double density = g_rand_double_range (random, 0.1, 0.9);
  guint32 has[MAX_OBJECTS] = { 0 };

  for (guint i = 0; i < n_objects; i++)
    has[i] = random_bits (random, n_features, density);

  return context_new (has, n_objects, n_features, random_bits (random, n_objects, 0.85));
}

/* The paper's τ and σ, within the domain. */
static guint32
tau (const Context *self, guint32 features)
{
  guint32 objects = 0;

  for (guint i = 0; i < self->n_objects; i++)
    objects |= (guint32) ((features & ~self->has[i]) == 0) << i;

  return objects & self->domain;
}

static guint32
sigma (const Context *self, guint32 objects)
{
  guint32 features = (1U << self->n_features) - 1;

  for (guint i = 0; i < self->n_objects; i++)
    if (objects >> i & 1)
      features &= self->has[i];

  return features;
}

/* Definition 7. With every object an example, these are the associative concepts of the view. */
static gboolean
is_hypothesis (const Context *self, guint32 intent, guint32 view, guint32 examples)
{
  guint32 support = tau (self, intent);

  return (sigma (self, support) & view) == intent && support != 0 && (support & ~examples) == 0;
}

static gboolean
includes_hypothesis (const Context *self, guint32 features, guint32 view, guint32 examples)
{
  for (guint32 part = 0; part <= features; part++)
    if ((part & ~features) == 0 && is_hypothesis (self, part, view, examples))
      return TRUE;

  return FALSE;
}

static gboolean
is_minimal_concept (const Context *self, guint32 intent, guint32 view)
{
  for (guint32 other = intent + 1; other <= view; other++)
    if ((intent & ~other) == 0 && is_hypothesis (self, other, view, G_MAXUINT32))
      return FALSE;

  return is_hypothesis (self, intent, view, G_MAXUINT32);
}

static gboolean
is_minimal_hypothesis (const Context *self, guint32 intent, guint32 view, guint32 examples)
{
  if (!is_hypothesis (self, intent, view, examples))
    return FALSE;

  for (guint i = 0; i < self->n_features; i++)
    if ((intent >> i & 1) && includes_hypothesis (self, intent & ~(1U << i), view, examples))
      return FALSE;

  return TRUE;
}

/* Notes the intent in @seen, having checked the rest of the concept. */
static void
check_concept (const Context *self, const EspAssociative *concept, guint *ceiling, gboolean *seen)
{
  guint32 intent = from_features (concept->intent);

  g_assert_cmpuint (from_objects (concept->extent), ==, tau (self, intent));
  g_assert_cmpuint (concept->support, ==, esp_id_set_count (concept->extent));
  g_assert_cmpuint (concept->support, <=, *ceiling);
  g_assert_false (seen[intent]);
  seen[intent] = TRUE;
  *ceiling = concept->support;
}

static GPtrArray *
find_concepts (Context *self, guint32 object, gboolean all, guint limit)
{
  g_autoptr (GArray) description = to_features (object);
  g_autoptr (EspIdSet) domain = to_objects (self->domain);

  return esp_induction_find_concepts (&self->incidence, description, domain, all, limit);
}

static void
test_concepts (gconstpointer all)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 object = random_bits (random, context->n_features, 0.7);
      g_autoptr (GPtrArray) concepts = find_concepts (context, object, all != NULL, 0);
      gboolean seen[1 << MAX_FEATURES] = { FALSE };
      guint ceiling = G_MAXUINT;

      for (guint i = 0; i < concepts->len; i++)
        check_concept (context, concepts->pdata[i], &ceiling, seen);
      for (guint32 intent = 0; intent < 1U << context->n_features; intent++)
        g_assert_cmpint (seen[intent], ==,
                         is_hypothesis (context, intent, object, G_MAXUINT32)
                             && (all != NULL || is_minimal_concept (context, intent, object)));
    }
}

static void
test_limit_keeps_the_minimal (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (10);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 object = random_bits (random, context->n_features, 0.7);
      g_autoptr (GPtrArray) minimal = find_concepts (context, object, FALSE, 0);
      g_autoptr (GPtrArray) all = find_concepts (context, object, TRUE, 0);
      g_autoptr (GPtrArray) some = find_concepts (context, object, TRUE, minimal->len + 2);
      gboolean seen[1 << MAX_FEATURES] = { FALSE };
      guint ceiling = G_MAXUINT;

      g_assert_cmpuint (some->len, ==, MIN (all->len, minimal->len + 2));
      for (guint i = 0; i < some->len; i++)
        check_concept (context, some->pdata[i], &ceiling, seen);
      for (guint i = 0; i < minimal->len; i++)
        g_assert_true (seen[from_features (((EspAssociative *) minimal->pdata[i])->intent)]);
    }
}

static EspInduction *
induce (Context *self, guint32 object)
{
  g_autoptr (GArray) description = to_features (object);
  g_autoptr (GPtrArray) minimal = find_concepts (self, object, FALSE, 0);

  return esp_induction_new (&self->incidence, description, minimal);
}

static void
test_induced_features (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 object = random_bits (random, context->n_features, 0.5);
      g_autoptr (EspInduction) induction = induce (context, object);
      guint32 induced = 0, unheard_of = 0;

      for (guint i = 0; i < context->n_features; i++)
        {
          induced |= (guint32) includes_hypothesis (context, object, object, tau (context, 1U << i))
                     << i;
          unheard_of |= (guint32) (tau (context, 1U << i) == 0) << i;
        }

      g_assert_cmpuint (from_features (induction->induced), ==, induced);
      g_assert_cmpuint (from_features (induction->expected), ==, induced & ~object);
      g_assert_cmpuint (from_features (induction->novel), ==, object & unheard_of);
    }
}

/* Definitions 10 and 11, over the concepts of the whole context. */
static void
test_modified_and_new (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 object = random_bits (random, context->n_features, 0.6);
      g_autoptr (GPtrArray) concepts = find_concepts (context, object, TRUE, 0);
      char defined[1 << MAX_FEATURES] = { 0 }, found[1 << MAX_FEATURES] = { 0 };

      for (guint32 intent = 0; intent < 1U << context->n_features; intent++)
        {
          guint32 part = intent & object;

          if (sigma (context, tau (context, intent)) == intent && tau (context, part) != 0)
            defined[part] = sigma (context, tau (context, part)) == part ? 'm' : 'n';
        }

      for (guint i = 0; i < concepts->len; i++)
        {
          const EspAssociative *concept = concepts->pdata[i];
          g_autoptr (GArray) expected = esp_induction_find_expected (&context->incidence, concept);

          found[from_features (concept->intent)] = expected->len == 0 ? 'm' : 'n';
        }

      g_assert_cmpmem (found, sizeof found, defined, sizeof defined);
    }
}

static void
test_section_4_2 (void)
{
  enum
  {
    A = 1,
    B = 2,
    C = 4,
    NOT_C = 8
  };
  g_autoptr (Context) context = context_new ((guint32[]){ A | C, B | NOT_C }, 2, 4, 3);
  g_autoptr (EspInduction) induction = induce (context, A | B);

  g_assert_cmpuint (from_features (induction->expected), ==, C | NOT_C);
  g_assert_cmpuint (induction->novel->len, ==, 0);
}

static void
test_thousands_of_features (void)
{
  const guint n_features = 3000;
  g_autoptr (GPtrArray) extents = g_ptr_array_new_with_free_func (esp_id_set_free);
  g_autoptr (EspIdSet) domain = to_objects (7);
  g_autoptr (GPtrArray) concepts = NULL;

  /* The first two objects differ in their last features alone; the third has less than either. */
  for (guint i = 0; i < n_features - 2; i++)
    g_ptr_array_add (extents, to_objects (7));
  g_ptr_array_add (extents, to_objects (1));
  g_ptr_array_add (extents, to_objects (2));

  concepts = esp_associative_find_minimal ((const EspIdSet **) extents->pdata, n_features, domain);
  g_assert_cmpuint (concepts->len, ==, 2);
  for (guint i = 0; i < concepts->len; i++)
    {
      g_assert_cmpuint (((EspAssociative *) concepts->pdata[i])->support, ==, 1);
      g_assert_cmpuint (((EspAssociative *) concepts->pdata[i])->intent->len, ==, n_features - 1);
    }
}

static void
test_minimal_hypotheses (gconstpointer narrowed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 view = random_bits (random, context->n_features, narrowed != NULL ? 0.7 : 1);
      guint32 examples = random_bits (random, context->n_objects, g_rand_double (random));
      g_autoptr (GArray) features = narrowed != NULL ? to_features (view) : NULL;
      g_autoptr (EspIdSet) domain = to_objects (context->domain);
      g_autoptr (EspIdSet) goal = to_objects (examples);
      g_autoptr (EspHypotheses) search =
          esp_hypotheses_new (&context->incidence, features, domain, goal);
      const EspAssociative *hypothesis;
      gboolean seen[1 << MAX_FEATURES] = { FALSE };
      guint ceiling = G_MAXUINT;

      while ((hypothesis = esp_hypotheses_next (search)) != NULL)
        check_concept (context, hypothesis, &ceiling, seen);
      for (guint32 intent = 0; intent < 1U << context->n_features; intent++)
        g_assert_cmpint (seen[intent], ==, is_minimal_hypothesis (context, intent, view, examples));
    }
}

/* The view holds just the features that enough examples have, and the answer is the whole
 * context's.
 */
static void
test_large_hypotheses (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 examples = random_bits (random, context->n_objects, 0.8);
      int least = g_rand_int_range (random, 2, 5);
      g_autoptr (GArray) common = esp_feature_set_new ();
      g_autoptr (EspIdSet) domain = to_objects (context->domain);
      g_autoptr (EspIdSet) goal = to_objects (examples);
      g_autoptr (EspHypotheses) search = NULL;
      const EspAssociative *hypothesis;
      gboolean seen[1 << MAX_FEATURES] = { FALSE };
      guint ceiling = G_MAXUINT;

      for (guint i = 0; i < context->n_features; i++)
        if (__builtin_popcount (tau (context, 1U << i) & examples) >= least)
          g_array_append_val (common, i);
      search = esp_hypotheses_new (&context->incidence, common, domain, goal);
      esp_hypotheses_set_least_support (search, least);

      while ((hypothesis = esp_hypotheses_next (search)) != NULL)
        check_concept (context, hypothesis, &ceiling, seen);
      for (guint32 intent = 0; intent < 1U << context->n_features; intent++)
        g_assert_cmpint (seen[intent], ==,
                         is_minimal_hypothesis (context, intent, G_MAXUINT32, examples)
                             && __builtin_popcount (tau (context, intent)) >= least);
    }
}

/* Five pairs of features, of which a hypothesis needs one each, make 32 small ones. */
static void
test_largest_comes_without_the_rest (void)
{
  guint32 has[MAX_OBJECTS] = { 0 };
  g_autoptr (Context) context = NULL;
  g_autoptr (EspIdSet) domain = to_objects ((1U << 15) - 1);
  g_autoptr (EspIdSet) examples = to_objects ((1U << 10) - 1);
  g_autoptr (EspHypotheses) search = NULL;
  guint n_rows_for_one, n_found = 1;

  for (guint i = 0; i < 10; i++)
    has[i] = 0x3FF & ~(1U << i);
  for (guint i = 0; i < 5; i++)
    has[10 + i] = 0x3FF & ~(3U << 2 * i);
  context = context_new (has, 15, 10, G_MAXUINT32);
  search = esp_hypotheses_new (&context->incidence, NULL, domain, examples);

  g_assert_cmpuint (esp_hypotheses_next (search)->support, ==, 5);
  n_rows_for_one = context->n_rows_read;
  while (esp_hypotheses_next (search) != NULL)
    n_found++;
  g_assert_cmpuint (n_found, ==, 32);
  g_assert_cmpuint (n_rows_for_one, <, context->n_rows_read);
}

static void
test_verdict (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  guint n_given[4] = { 0 };

  for (guint round = 0; round < 2 * ROUNDS; round++)
    {
      g_autoptr (Context) context = context_new_random (random);
      guint32 object = random_bits (random, context->n_features, 0.7);
      guint32 good = random_bits (random, context->n_objects, 0.5);
      guint32 bad = random_bits (random, context->n_objects, 0.8) & ~good;
      g_autoptr (GArray) description = to_features (object);
      g_autoptr (EspIdSet) domain = to_objects (context->domain);
      g_autoptr (EspIdSet) positive = to_objects (good);
      g_autoptr (EspIdSet) negative = to_objects (bad);
      EspVerdict verdict =
          esp_hypotheses_judge (&context->incidence, description, domain, positive, negative);

      g_assert_cmpint ((verdict & ESP_VERDICT_POSITIVE) != 0, ==,
                       includes_hypothesis (context, object, G_MAXUINT32, good));
      g_assert_cmpint ((verdict & ESP_VERDICT_NEGATIVE) != 0, ==,
                       includes_hypothesis (context, object, G_MAXUINT32, bad));
      n_given[verdict]++;
    }

  for (guint i = 0; i < G_N_ELEMENTS (n_given); i++)
    g_assert_cmpuint (n_given[i], >, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/concepts/associative/minimal", NULL, test_concepts);
  g_test_add_data_func ("/concepts/associative/all", "all", test_concepts);
  g_test_add_func ("/concepts/associative/limit-keeps-the-minimal", test_limit_keeps_the_minimal);
  g_test_add_func ("/concepts/associative/thousands-of-features", test_thousands_of_features);
  g_test_add_func ("/concepts/induction/induced-expected-and-new", test_induced_features);
  g_test_add_func ("/concepts/induction/modified-and-new-concepts", test_modified_and_new);
  g_test_add_func ("/concepts/induction/section-4-2-contradicts-itself", test_section_4_2);
  g_test_add_data_func ("/concepts/hypotheses/minimal", NULL, test_minimal_hypotheses);
  g_test_add_data_func ("/concepts/hypotheses/within-a-view", "view", test_minimal_hypotheses);
  g_test_add_func ("/concepts/hypotheses/largest-comes-without-the-rest",
                   test_largest_comes_without_the_rest);
  g_test_add_func ("/concepts/hypotheses/large-from-common-features", test_large_hypotheses);
  g_test_add_func ("/concepts/hypotheses/cautious-verdict", test_verdict);

  return g_test_run ();
}
