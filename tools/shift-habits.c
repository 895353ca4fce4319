#include "shift-habits.h"

/* The share of the keywords that get a new name at some time. */
#define RENAMED_SHARE 0.3

/* The piles, the share of the keywords that each replaces, and the least share of their objects
 * that it takes. */
#define N_PILES 3
#define PILED_SHARE 0.75
#define THOROUGHNESS_MIN 0.7

/* The share of the keywords that come with a second one, and how many of those serve several. */
#define ACCOMPANIED_SHARE 0.5
#define N_UMBRELLAS 2

/* Takes @name. */
static void
move (EspEdit *edit, const char *keyword, const EspIdSet *period, char *name)
{
  g_autofree char *successor = name;
  g_autoptr (EspIdSet) objects = roaring_bitmap_and (
      period, esp_marks_get (esp_edit_get_store (edit), ESP_MARK_GIVEN, keyword, ESP_MARKS_EXACT));

  esp_edit_decide (edit, objects, ESP_MARK_REMOVED, keyword, ESP_ORIGIN_OWNER);
  esp_edit_decide (edit, objects, ESP_MARK_GIVEN, successor, ESP_ORIGIN_OWNER);
}

static void
make_pile (EspEdit *edit, GRand *random, const GPtrArray *keywords, guint pile, guint32 n_ids)
{
  double third = (double) n_ids / N_PILES;
  guint32 start = third * (pile + g_rand_double_range (random, 0.25, 0.5));
  guint32 end = start + third * g_rand_double_range (random, 0.15, 0.5);
  double thoroughness = g_rand_double_range (random, THOROUGHNESS_MIN, 1);
  g_autoptr (EspIdSet) period = esp_id_set_new ();

  for (guint32 id = start; id < end; id++)
    if (g_rand_double (random) < thoroughness)
      roaring_bitmap_add (period, id);

  for (guint i = 0; i < keywords->len; i++)
    if (g_rand_double (random) < PILED_SHARE)
      move (edit, keywords->pdata[i], period, g_strdup_printf ("pile%u", pile));
}

static void
accompany (EspEdit *edit, GRand *random, const char *keyword, guint number)
{
  g_autoptr (EspIdSet) objects = roaring_bitmap_copy (
      esp_marks_get (esp_edit_get_store (edit), ESP_MARK_GIVEN, keyword, ESP_MARKS_EXACT));
  g_autofree char *companion =
      g_rand_boolean (random)
          ? g_strdup_printf ("companion%u", number)
          : g_strdup_printf ("umbrella%d", g_rand_int_range (random, 0, N_UMBRELLAS));

  esp_edit_decide (edit, objects, ESP_MARK_GIVEN, companion, ESP_ORIGIN_OWNER);
}

void
shift_habits (EspEdit *edit, GRand *random)
{
  EspStore *store = esp_edit_get_store (edit);
  const GPtrArray *given = esp_marks_get_keywords (store, ESP_MARK_GIVEN);
  guint32 n_ids = roaring_bitmap_maximum (esp_marks_get_described (store)) + 1;
  g_autoptr (GPtrArray) keywords = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < given->len; i++)
    g_ptr_array_add (keywords, g_strdup (given->pdata[i]));

  for (guint pile = 0; pile < N_PILES; pile++)
    make_pile (edit, random, keywords, pile, n_ids);

  for (guint i = 0; i < keywords->len; i++)
    if (g_rand_double (random) < ACCOMPANIED_SHARE)
      accompany (edit, random, keywords->pdata[i], i);

  for (guint i = 0; i < keywords->len; i++)
    if (g_rand_double (random) < RENAMED_SHARE)
      {
        g_autoptr (EspIdSet) period = esp_id_set_new ();

        roaring_bitmap_add_range_closed (period, g_rand_int_range (random, 0, (int) n_ids), n_ids);
        move (edit, keywords->pdata[i], period, g_strdup_printf ("successor%u", i));
      }
}
