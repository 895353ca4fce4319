/* Contexts, counts, diagrams and layouts, against the definitions, on seeded random contexts. */

#include <math.h>

#include "base/esp-error.h"
#include "concepts/esp-burmeister.h"
#include "concepts/esp-caption.h"
#include "concepts/esp-census.h"
#include "concepts/esp-choice.h"
#include "concepts/esp-picture-export.h"

#define ROUNDS 150
#define ATTRIBUTES_MAX 9
#define OBJECTS_MAX 150

/* A context as plainly as can be: a mask for each object, or ABSENT. */
#define ABSENT G_MAXUINT

typedef struct
{
  guint n_objects, n_attributes;
  guint rows[OBJECTS_MAX];
} Table;

static guint
random_row (GRand *random, guint n_attributes, double density)
{
  guint row = 0;

  for (guint i = 0; i < n_attributes; i++)
    row |= (guint) (g_rand_double (random) < density) << i;

  return row;
}

static Table
random_table (GRand *random)
{
  Table table = { g_rand_int_range (random, 0, g_rand_boolean (random) ? 12 : OBJECTS_MAX),
                  g_rand_int_range (random, 0, ATTRIBUTES_MAX + 1) };
  double density = g_rand_double (random);

  for (guint i = 0; i < table.n_objects; i++)
    table.rows[i] = random_row (random, table.n_attributes, density);

  return table;
}

static EspContext *
to_context (const Table *table)
{
  EspContext *context = esp_context_new (table->n_objects, table->n_attributes);

  context->object_names = g_new0 (char *, table->n_objects + 1);
  context->attribute_names = g_new0 (char *, table->n_attributes + 1);
  for (guint i = 0; i < table->n_attributes; i++)
    context->attribute_names[i] = g_strdup_printf ("attribute %.*s%u", i, "WWWWWWWWW", i);
  for (guint object = 0; object < table->n_objects; object++)
    {
      context->object_names[object] = g_strdup_printf ("%u", object);
      if (table->rows[object] == ABSENT)
        esp_bits_remove (context->present, object);
      for (guint i = 0; table->rows[object] != ABSENT && i < table->n_attributes; i++)
        if (table->rows[object] >> i & 1)
          esp_bits_add (esp_context_column (context, i), object);
    }

  return context;
}

static guint
naive_closure (const Table *table, guint set, guint *count)
{
  guint intent = (1U << table->n_attributes) - 1;

  *count = 0;
  for (guint i = 0; i < table->n_objects; i++)
    if (table->rows[i] != ABSENT && (table->rows[i] & set) == set)
      {
        intent &= table->rows[i];
        (*count)++;
      }

  return intent;
}

static gboolean
is_proper_part (guint part, guint whole)
{
  return part != whole && (part & whole) == part;
}

static gboolean
naive_covers (const GArray *intents, guint upper, guint lower)
{
  gboolean covers = is_proper_part (upper, lower);

  for (guint i = 0; covers && i < intents->len; i++)
    covers = !is_proper_part (upper, g_array_index (intents, guint, i))
             || !is_proper_part (g_array_index (intents, guint, i), lower);

  return covers;
}

static guint
naive_count_covers (const GArray *intents)
{
  guint count = 0;

  for (guint i = 0; i < intents->len; i++)
    for (guint j = 0; j < intents->len; j++)
      count += naive_covers (intents, g_array_index (intents, guint, i),
                             g_array_index (intents, guint, j));

  return count;
}

static GArray *
naive_intents (const Table *table)
{
  GArray *intents = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint set = 0, count; set < 1U << table->n_attributes; set++)
    if (naive_closure (table, set, &count) == set)
      g_array_append_val (intents, set);

  return intents;
}

