/* The archive's calls behind the search field, the sidebar, the list and the item pane. */

#include "archive/esp-archive-overview.h"
#include "archive/esp-archive-results.h"
#include "archive/esp-archive-review.h"
#include "archive/esp-mail-stores.h"
#include "archive/esp-query-edit.h"
#include "support/esp-fixture.h"

static EspFormula *
parse (const char *query)
{
  return esp_formula_parse (query, NULL, NULL);
}

/* Takes over @found. */
static void
assert_query (EspFormula *found, const char *expected)
{
  g_autoptr (EspFormula) held = found, wanted = parse (expected);
  g_autofree char *held_text = esp_formula_to_string (held);
  g_autofree char *wanted_text = esp_formula_to_string (wanted);

  g_assert_cmpstr (held_text, ==, wanted_text);
}

static void
test_unfinished (void)
{
  assert_query (esp_query_parse_unfinished ("annual budg"), "annual budg*");
  assert_query (esp_query_parse_unfinished ("from:ali"), "from:ali*");
  assert_query (esp_query_parse_unfinished ("budg "), "budg");
  assert_query (esp_query_parse_unfinished ("\"annual budget\""), "\"annual budget\"");
  assert_query (esp_query_parse_unfinished ("keyword:tax"), "keyword:tax");
  assert_query (esp_query_parse_unfinished ("date:2024"), "date:2024");
  g_assert_null (esp_query_parse_unfinished ("(budget"));
  g_assert_cmpuint (esp_query_find_last_term ("a -subject:\"b c"), ==, 3);
}

static void
test_conditions (void)
{
  g_autoptr (EspFormula) query = parse ("date:2024 -keyword:Tax/2024/paid hotel");

  assert_query (esp_query_replace (query, 1, NULL), "date:2024 hotel");
  assert_query (esp_query_with_dates (query, "2023-01", "2023-03"),
                "-keyword:Tax/2024/paid hotel date:2023-01..2023-03");
  assert_query (esp_query_follow_keyword (query, "tax/2024", "old"),
                "date:2024 -keyword:old/paid hotel");
  g_assert_null (esp_query_follow_keyword (query, "ta", "old"));
}

static void
test_overview (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (EspOverview) overview = NULL;
  g_autoptr (GPtrArray) found = NULL;
  const char *expected[] = { "tax", "taxi", "old/tax", "syntax" };
  EspOutcome outcome;

  esp_fixture_add_mail (fixture, NULL, NULL, "One", NULL, "syntax,old/tax,taxi,tax");
  esp_fixture_add_mail (fixture, NULL, NULL, "Two", NULL, "syntax,taxi");
  esp_archive_set_note (fixture->archive, "Colour", ESP_NOTE_COLOUR, "old", "grey", &outcome, NULL);
  overview = esp_archive_get_overview (fixture->archive, NULL, NULL);
  found = esp_overview_complete (overview, "TÁX", 10);

  g_assert_cmpuint (overview->total, ==, 2);
  g_assert_cmpstr (esp_overview_get_colour (overview, "Old/tax"), ==, "grey");
  g_assert_cmpuint (found->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < found->len; i++)
    g_assert_cmpstr (((EspKeywordCount *) found->pdata[i])->name, ==, expected[i]);
}

static void
test_snippet (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (EspFormula) query = parse ("hotel");
  guint32 ids[] = { esp_fixture_add_mail (
                        fixture, NULL, NULL, "Trip",
                        "These first words are too far away. Près de\n\n l'hôtel, oui.", NULL),
                    99 };
  g_autoptr (GPtrArray) results =
      esp_archive_load_results (fixture->archive, ids, 2, query, NULL, NULL);
  const char *snippet = ((EspResult *) results->pdata[0])->snippet;

  g_assert_true (g_str_has_prefix (snippet, "…"));
  g_assert_true (g_str_has_suffix (snippet, "Près de l'hôtel, oui."));
  g_assert_null (strstr (snippet, "first"));
  g_assert_null (results->pdata[1]);
}

static void
test_decisions (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autoptr (EspIdSet) objects = NULL;
  g_autoptr (GPtrArray) decisions = NULL;
  const EspDecision *first, *last;

  esp_fixture_add_mail (fixture, NULL, NULL, "One", NULL, "alpha,travel");
  esp_fixture_add_mail (fixture, NULL, NULL, "Two", NULL, "travel");
  esp_fixture_add_mail (fixture, NULL, NULL, "Three", NULL, "elsewhere");
  esp_fixture_tag (fixture, "two", "!spam");
  objects = esp_fixture_select (fixture, "one OR two");
  decisions = esp_archive_list_decisions (fixture->archive, objects, NULL, NULL);

  g_assert_cmpuint (decisions->len, ==, 3);
  first = decisions->pdata[0];
  last = decisions->pdata[2];
  g_assert_cmpstr (first->keyword, ==, "travel");
  g_assert_cmpuint (first->count, ==, 2);
  g_assert_cmpstr (last->keyword, ==, "spam");
  g_assert_true (last->rejected);
}

static void
make_file (const char *home, const char *relative)
{
  g_autofree char *path = g_build_filename (home, relative, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, "", 0, NULL));
}

static void
test_mail_stores (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();
  g_autofree char *home = g_build_filename (fixture->folder, "a [home]", NULL);
  g_autofree char *data = g_build_filename (home, "data", NULL);
  g_autofree char *maildir = g_build_filename (home, "Maildir", NULL);
  g_autoptr (GPtrArray) stores = NULL;
  EspTally tally;

  make_file (home, ".thunderbird/x.default/ImapMail/imap.example.org/INBOX");
  make_file (home, ".thunderbird/x.default/Mail/smart mailboxes/Inbox.msf");
  make_file (home, "data/evolution/mail/local/cur/1");
  make_file (home, "Maildir/cur/1");
  g_assert_true (esp_archive_add (fixture->archive, (const char *[]){ maildir, NULL }, FALSE, NULL,
                                  &tally, NULL, NULL));
  stores = esp_archive_find_mail_stores (fixture->archive, home, data, NULL, NULL);

  g_assert_cmpuint (stores->len, ==, 2);
  g_assert_true (g_str_has_suffix (((EspMailStore *) stores->pdata[0])->path, "imap.example.org"));
  g_assert_cmpstr (((EspMailStore *) stores->pdata[1])->name, ==, "Evolution");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/archive/browsing/last-word-is-a-prefix-while-typing", test_unfinished);
  g_test_add_func ("/archive/browsing/conditions-change-one-at-a-time", test_conditions);
  g_test_add_func ("/archive/browsing/keywords-complete-and-inherit-colours", test_overview);
  g_test_add_func ("/archive/browsing/snippet-starts-near-the-word", test_snippet);
  g_test_add_func ("/archive/browsing/decisions-are-summed", test_decisions);
  g_test_add_func ("/archive/browsing/mail-stores-not-yet-added", test_mail_stores);

  return g_test_run ();
}
