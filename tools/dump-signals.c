/* Writes the ranking's signals for a labelled archive, for tools/fit-ranking to learn from.
 *
 *   dump-signals ARCHIVE > FILE
 *
 * Each row is native floats: its situation, the number of its question, the object's id, how many
 * keywords are to be found, the keyword's number, whether it is one of them, and the signals. The
 * file begins with the length of a row. */

#include "shift-habits.h"
#include "suggest/esp-candidates.h"
#include "suggest/esp-inquiry.h"

#include <math.h>
#include <stdio.h>

/* Questions in each situation but the replay. */
#define QUESTIONS 900

/* The most questions in a replay that only adds variety. */
#define VARIANT_QUESTIONS 4000

/* Questions asked of one set of evidence. */
#define ROUND 12

/* The keywords that a beginner is given. One that a large part of the mailbox has would teach that
 * anything deserves it, however unlike the examples. */
#define HOLDERS_MIN 8
#define HOLDERS_SHARE_MAX 0.12

typedef enum
{
  SITUATION_REPLAY,    /* All earlier objects are evidence. */
  SITUATION_ACCEPTED,  /* Likewise, and the object has one of its keywords already. */
  SITUATION_SCATTERED, /* The owner has described objects here and there. */
  SITUATION_BEGINNING, /* The owner has given examples of a few keywords and nothing else. */
  SITUATION_BACKWARD,  /* A replay from the newest object to the oldest. */
  SITUATION_SHIFTED,   /* A replay of an owner whose habits change. */
} Situation;

typedef struct
{
  EspStore *store;
  const EspLabels *labels;
  const EspIdSet *described;
  GArray *ids, *own;
  GRand *random;
  guint n_questions;
} Dump;

static void
write_floats (const float *values, gsize n_values)
{
  if (fwrite (values, sizeof (float), n_values, stdout) != n_values)
    g_error ("Cannot write the rows");
}

static void
ask (Dump *self, Situation situation, guint32 id, const EspIdSet *evidence,
     const EspIdSet *background)
{
  EspQuestion question = { id, evidence, background, self->own };
  g_autoptr (EspInquiry) inquiry = esp_inquiry_new (self->store, &question, NULL);
  guint32 answers = esp_labels_get_set (self->labels, id);
  guint n_answers = 0, keyword;

  for (guint32 set = answers; esp_labels_next (self->labels, &set, &keyword);)
    n_answers++;

  for (guint i = 0; inquiry != NULL && i < inquiry->n_contenders; i++)
    {
      const EspContender *contender = &inquiry->contenders[i];
      float head[] = { situation,
                       self->n_questions,
                       id,
                       n_answers - self->own->len,
                       contender->keyword,
                       esp_labels_contain (self->labels, answers, contender->keyword) };

      write_floats (head, G_N_ELEMENTS (head));
      write_floats (contender->signals, ESP_N_SIGNALS);
    }
  self->n_questions++;
}

static guint32
pick (Dump *self, const GArray *ids)
{
  return g_array_index (ids, guint32, g_rand_int_range (self->random, 0, ids->len));
}

/* From @least to @most, small numbers as often as large ones on a logarithmic scale. */
static guint
pick_size (Dump *self, guint least, guint most)
{
  return least * pow (MAX (most + 1.0, least) / least, g_rand_double (self->random));
}

static void
add_some (Dump *self, EspIdSet *set, const GArray *ids, guint n_draws)
{
  for (guint i = 0; i < n_draws; i++)
    roaring_bitmap_add (set, pick (self, ids));
}

static void
dump_replay (Dump *self)
{
  g_autoptr (EspIdSet) earlier = esp_id_set_new ();
  g_autoptr (GArray) keywords = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->ids->len; i++)
    {
      guint32 id = g_array_index (self->ids, guint32, i);
      guint keyword;

      ask (self, SITUATION_REPLAY, id, earlier, earlier);

      g_array_set_size (keywords, 0);
      for (guint32 set = esp_labels_get_set (self->labels, id);
           esp_labels_next (self->labels, &set, &keyword);)
        g_array_append_val (keywords, keyword);

      /* Objects with several keywords are few, and teach most. */
      if (keywords->len > 0
          && g_rand_int_range (self->random, 0, self->ids->len)
                 < QUESTIONS / (keywords->len > 1 ? 1 : 2))
        {
          keyword = pick (self, keywords);
          g_array_append_val (self->own, keyword);
          ask (self, SITUATION_ACCEPTED, id, earlier, earlier);
          g_array_set_size (self->own, 0);
        }
      roaring_bitmap_add (earlier, id);
    }
}

