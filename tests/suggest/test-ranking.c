/* The ranking on one connection, as the window uses it: what it keeps must never go stale. */

#include "archive/esp-archive-suggest.h"
#include "support/esp-fixture.h"

#define N_EACH 6

static guint32
add_invoice (EspFixture *fixture, const char *keywords)
{
  return esp_fixture_add_mail (fixture, "billing@voltaic.example", "sam@example.net", "Invoice",
                               "Your meter reading and tariff", keywords);
}

/* Ends with an invoice that has no keyword. */
static EspFixture *
make_household (guint32 *invoice)
{
  EspFixture *fixture = esp_fixture_new ();

  for (guint i = 0; i < N_EACH; i++)
    {
      add_invoice (fixture, "Bills");
      esp_fixture_add_mail (fixture, "maren@cantus.example", "sam@example.net", "Rehearsal",
                            "Bring the requiem score", "choir");
    }
  *invoice = add_invoice (fixture, NULL);

  return fixture;
}

/* Both ways of asking give @keyword first, or nothing if it is NULL. */
static void
assert_first (EspFixture *fixture, guint32 id, const char *keyword)
{
  g_autoptr (GPtrArray) all = esp_archive_suggest (fixture->archive, id, 0, 0, NULL, NULL);
  g_autoptr (GPtrArray) best = esp_archive_suggest_best (fixture->archive, &id, 1, NULL, NULL);
  const EspSuggestion *first = all->len > 0 ? all->pdata[0] : NULL;
  const EspSuggestion *alone = best->pdata[0];

  g_assert_cmpstr (first != NULL ? first->keyword : NULL, ==, keyword);
  g_assert_cmpstr (alone != NULL ? alone->keyword : NULL, ==, keyword);
}

static void
test_every_change_shows (void)
{
  guint32 invoice;
  g_autoptr (EspFixture) fixture = make_household (&invoice);

  assert_first (fixture, invoice, "Bills");
  g_assert_true (esp_archive_rename_keyword (fixture->archive, "bills", "power", NULL, NULL));
  assert_first (fixture, invoice, "power");
  esp_fixture_tag (fixture, "keyword:power", "-power");
  assert_first (fixture, invoice, NULL);
  g_free (esp_archive_undo (fixture->archive, 0, NULL, NULL));
  assert_first (fixture, add_invoice (fixture, NULL), "power");
}

static void
test_silent (void)
{
  guint32 invoice;
  g_autoptr (EspFixture) fixture = make_household (&invoice);
  g_autoptr (GArray) candidates = NULL;

  g_assert_true (
      esp_archive_set_note (fixture->archive, "Silence", ESP_NOTE_SILENT, "bills", "", NULL, NULL));
  assert_first (fixture, invoice, NULL);

  candidates = esp_archive_find_candidates (fixture->archive, "bills", 0, NULL, NULL);
  g_assert_cmpuint (candidates->len, ==, 1);
  g_assert_cmpuint (g_array_index (candidates, EspCandidate, 0).id, ==, invoice);
}

static void
test_rules_are_no_evidence (void)
{
  guint32 invoice;
  g_autoptr (EspFixture) fixture = make_household (&invoice);
  g_autoptr (EspIdSet) bills = esp_fixture_select (fixture, "keyword:bills");
  EspVisit *visit = esp_visit_edit (fixture->archive, NULL);
  g_autoptr (GPtrArray) all = NULL;

  esp_edit_decide (visit->edit, bills, ESP_MARK_GIVEN, "automatic", ESP_ORIGIN_RULE (1));
  g_assert_true (esp_visit_commit (visit, NULL, NULL));
  esp_visit_free (visit);

  g_assert_cmpuint (esp_fixture_count (fixture, "keyword:automatic"), ==, N_EACH);
  all = esp_archive_suggest (fixture->archive, invoice, 0, 9, NULL, NULL);
  g_assert_cmpuint (all->len, ==, 2);
  for (guint i = 0; i < all->len; i++)
    g_assert_cmpstr (((EspSuggestion *) all->pdata[i])->keyword, !=, "automatic");
}

static void
test_empty_objects (void)
{
  guint32 invoice;
  g_autoptr (EspFixture) fixture = make_household (&invoice);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_record_free);
  g_autoptr (GPtrArray) all = NULL;

  for (guint i = 0; i < 2; i++)
    {
      EspRecord *record = esp_record_new ();

      record->kind = g_strdup ("file");
      g_ptr_array_add (records, record);
    }
  esp_fixture_add_records (fixture, records);
  esp_fixture_tag (fixture, "id:14", "+scans");

  all = esp_archive_suggest (fixture->archive, invoice + 2, 0, 9, NULL, NULL);
  g_assert_cmpuint (all->len, ==, 3);
  for (guint i = 0; i < all->len; i++)
    g_assert_cmpfloat_with_epsilon (((EspSuggestion *) all->pdata[i])->confidence, 0.5, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/suggest/ranking/every-change-shows-at-once", test_every_change_shows);
  g_test_add_func ("/suggest/ranking/silent-keyword-keeps-its-candidates", test_silent);
  g_test_add_func ("/suggest/ranking/rules-are-no-evidence", test_rules_are_no_evidence);
  g_test_add_func ("/suggest/ranking/objects-without-date-or-text", test_empty_objects);

  return g_test_run ();
}