/* Every node is closed, distinct and rightly counted, and the edges are the covers among them. */
static void
check_diagram (const EspDiagram *diagram, const Table *table)
{
  g_autoptr (GArray) intents = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < diagram->concepts->len; i++)
    {
      const EspConcept *concept = esp_diagram_get_concept (diagram, i);
      guint count, intent = naive_closure (table, concept->generator[0], &count);

      g_assert_cmpuint (concept->intent[0], ==, intent);
      g_assert_cmpuint (concept->count, ==, count);
      for (guint j = 0; j < i; j++)
        g_assert_cmpuint (g_array_index (intents, guint, j), !=, intent);
      g_array_append_val (intents, intent);
    }

  g_assert_cmpuint (diagram->covers->len, ==, naive_count_covers (intents));
  for (guint i = 0; i < diagram->covers->len; i++)
    {
      EspCover cover = g_array_index (diagram->covers, EspCover, i);

      g_assert_true (naive_covers (intents, g_array_index (intents, guint, cover.upper),
                                   g_array_index (intents, guint, cover.lower)));
    }
}

static void
test_census (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < ROUNDS; i++)
    {
      Table table = random_table (random);
      g_autoptr (EspContext) context = to_context (&table);
      g_autoptr (GArray) intents = naive_intents (&table);
      g_autoptr (EspDiagram) whole = esp_diagram_new_whole (context, 100);
      EspCensus plain, with_edges;

      g_assert_true (esp_census_take (context, FALSE, ESP_CONCEPTS_MAX, &plain, NULL));
      g_assert_true (esp_census_take (context, TRUE, ESP_CONCEPTS_MAX, &with_edges, NULL));
      g_assert_cmpuint (plain.concepts, ==, intents->len);
      g_assert_cmpuint (with_edges.concepts, ==, intents->len);
      g_assert_cmpuint (with_edges.edges, ==, naive_count_covers (intents));
      g_assert_cmpfloat (esp_census_estimate (context, G_MAXDOUBLE), ==, intents->len);

      g_assert_cmpuint (whole != NULL ? whole->concepts->len : 0, ==,
                        intents->len <= 100 ? intents->len : 0);
      if (whole != NULL)
        check_diagram (whole, &table);
    }
}

/* Each object lacks one attribute, so every set of attributes is closed. */
static EspContext *
contranominal_new (guint size)
{
  EspContext *context = esp_context_new (size, size);

  for (guint i = 0; i < size * size; i++)
    if (i / size != i % size)
      esp_bits_add (esp_context_column (context, i / size), i % size);

  return context;
}

static void
test_refusal (void)
{
  g_autoptr (EspContext) small = contranominal_new (10), huge = contranominal_new (70);
  g_autoptr (GError) error = NULL;
  EspCensus census;

  g_assert_true (esp_census_take (small, FALSE, 1024, &census, NULL));
  g_assert_false (esp_census_take (small, FALSE, 1023, &census, NULL));
  g_assert_false (esp_census_take (huge, FALSE, ESP_CONCEPTS_MAX, &census, &error));
  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
  g_assert_cmpuint (census.concepts, <, ESP_CONCEPTS_MAX / 100);
}

static void
change_table (Table *table, GRand *random)
{
  guint object = g_rand_int_range (random, 0, (int) MIN (table->n_objects + 1, OBJECTS_MAX));

  if (g_rand_boolean (random) && table->n_objects < OBJECTS_MAX)
    object = table->n_objects;
  table->n_objects = MAX (table->n_objects, object + 1);
  table->rows[object] = g_rand_int_range (random, 0, 4) == 0
                            ? ABSENT
                            : random_row (random, table->n_attributes, g_rand_double (random));
}

static void
assert_same (const EspDiagram *updated, const EspDiagram *fresh)
{
  g_assert_cmpuint (updated->concepts->len, ==, fresh->concepts->len);
  for (guint i = 0; i < fresh->concepts->len; i++)
    {
      g_assert_cmpuint (esp_diagram_get_concept (updated, i)->intent[0], ==,
                        esp_diagram_get_concept (fresh, i)->intent[0]);
      g_assert_cmpuint (esp_diagram_get_concept (updated, i)->count, ==,
                        esp_diagram_get_concept (fresh, i)->count);
    }
  g_assert_cmpmem (updated->covers->data, updated->covers->len * sizeof (EspCover),
                   fresh->covers->data, fresh->covers->len * sizeof (EspCover));
}