static void
dump_variant (Dump *self, Situation situation)
{
  g_autoptr (EspIdSet) seen = esp_id_set_new ();
  guint stride = self->ids->len / VARIANT_QUESTIONS + 1;

  for (guint i = 0; i < self->ids->len; i++)
    {
      guint32 id = g_array_index (self->ids, guint32,
                                  situation == SITUATION_BACKWARD ? self->ids->len - 1 - i : i);

      if (i % stride == 0)
        ask (self, situation, id, seen, seen);
      roaring_bitmap_add (seen, id);
    }
}

static void
dump_scattered (Dump *self)
{
  g_autoptr (EspIdSet) evidence = esp_id_set_new ();

  add_some (self, evidence, self->ids, pick_size (self, 20, 3 * self->ids->len));
  for (guint i = 0; i < ROUND / 2; i++)
    ask (self, SITUATION_SCATTERED, pick (self, self->ids), evidence, self->described);
}

/* Adds examples of one more keyword to @examples, if it will do, and returns all its holders. */
static GArray *
pick_examples (Dump *self, EspIdSet *examples)
{
  const GPtrArray *keywords = self->labels->keywords;
  const char *keyword = keywords->pdata[g_rand_int_range (self->random, 0, keywords->len)];
  GArray *holders =
      esp_id_set_to_array (esp_marks_get (self->store, ESP_MARK_GIVEN, keyword, ESP_MARKS_EXACT));

  if (holders->len >= HOLDERS_MIN && holders->len <= self->ids->len * HOLDERS_SHARE_MAX)
    add_some (self, examples, holders,
              g_rand_boolean (self->random) ? 3 : pick_size (self, 1, holders->len));

  return holders;
}

static void
dump_beginning (Dump *self)
{
  g_autoptr (EspIdSet) examples = esp_id_set_new ();
  g_autoptr (GArray) holders = pick_examples (self, examples);
  g_autoptr (EspIdSet) evidence = roaring_bitmap_copy (examples);
  g_autoptr (EspIdSet) background = roaring_bitmap_copy (self->described);
  g_autoptr (EspIdSet) targets = NULL;
  g_autoptr (GArray) anything = NULL;
  g_autoptr (GArray) alike = NULL;

  if (roaring_bitmap_is_empty (examples))
    return;

  while (g_rand_int_range (self->random, 0, 3) == 0)
    g_array_unref (pick_examples (self, evidence));

  if (g_rand_boolean (self->random))
    {
      roaring_bitmap_and_inplace (background, evidence);
      add_some (self, background, holders, g_rand_int_range (self->random, 0, 4));
      add_some (self, background, self->ids, pick_size (self, 2, self->ids->len / 4));
    }

  targets = roaring_bitmap_andnot (background, evidence);
  anything = esp_id_set_to_array (targets);
  alike = esp_candidates_shortlist (self->store, examples, targets, background, 50);
  for (guint i = 0; i < MIN (ROUND, alike->len); i++)
    ask (self, SITUATION_BEGINNING, pick (self, i % 3 == 0 ? anything : alike), evidence,
         background);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspStore) store = NULL;
  g_autoptr (EspEdit) edit = NULL; /* Never committed. */
  g_autoptr (GArray) ids = NULL;
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Dump dump = { .own = own, .random = random };
  float row_length = 6 + ESP_N_SIGNALS;

  if (argc != 2)
    {
      g_printerr ("Usage: dump-signals ARCHIVE > FILE\n");
      return 2;
    }

  dump.store = store = esp_store_new (argv[1], FALSE);
  edit = esp_edit_begin (store, NULL);
  dump.labels = esp_labels_get (store);
  dump.described = esp_marks_get_described (store);
  dump.ids = ids = esp_id_set_to_array (dump.described);

  write_floats (&row_length, 1);
  dump_replay (&dump);
  for (guint i = 0; i < QUESTIONS / ROUND && dump.labels->keywords->len > 0; i++)
    dump_scattered (&dump);
  for (guint start = dump.n_questions, i = 0; i < 10 * QUESTIONS && dump.labels->keywords->len > 0
                                              && dump.n_questions < start + 3 * QUESTIONS;
       i++)
    dump_beginning (&dump);
  dump_variant (&dump, SITUATION_BACKWARD);

  shift_habits (edit, random);
  dump.labels = esp_labels_get (store);
  dump_variant (&dump, SITUATION_SHIFTED);

  if (!esp_store_check (store, &error))
    g_printerr ("%s\n", error->message);

  return error != NULL;
}
