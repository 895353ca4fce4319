/* The index and the columns against plain scans of the same random records, as they are added in
 * batches of every size, replaced and forgotten. */

#include "esp-fixture.h"

#include "store/esp-column.h"
#include "store/esp-index.h"
#include "store/esp-intake.h"
#include "store/esp-lookup.h"
#include "store/esp-objects.h"

#include <string.h>

#define N_WORDS 40

typedef struct
{
  EspFixture *fixture;
  GRand *rand;
  GPtrArray *records; /* By id; NULL for the forgotten. */
} World;

static void
record_free (gpointer record)
{
  if (record != NULL)
    esp_record_free (record);
}

/* Some words are in most records and some in few, so both forms of posting are met. */
static char *
random_text (GRand *rand, int n_words)
{
  GString *text = g_string_new (" ");

  for (int i = 0; i < n_words; i++)
    g_string_append_printf (text, "w%d ",
                            g_rand_int_range (rand, 0, g_rand_int_range (rand, 1, N_WORDS)));

  return g_string_free (text, FALSE);
}

static EspRecord *
random_record (GRand *rand)
{
  EspRecord *record = esp_record_new ();

  for (guint i = 0; i < ESP_IDENTITY_SIZE; i++)
    record->identity[i] = g_rand_int (rand);
  record->title = random_text (rand, 3);
  record->text = random_text (rand, g_rand_int_range (rand, 0, 30));
  record->date =
      g_rand_int_range (rand, 0, 20) == 0 ? ESP_NO_DATE : g_rand_int_range (rand, -500, 500);

  return record;
}

static void
add_batch (World *self, guint count)
{
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    {
      g_ptr_array_add (batch, random_record (self->rand));
      g_ptr_array_add (self->records, batch->pdata[i]);
    }
  esp_fixture_add_records (self->fixture, batch);
}

static void
change_some (World *self, gboolean forget)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self->fixture->archive, NULL);
  g_autoptr (EspIntake) intake = esp_intake_new (visit->store);
  g_autoptr (EspIdSet) forgotten = esp_id_set_new ();

  for (guint i = 0; i < 8; i++)
    {
      guint32 id = g_rand_int_range (self->rand, 1, (int) self->records->len);
      g_autoptr (EspRecord) old = g_steal_pointer (&self->records->pdata[id]);

      if (forget)
        roaring_bitmap_add (forgotten, id);
      else if (old != NULL)
        {
          g_autoptr (EspPrepared) prepared =
              esp_prepared_new (self->records->pdata[id] = random_record (self->rand));

          esp_intake_replace (intake, id, prepared);
          g_assert_cmpuint (esp_objects_find (visit->store, old->identity), ==, id);
          g_assert_cmpuint (esp_objects_find (visit->store, prepared->identity), ==, id);
        }
    }
  esp_intake_flush (intake, FALSE);
  if (forget)
    esp_objects_forget (visit->edit, forgotten, TRUE);
  g_assert_true (esp_visit_commit (visit, NULL, NULL));
}

/* A search with a limit may leave segments out, and one without leaves none. */
static void
compare_newest_answers (World *self, const char *query)
{
  g_autoptr (EspFormula) formula = esp_formula_parse (query, NULL, NULL);
  EspArchive *archive = self->fixture->archive;
  guint limit = g_rand_int_range (self->rand, 1, 40);
  g_autoptr (GArray) all = esp_archive_search (archive, formula, ESP_ORDER_NEWEST, 0, NULL, NULL);
  g_autoptr (GArray) few =
      esp_archive_search (archive, formula, ESP_ORDER_NEWEST, limit, NULL, NULL);

  g_assert_cmpmem (few->data, few->len * sizeof (guint32), all->data,
                   MIN (limit, all->len) * sizeof (guint32));
}

static void
compare_phrase (World *self)
{
  g_autofree char *phrase = random_text (self->rand, g_rand_int_range (self->rand, 1, 4));
  gboolean prefix = g_rand_boolean (self->rand);
  gboolean subject = g_rand_boolean (self->rand);
  g_autoptr (EspIdSet) expected = esp_id_set_new ();
  g_autoptr (EspIdSet) found = NULL;
  g_autofree char *query = NULL;

  if (prefix)
    g_strchomp (phrase);
  query = g_strdup_printf ("%s\"%s%s\"", subject ? "subject:" : "", phrase, prefix ? "*" : "");
  found = esp_fixture_select (self->fixture, query);

  for (guint id = 1; id < self->records->len; id++)
    {
      const EspRecord *record = self->records->pdata[id];

      if (record != NULL
          && (strstr (record->title, phrase) != NULL
              || (!subject && strstr (record->text, phrase) != NULL)))
        roaring_bitmap_add (expected, id);
    }
  g_assert_true (roaring_bitmap_equals (found, expected));
  compare_newest_answers (self, query);
}

static gint64
date_of (const World *self, guint32 id)
{
  return ((const EspRecord *) self->records->pdata[id])->date;
}

static int
compare_newest (gconstpointer one, gconstpointer other, gpointer data)
{
  guint32 left = *(const guint32 *) one;
  guint32 right = *(const guint32 *) other;

  if (date_of (data, left) != date_of (data, right))
    return date_of (data, left) < date_of (data, right) ? 1 : -1;

  return left < right ? 1 : -1;
}