/* Half the plans are what the chooser makes; the others are every set, and so the whole lattice. */
static GPtrArray *
make_plan (const EspContext *context, gboolean whole)
{
  GPtrArray *plan = g_ptr_array_new_with_free_func (g_free);

  for (guint64 set = 0; set < (whole ? 1U << context->n_attributes : 1); set++)
    g_ptr_array_add (plan, esp_bits_copy (&set, 1));
  if (!whole)
    {
      esp_choice_add_row (context, NULL, plan);
      esp_choice_add_depth (context, NULL, ESP_CHOICE_NODES, plan);
      esp_choice_finish (context, plan);
    }

  return plan;
}

static void
test_update (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint n_modified = 0, n_new = 0;

  for (guint i = 0; i < ROUNDS; i++)
    {
      Table table = random_table (random);
      g_autoptr (EspContext) first = to_context (&table);
      g_autoptr (GPtrArray) plan = make_plan (first, table.n_attributes <= 5);
      g_autoptr (EspDiagram) diagram = esp_diagram_new (first, plan);

      for (guint step = 0; step < 20; step++)
        {
          g_autoptr (EspDiagram) before = diagram, fresh = NULL;
          g_autoptr (EspContext) context = NULL;

          for (int changes = g_rand_int_range (random, 1, 4); changes > 0; changes--)
            change_table (&table, random);
          context = to_context (&table);
          diagram = esp_diagram_update (before, context, OBJECTS_MAX);
          fresh = esp_diagram_new (context, plan);
          assert_same (diagram, fresh);
          check_diagram (diagram, &table);
          n_modified += diagram->n_modified;
          n_new += diagram->n_new;
        }
    }

  g_assert_cmpuint (MIN (n_modified, n_new), >, ROUNDS);
}

static gboolean
overlaps (const EspBox *one, const EspBox *other)
{
  return fabs (one->x - other->x) * 2 < one->width + other->width
         && fabs (one->y - other->y) * 2 < one->height + other->height;
}

/* A curve stays within the rectangle of its two ends, so no such rectangle may meet a box. */
static void
check_edge (const EspPicture *picture, guint index)
{
  EspCover cover = g_array_index (picture->diagram->covers, EspCover, index);
  g_autoptr (GArray) points =
      esp_picture_trace (picture, index, &esp_picture_get_group (picture, cover.upper)->box,
                         &esp_picture_get_group (picture, cover.lower)->box);

  for (guint i = 1; i < points->len; i++)
    {
      EspPoint from = g_array_index (points, EspPoint, i - 1),
               to = g_array_index (points, EspPoint, i);
      EspBox reach = { fabs (to.x - from.x), to.y - from.y, 0, (from.x + to.x) / 2,
                       (from.y + to.y) / 2 };

      g_assert_cmpfloat (to.y, >, from.y);
      for (guint j = 0; j < picture->groups->len; j++)
        g_assert_false (overlaps (&reach, &esp_picture_get_group (picture, j)->box));
    }
}

static void
check_picture (const EspPicture *picture)
{
  for (guint i = 0; i < picture->groups->len; i++)
    {
      const EspGroup *group = esp_picture_get_group (picture, i);

      g_assert_true (picture->more->len == 0 || !overlaps (&group->box, &picture->more_box));
      for (guint j = 0; j < i; j++)
        g_assert_false (overlaps (&group->box, &esp_picture_get_group (picture, j)->box));
      for (guint j = 0; group->lines[j] != NULL; j++)
        g_assert_cmpfloat (esp_caption_measure (group->lines[j]), <, group->box.width);
    }
  for (guint i = 0; i < picture->routes->len; i++)
    check_edge (picture, i);
}

static void
test_pictures (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < ROUNDS / 3; i++)
    {
      Table table = random_table (random);
      g_autoptr (EspContext) context = to_context (&table);
      guint64 focus = random_row (random, table.n_attributes, i % 4 == 0 ? 0 : 0.2);
      g_autoptr (EspPicture) picture = esp_picture_new_for_context (context, &focus, NULL);
      g_autoptr (EspPicture) again = esp_picture_new_for_context (context, &focus, picture);

      check_diagram (picture->diagram, &table);
      check_picture (picture);
      g_assert_true (picture->diagram->whole || picture->groups->len <= ESP_CHOICE_NODES);
      for (guint j = 0; !picture->diagram->whole && j < picture->groups->len; j++)
        g_assert_cmpfloat (esp_picture_get_group (again, j)->box.x, ==,
                           esp_picture_get_group (picture, j)->box.x);
    }
}

