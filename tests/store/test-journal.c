/* Decisions, and taking them back. */

#include "esp-fixture.h"

#include <fcntl.h>
#include <unistd.h>

static EspFixture *
fixture_with (guint n_messages)
{
  EspFixture *fixture = esp_fixture_new ();

  for (guint i = 0; i < n_messages; i++)
    esp_fixture_add_mail (fixture, "alice@example.org", NULL, "Hello", NULL, NULL);

  return fixture;
}

static void
undo (EspFixture *fixture, gint64 step)
{
  g_autofree char *label = esp_archive_undo (fixture->archive, step, NULL, NULL);

  g_assert_nonnull (label);
}

static char *
describe_marks (EspFixture *fixture)
{
  g_autoptr (EspVisit) visit = esp_visit_read (fixture->archive, NULL);
  const GPtrArray *marks = esp_marks_get_all (visit->store);
  guint sum = 0;

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      for (guint32 id = 1; id <= fixture->n_messages; id++)
        if (roaring_bitmap_contains (esp_mark_get_objects (visit->store, mark), id))
          sum += (g_str_hash (mark->keyword) + mark->kind) * (id * id * 7919 + 1);
    }

  return g_strdup_printf ("%u marks, %u", marks->len, sum);
}

static gint64
take_random_step (EspFixture *fixture, GRand *rand)
{
  static const char *const keywords[] = { "a", "A", "a/b", "a/b/c", "a/d", "e", "e/b" };
  const char *keyword = keywords[g_rand_int_range (rand, 0, G_N_ELEMENTS (keywords))];
  const char *other = keywords[g_rand_int_range (rand, 0, G_N_ELEMENTS (keywords))];
  int choice = g_rand_int_range (rand, 0, 9);
  int first = g_rand_int_range (rand, 1, 8);
  g_autofree char *query =
      g_strdup_printf ("id:%d..%d", first, first + g_rand_int_range (rand, 0, 4));
  g_autofree char *change = g_strdup_printf ("%c%s", "+++!!-"[choice % 6], keyword);
  EspOutcome outcome = { 0 };

  if (choice < 6)
    return esp_fixture_tag (fixture, query, change);
  if (choice == 6)
    esp_archive_rename_keyword (fixture->archive, keyword, other, &outcome, NULL);
  else if (choice == 7)
    esp_archive_merge_keyword (fixture->archive, keyword, other, &outcome, NULL);
  else
    esp_archive_delete_keyword (fixture->archive, keyword, &outcome, NULL);

  return outcome.step;
}

static void
test_every_state_comes_back (void)
{
  g_autoptr (EspFixture) fixture = fixture_with (10);
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (states, describe_marks (fixture));
  while (states->len < 120)
    if (take_random_step (fixture, rand) != 0)
      {
        g_ptr_array_add (states, describe_marks (fixture));
        g_assert_cmpuint (
            esp_fixture_count (fixture, "keyword:a/b rejected:a/b OR keyword:e rejected:e"), ==, 0);
      }

  for (guint i = states->len - 1; i > 0; i--)
    {
      g_autofree char *state = (undo (fixture, 0), describe_marks (fixture));

      g_assert_cmpstr (state, ==, states->pdata[i - 1]);
    }
  for (guint i = 1; i < states->len; i++)
    {
      g_autofree char *label = esp_archive_redo (fixture->archive, NULL, NULL);
      g_autofree char *state = describe_marks (fixture);

      g_assert_nonnull (label);
      g_assert_cmpstr (state, ==, states->pdata[i]);
    }
}

static void
test_that_very_step (void)
{
  g_autoptr (EspFixture) fixture = fixture_with (3);
  gint64 first = esp_fixture_tag (fixture, "*", "+tax");

  esp_fixture_tag (fixture, "id:2", "!tax");
  esp_fixture_tag (fixture, "*", "+travel");
  undo (fixture, first);

  g_assert_cmpuint (esp_fixture_count (fixture, "keyword:tax"), ==, 0);
  g_assert_cmpuint (esp_fixture_count (fixture, "rejected:tax"), ==, 1);
  g_assert_cmpuint (esp_fixture_count (fixture, "keyword:travel"), ==, 3);
  g_assert_null (esp_archive_undo (fixture->archive, first, NULL, NULL));
}

static void
decide_all (EspFixture *fixture, EspOrigin origin)
{
  g_autoptr (EspIdSet) all = esp_fixture_select (fixture, "*");
  g_autoptr (EspVisit) visit = esp_visit_edit (fixture->archive, NULL);

  esp_edit_decide (visit->edit, all, ESP_MARK_GIVEN, "TAX/2024", origin);
  g_assert_true (esp_visit_commit (visit, NULL, NULL));
}

static void
test_owner_is_never_overridden (void)
{
  g_autoptr (EspFixture) fixture = fixture_with (3);

  esp_fixture_tag (fixture, "id:1", "!tax");
  esp_fixture_tag (fixture, "id:2", "+tax/2024");
  esp_fixture_tag (fixture, "id:2", "-tax/2024");

  decide_all (fixture, ESP_ORIGIN_RULE (1));
  g_assert_cmpuint (esp_fixture_count (fixture, "keyword:tax"), ==, 1);
  g_assert_cmpuint (esp_fixture_count (fixture, "id:3 keyword:tax -is:described"), ==, 1);

  decide_all (fixture, ESP_ORIGIN_IMPORT (1));
  g_assert_cmpuint (esp_fixture_count (fixture, "keyword:tax"), ==, 1);
  g_assert_cmpuint (esp_fixture_count (fixture, "id:3 is:described"), ==, 1);
}

/* Each look is itself an opening and a closing, which would end a POSIX lock. */
static void
test_locks_outlast_a_look (void)
{
  g_autoptr (EspFixture) fixture = fixture_with (1);
  g_autoptr (EspVisit) writer = esp_visit_edit (fixture->archive, NULL);

  g_assert_cmpuint (esp_fixture_count (fixture, "*"), ==, 1);
  for (guint i = 0; i < 4; i++)
    {
      g_autofree char *path =
          g_strconcat (esp_archive_get_path (fixture->archive), i % 2 ? "-shm" : "", NULL);
      struct flock whole = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
      int fd = open (path, O_RDWR | O_CLOEXEC);

      g_assert_no_errno (fcntl (fd, F_OFD_GETLK, &whole));
      g_assert_cmpint (whole.l_type, !=, F_UNLCK);
      g_assert_no_errno (close (fd));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/journal/every-state-comes-back", test_every_state_comes_back);
  g_test_add_func ("/store/journal/that-very-step", test_that_very_step);
  g_test_add_func ("/store/locks/outlast-a-look", test_locks_outlast_a_look);
  g_test_add_func ("/store/marks/owner-is-never-overridden", test_owner_is_never_overridden);

  return g_test_run ();
}
