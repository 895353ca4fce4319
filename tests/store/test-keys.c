/* Finding by identity and message id, and the threads that follow, against plain scans. The table
 * of keys grows, lags behind the columns and is made anew on the way. */

#include "esp-fixture.h"

#include "store/esp-column.h"
#include "store/esp-intake.h"
#include "store/esp-objects.h"

#define N_NAMES 9000

typedef struct
{
  EspFixture *fixture;
  GRand *rand;
  GPtrArray *records; /* By id, the forgotten too. */
  EspIdSet *forgotten;
} World;

/* One name is that of far more messages than the table takes. */
static char *
random_name (GRand *rand)
{
  return g_strdup_printf (
      "%d", g_rand_int_range (rand, 0, 60) == 0 ? 0 : g_rand_int_range (rand, 1, N_NAMES));
}

static EspRecord *
random_record (GRand *rand)
{
  EspRecord *record = esp_record_new ();

  for (guint i = 0; i < ESP_IDENTITY_SIZE; i++)
    record->identity[i] = g_rand_int (rand);
  if (g_rand_int_range (rand, 0, 10) > 0)
    record->message_id = random_name (rand);
  for (int i = g_rand_int_range (rand, -3, 3); i > 0; i--)
    g_ptr_array_add (record->references, random_name (rand));

  return record;
}

static void
add_batch (World *self, guint count, gboolean more_to_come)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self->fixture->archive, NULL);
  g_autoptr (EspIntake) intake = esp_intake_new (visit->store);

  for (guint i = 0; i < count; i++)
    {
      EspRecord *record = random_record (self->rand);
      g_autoptr (EspPrepared) prepared = esp_prepared_new (record);

      g_assert_cmpuint (esp_objects_find (visit->store, record->identity), ==, 0);
      g_assert_cmpuint (esp_intake_add (intake, prepared), ==, self->records->len);
      g_ptr_array_add (self->records, record);
    }
  esp_intake_flush (intake, more_to_come);
  g_assert_true (esp_visit_commit (visit, NULL, NULL));
}

static void
forget_some (World *self)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self->fixture->archive, NULL);

  for (guint i = 0; i < 200; i++)
    roaring_bitmap_add (self->forgotten,
                        g_rand_int_range (self->rand, 1, (int) self->records->len));
  esp_objects_forget (visit->edit, self->forgotten, FALSE);
  g_assert_true (esp_visit_commit (visit, NULL, NULL));
}

/* A name's thread is that of the first message to mention it. */
static void
expect_thread (GHashTable *threads, const char *name, gint64 thread)
{
  if (name != NULL && !g_hash_table_contains (threads, name))
    g_hash_table_insert (threads, (gpointer) name, GINT_TO_POINTER (thread));
  if (name != NULL)
    g_assert_cmpint (GPOINTER_TO_INT (g_hash_table_lookup (threads, name)), ==, thread);
}

static void
compare_message_id (World *self, EspStore *store, const char *name)
{
  g_autoptr (EspIdSet) found = esp_objects_find_message (store, name);
  g_autoptr (EspIdSet) expected = esp_id_set_new ();

  for (guint id = 1; id < self->records->len; id++)
    if (g_strcmp0 (((EspRecord *) self->records->pdata[id])->message_id, name) == 0)
      roaring_bitmap_add (expected, id);
  roaring_bitmap_andnot_inplace (expected, self->forgotten);
  g_assert_true (roaring_bitmap_equals (found, expected));
}

/* On a connection of its own, which knows only what was saved. */
static void
compare (World *self)
{
  g_autoptr (EspStore) store = esp_store_new (esp_archive_get_path (self->fixture->archive), FALSE);
  g_autoptr (GHashTable) threads = g_hash_table_new (g_str_hash, g_str_equal);

  esp_store_begin (store, NULL);
  for (guint id = 1; id < self->records->len; id++)
    {
      const EspRecord *record = self->records->pdata[id];
      gboolean gone = roaring_bitmap_contains (self->forgotten, id);
      gint64 thread = esp_column_get (esp_store_get_column (store, ESP_COLUMN_THREAD), id);

      g_assert_cmpuint (esp_objects_find (store, record->identity), ==, gone ? 0 : id);
      expect_thread (threads, gone ? NULL : record->message_id, thread);
      for (guint i = 0; !gone && i < record->references->len; i++)
        expect_thread (threads, record->references->pdata[i], thread);
    }

  compare_message_id (self, store, "0");
  for (guint i = 0; i < 40; i++)
    {
      g_autofree char *name = random_name (self->rand);

      compare_message_id (self, store, name);
    }
  g_assert_true (esp_store_check (store, NULL));
  esp_store_end (store);
}

static void
test_against_scans (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_record_free);
  g_autoptr (EspIdSet) forgotten = esp_id_set_new ();
  World world = { fixture, rand, records, forgotten };

  g_ptr_array_add (records, esp_record_new ());
  for (guint round = 0; round < 16; round++)
    {
      add_batch (&world, round % 4 == 1 ? 1200 : g_rand_int_range (rand, 1, 150), round % 3 != 0);
      if (round % 5 == 4)
        forget_some (&world);
      compare (&world);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/keys/against-scans", test_against_scans);

  return g_test_run ();
}