static void
test_seeds_give_the_order (void)
{
  g_autoptr (GArray) covers = g_array_new (FALSE, FALSE, sizeof (EspCover));
  EspBox boxes[] = { { 50, 20, NAN }, { 50, 20, 90 }, { 50, 20, NAN }, { 50, 20, -90 } };
  g_autoptr (GPtrArray) routes = NULL;
  guint crossings;

  g_array_append_vals (covers, (EspCover[]){ { 0, 1 }, { 0, 2 }, { 0, 3 } }, 3);
  routes = esp_layout (boxes, G_N_ELEMENTS (boxes), covers, &crossings);
  g_assert_cmpfloat (boxes[3].x, <, boxes[1].x);
  g_assert_cmpuint (crossings, ==, 0);
}

static void
test_captions (void)
{
  g_auto (GStrv) name =
      esp_caption_break ((const char *[]){ "from Alexandra Papadopoulos", NULL }, 84);
  g_auto (GStrv) meet = esp_caption_break ((const char *[]){ "a", "b", NULL }, 84);
  g_auto (GStrv) many =
      esp_caption_break ((const char *[]){ "wheat", "corn", "rye", "oats", NULL }, 84);

  g_assert_cmpstrv (name, ((const char *[]){ "from Alexandra", "Papadopoulos", NULL }));
  g_assert_cmpstrv (meet, ((const char *[]){ "a + b", NULL }));
  g_assert_cmpstrv (many, ((const char *[]){ "wheat", "+ corn", "+ 2 more", NULL }));
}

static void
test_burmeister_spellings (void)
{
  static const char *const spellings[] = {
    "B\n\n2\n3\n\n7\nfrog\nwet\ndry\nlegs\nX..\nXXX\n",
    "\357\273\277B\r\n\r\n2\r\n3\r\n\r\n7\r\nfrog\r\nwet\r\ndry\r\nlegs\r\nX..\r\nXXX\r\n\x1A",
    "B\rPond life\r2\r3\r7\rfrog\rwet\rdry\rlegs\rx..\rxxx",
    "B\n2\n3\n7\nfrog\nwet\ndry\nlegs\nX..\nXXX\n\n\n",
    "B\n1999\n2\n3\n\n7\nfrog\n\nwet\ndry\nlegs\n\nX . . \n1 1 1\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (EspContext) context =
          esp_burmeister_parse (spellings[i], strlen (spellings[i]), &error);
      g_autoptr (GString) written = g_string_new (NULL);

      g_assert_no_error (error);
      esp_burmeister_write (context, written);
      g_assert_cmpstr (written->str, ==, spellings[0]);
    }
}

static void
test_burmeister_faults (void)
{
  static const char *const faults[][2] = {
    { "", "first line" },
    { "B\n\n2\nmany\n", "Line 4" },
    { "B\n\n900000000\n900000000\n\na\n", "too short" },
    { "B\n\n1\n2\n\no\na\nb\nX\n", "Line 9 has 1 cells" },
    { "B\n\n1\n2\n\no\na\nb\nX?\n", "Line 9 should be a row" },
    { "B\n\n1\n2\n\no\na\nb\nX.\nXX\n", "Line 10 comes after" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (esp_burmeister_parse (faults[i][0], strlen (faults[i][0]), &error));
      g_assert_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE);
      g_assert_nonnull (strstr (error->message, faults[i][1]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lattice/census/equals-the-definition", test_census);
  g_test_add_func ("/lattice/census/refuses-a-huge-lattice-early", test_refusal);
  g_test_add_func ("/lattice/diagram/update-equals-a-fresh-build", test_update);
  g_test_add_func ("/lattice/picture/true-and-nothing-overlaps", test_pictures);
  g_test_add_func ("/lattice/picture/seeds-give-the-order", test_seeds_give_the_order);
  g_test_add_func ("/lattice/picture/captions-keep-words-whole", test_captions);
  g_test_add_func ("/lattice/burmeister/as-other-tools-save-it", test_burmeister_spellings);
  g_test_add_func ("/lattice/burmeister/faults-are-named", test_burmeister_faults);

  return g_test_run ();
}