static void
compare_dates (World *self, guint limit)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self->fixture->archive, NULL);
  g_autofree char *term = esp_term_new_word (ESP_FIELD_BODY, "w3");
  g_autoptr (EspIdSet) objects = esp_index_lookup (visit->store, term);
  EspColumn *dates = esp_store_get_column (visit->store, ESP_COLUMN_DATE);
  g_autoptr (GArray) expected = esp_id_set_to_array (objects);
  g_autoptr (GArray) ranked = esp_column_rank (dates, objects, limit);
  g_autoptr (EspIdSet) recent = esp_column_select (dates, 0, 100);

  g_assert_cmpuint (esp_index_count (visit->store, term), ==, expected->len);
  g_array_sort_with_data (expected, compare_newest, self);
  g_assert_cmpmem (ranked->data, ranked->len * sizeof (guint32), expected->data,
                   (limit > 0 ? MIN (limit, expected->len) : expected->len) * sizeof (guint32));

  for (guint id = 1; id < self->records->len; id++)
    g_assert_cmpint (roaring_bitmap_contains (recent, id), ==,
                     self->records->pdata[id] != NULL && date_of (self, id) >= 0
                         && date_of (self, id) <= 100);
}

/* Some of the terms come twice, and some are in no record. */
static void
compare_lookup (World *self)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self->fixture->archive, NULL);
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (EspLookup) lookup = NULL;

  for (guint i = 0; i < 20; i++)
    {
      g_autofree char *word =
          g_strdup_printf ("w%d", g_rand_int_range (self->rand, 0, 2 * N_WORDS));

      g_ptr_array_add (terms, esp_term_new_word (i % 2 ? ESP_FIELD_BODY : ESP_FIELD_SUBJECT, word));
    }

  lookup = esp_lookup_new (visit->store, (const char *const *) terms->pdata, terms->len);
  for (guint i = 0; i < terms->len; i++)
    {
      g_autoptr (EspIdSet) expected = esp_index_lookup (visit->store, terms->pdata[i]);
      g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_autoptr (EspIdSet) found = NULL;

      esp_lookup_collect (lookup, i, ids);
      found = esp_id_set_new_from_array ((gpointer) ids->data, ids->len);
      g_assert_true (roaring_bitmap_equals (found, expected));
      g_assert_cmpuint (ids->len, ==, esp_id_set_count (expected));
      g_assert_cmpuint (esp_lookup_count (lookup, i), ==, ids->len);
    }
}

static void
test_against_scans (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (20);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (record_free);
  World world = { fixture, rand, records };

  g_ptr_array_add (records, NULL);
  for (guint round = 0; round < 24; round++)
    {
      add_batch (&world, round % 8 == 3 ? 1500 : g_rand_int_range (rand, 1, 200));
      if (round % 3 != 0)
        change_some (&world, round % 6 == 5);
      for (guint i = 0; i < 12; i++)
        compare_phrase (&world);
      compare_dates (&world, round % 2 * 7);
      compare_lookup (&world);
    }
}

/* Mail that arrives in order, but for one message in each batch; its texts are long enough for gaps
 * of two bytes, and its rare words make a phrase skip many objects' positions. */
static void
test_in_order_of_date (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (21);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (record_free);
  World world = { fixture, rand, records };

  g_ptr_array_add (records, NULL);
  for (guint size = 9000; size > 300; size /= 3)
    {
      g_autoptr (GPtrArray) batch = g_ptr_array_new ();

      for (guint i = 0; i < size; i++)
        {
          EspRecord *record = random_record (rand);

          record->date = records->len + (i == 0 ? size : 0);
          if (i % 9 == 0)
            {
              g_free (record->text);
              record->text = random_text (rand, 300);
            }
          g_ptr_array_add (batch, record);
          g_ptr_array_add (records, record);
        }
      esp_fixture_add_records (fixture, batch);
    }

  for (guint i = 0; i < 150; i++)
    compare_phrase (&world);
  compare_newest_answers (&world, "-w0 OR subject=\"*1 w2*\"");
}

static void
add_reply (EspFixture *fixture, const char *id, const char *references)
{
  g_autoptr (GPtrArray) batch = g_ptr_array_new_with_free_func (record_free);
  g_auto (GStrv) names = g_strsplit (references, " ", -1);
  EspRecord *record = esp_record_new ();

  record->message_id = g_strdup (id);
  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (record->references, g_strdup (names[i]));
  g_ptr_array_add (batch, record);
  esp_fixture_add_records (fixture, batch);
}

static void
test_threads_join (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();

  add_reply (fixture, "a", "");
  add_reply (fixture, "d", "c");
  add_reply (fixture, "x", "y");
  add_reply (fixture, "y", "x");
  add_reply (fixture, NULL, "");
  add_reply (fixture, NULL, "");
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:1"), ==, 1);

  add_reply (fixture, "c", "a b");
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:2 (id:1 OR id:7)"), ==, 2);
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:1"), ==, 3);
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:3"), ==, 2);
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:5"), ==, 1);
  g_assert_cmpuint (esp_fixture_count (fixture, "thread:99"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/index/against-scans", test_against_scans);
  g_test_add_func ("/store/index/in-order-of-date", test_in_order_of_date);
  g_test_add_func ("/store/threads/join-in-any-order", test_threads_join);

  return g_test_run ();
}
