/* Parsing, printing and entailment, the last two against extents in a random archive. */

#include "esp-fixture.h"

static const char *const atoms[] = {
  "ab",
  "a*",
  "\"ab ba\"",
  "\"ab b*\"",
  "subject:ab",
  "subject:\"ba ab\"",
  "subject:*",
  "subject=\"ab ba\"",
  "subject=\"ab*\"",
  "subject=\"ab b*\"",
  "subject=\"*ba\"",
  "subject=\"*b a*\"",
  "subject=\"*b*\"",
  "from:ab",
  "from:ab@x.fr",
  "from=\"*.fr\"",
  "from=\"ab*\"",
  "from:fr",
  "from:*",
  "to:ba",
  "body:*",
  "body=\"*b b*\"",
  "keyword:k",
  "keyword:k/l",
  "keyword:*",
  "rejected:k",
  "rejected:k/l",
  "date:2024-01",
  "date:2024-01-10..2024-01-20",
  "date:2024-02..",
  "date:2024",
  "id:3",
  "id:1..9",
  "kind:mail",
  "kind:pdf",
  "is:described",
  "*",
};

static EspFormula *
parse (const char *query)
{
  g_autoptr (GError) error = NULL;
  EspFormula *formula = esp_formula_parse (query, NULL, &error);

  g_assert_no_error (error);

  return formula;
}

static const char *
pick (GRand *rand, const char *const *choices, int n_choices)
{
  return choices[g_rand_int_range (rand, 0, n_choices)];
}

static char *
random_query (GRand *rand, guint depth)
{
  g_autofree char *left = depth > 0 ? random_query (rand, depth - 1) : NULL;
  g_autofree char *right = depth > 0 ? random_query (rand, depth - 1) : NULL;

  switch (depth > 0 ? g_rand_int_range (rand, 0, 5) : 4)
    {
    case 0:
      return g_strdup_printf ("(%s %s)", left, right);
    case 1:
      return g_strdup_printf ("(%s OR %s)", left, right);
    case 2:
      return g_strdup_printf ("NOT %s", left);
    default:
      return g_strdup (pick (rand, atoms, G_N_ELEMENTS (atoms)));
    }
}

static EspFixture *
random_archive (GRand *rand)
{
  static const char *const texts[] = { "ab",      "ba",      "ab ba", "ba ab", "abb",
                                       "bab bab", "Ab, ba!", "ab b",  NULL };
  static const char *const people[] = { "ab@x.fr", "ba@x.fr", "abb@fr.org", "ab@y.org", NULL };
  static const char *const changes[] = { "+k", "+k/l", "!k", "!k/l", "+m", "-m" };
  EspFixture *fixture = esp_fixture_new ();

  for (guint i = 1; i <= 60; i++)
    {
      g_autofree char *query = g_strdup_printf ("id:%u", i);

      esp_fixture_add_mail (fixture, pick (rand, people, 5), pick (rand, people, 5),
                            pick (rand, texts, 9), pick (rand, texts, 9), NULL);
      esp_fixture_tag (fixture, query, pick (rand, changes, 6));
    }

  return fixture;
}

static void
assert_same_extent (EspFixture *fixture, const EspFormula *formula, const EspIdSet *extent)
{
  g_autofree char *printed = esp_formula_to_string (formula);
  g_autoptr (EspIdSet) again = esp_fixture_select (fixture, printed);

  g_assert_true (roaring_bitmap_equals (extent, again));
}

static void
test_sound_on_random_queries (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);
  g_autoptr (EspFixture) fixture = random_archive (rand);
  g_autoptr (GPtrArray) formulas =
      g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_autoptr (GPtrArray) extents = g_ptr_array_new_with_free_func (esp_id_set_free);
  guint n_entailed = 0;

  for (guint i = 0; i < 400; i++)
    {
      g_autofree char *query =
          i < G_N_ELEMENTS (atoms) ? g_strdup (atoms[i]) : random_query (rand, 3);
      EspFormula *formula = parse (query);
      g_autoptr (EspFormula) reduced = esp_formula_reduce (formula);

      g_ptr_array_add (formulas, formula);
      g_ptr_array_add (extents, esp_fixture_select (fixture, query));
      assert_same_extent (fixture, formula, extents->pdata[i]);
      assert_same_extent (fixture, reduced, extents->pdata[i]);
      g_assert_true (esp_formula_entails (formula, formula));
    }

  for (guint i = 0; i < formulas->len; i++)
    for (guint j = 0; j < formulas->len; j++)
      if (esp_formula_entails (formulas->pdata[i], formulas->pdata[j]))
        {
          g_assert_true (roaring_bitmap_is_subset (extents->pdata[i], extents->pdata[j]));
          n_entailed++;
        }
  g_assert_cmpuint (n_entailed, >, 4 * formulas->len);
}

static void
test_entailments_are_found (void)
{
  static const char *const pairs[][2] = {
    { "subject=\"abc\"", "subject=\"ab*\"" },
    { "subject=\"ab*\"", "subject=\"*b*\"" },
    { "subject=\"abc\"", "subject=\"*bc\"" },
    { "from:alice@rennes.fr", "from:rennes" },
    { "from=\"*.fr\"", "from:fr" },
    { "cc:alice", "to:*" },
    { "subject:\"annual budget\"", "budg*" },
    { "date:2024-03", "date:2023..2024" },
    { "size:2M..", "size:1M.." },
    { "date:2024", "-date:..2019" },
    { "keyword:tax/2024", "keyword:TAX" },
    { "rejected:tax", "rejected:tax/2024" },
    { "rejected:spam", "-keyword:spam" },
    { "-keyword:tax", "-keyword:tax/2024" },
    { "a b", "b OR c" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (EspFormula) narrow = parse (pairs[i][0]);
      g_autoptr (EspFormula) wide = parse (pairs[i][1]);

      g_test_message ("%s, %s", pairs[i][0], pairs[i][1]);
      g_assert_true (esp_formula_entails (narrow, wide));
      g_assert_false (esp_formula_entails (wide, narrow));
    }
}

static void
test_faults_have_places (void)
{
  static const struct
  {
    const char *query;
    gsize place;
  } faults[] = {
    { "a (b", 2 },
    { "a)", 1 },
    { "a OR", 4 },
    { "AND a", 0 },
    { "x \"y", 2 },
    { "x colour:red", 2 },
    { "from:", 5 },
    { "date:2024-13", 5 },
    { "date:2024..2019", 5 },
    { "size:big", 5 },
    { "is:old", 3 },
    { "bu*get", 2 },
    { "*get", 0 },
    { "a - b", 2 },
    { "()", 1 },
    { "a\\", 1 },
    { "ok \xFF", 3 },
    { "a &", 3 },
    { "date:2024-03-09T24", 5 },
    { "date:2024T03", 5 },
    { "date:2024-03-09-10", 5 },
    { "| a", 0 },
    { "to:(a", 3 },
    { "x colour:(red)", 2 },
  };
  g_autofree char *deep = g_strnfill (100000, '(');
  gsize place;

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;

      g_test_message ("Fault %u", i);
      g_assert_null (esp_formula_parse (faults[i].query, &place, &error));
      g_assert_error (error, ESP_ERROR, ESP_ERROR_QUERY);
      g_assert_cmpuint (place, ==, faults[i].place);
    }

  g_assert_null (esp_formula_parse (deep, &place, NULL));
  g_assert_cmpuint (place, ==, ESP_FORMULA_DEPTH_MAX);
}

static void
test_features_parse_back (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  guint32 id =
      esp_fixture_add_mail (fixture, "o'neil*x@example.org", "undisclosed-recipients",
                            "\"OR\" *** (a\\b) 東京 -x", "NOT été 雨", "a*b,tax \"return\"");
  g_autoptr (EspItem) item = esp_archive_load (fixture->archive, id, ESP_LOAD_TEXT, NULL);
  g_auto (GStrv) features = esp_item_get_features (item);

  g_assert_cmpuint (g_strv_length (features), >, 20);
  for (guint i = 0; features[i] != NULL; i++)
    {
      g_test_message ("%s", features[i]);
      g_assert_cmpuint (esp_fixture_count (fixture, features[i]), ==, 1);
    }
}

static void
test_spans (void)
{
  g_autoptr (EspFormula) formula = parse ("\"annual budg*\" cafe -the subject:for");
  g_autoptr (GArray) spans =
      esp_formula_find_spans (formula, ESP_FIELD_BODY, "The annual budgets for Café, annual");
  const EspSpan expected[] = { { 4, 18 }, { 23, 28 } };

  g_assert_cmpmem (spans->data, spans->len * sizeof (EspSpan), expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/logic/sound-on-random-queries", test_sound_on_random_queries);
  g_test_add_func ("/logic/entailments-are-found", test_entailments_are_found);
  g_test_add_func ("/logic/faults-have-places", test_faults_have_places);
  g_test_add_func ("/logic/features-parse-back", test_features_parse_back);
  g_test_add_func ("/logic/spans", test_spans);

  return g_test_run ();
}
