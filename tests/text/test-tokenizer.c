#include "text/esp-keyword.h"
#include "text/esp-tokenizer.h"

static void
assert_words (const char *text, const char *expected)
{
  g_autoptr (GString) words = g_string_new (NULL);
  EspTokenizer tokenizer;

  for (esp_tokenizer_init (&tokenizer, text, -1); esp_tokenizer_next (&tokenizer);)
    g_string_append_printf (words, "%s%s", words->len > 0 ? " " : "", tokenizer.word);
  g_assert_cmpstr (words->str, ==, expected);
}

static void
test_case_and_accents (void)
{
  assert_words ("Café, CAFE\u0301; Straße ﬁn İstanbul", "cafe cafe strasse fin istanbul");
  assert_words ("alice@rennes.fr doesn't pay $3.50", "alice rennes fr doesn t pay 3 50");
  assert_words ("hy\u00ADphen ΟΔΟΣ οδός", "hyphen οδοσ οδοσ");
}

static void
test_arabic_and_hindi (void)
{
  assert_words ("أَحْمَد احمـــد إحمد", "احمد احمد احمد");
  assert_words ("हिन्दी भाषा", "हिन्दी भाषा");
}

static void
test_scripts_without_spaces (void)
{
  assert_words ("東京都にGo!雨", "東京 京都 都に に go 雨");
}

static void
test_offsets_and_bad_bytes (void)
{
  EspTokenizer tokenizer;

  esp_tokenizer_init (&tokenizer, "  Été\xFFx", -1);
  g_assert_true (esp_tokenizer_next (&tokenizer));
  g_assert_cmpuint (tokenizer.start, ==, 2);
  g_assert_cmpuint (tokenizer.end, ==, 7);
  g_assert_true (esp_tokenizer_next (&tokenizer));
  g_assert_cmpstr (tokenizer.word, ==, "x");
  g_assert_false (esp_tokenizer_next (&tokenizer));
}

static void
test_keyword_spelling (void)
{
  g_autofree char *clean = esp_keyword_clean (" /Tax  return / 2024//\n", NULL);
  g_autofree char *moved = esp_keyword_move ("STRASSE/Nord/1", "straße/nord", "road");

  g_assert_cmpstr (clean, ==, "Tax return/2024");
  g_assert_cmpstr (moved, ==, "road/1");
  g_assert_null (esp_keyword_clean (" / ", NULL));
  g_assert_true (esp_keyword_entails ("TAX/2024", "tax"));
  g_assert_false (esp_keyword_entails ("taxi", "tax"));
  g_assert_false (esp_keyword_entails ("été", "ete"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/tokenizer/case-and-accents", test_case_and_accents);
  g_test_add_func ("/text/tokenizer/arabic-and-hindi", test_arabic_and_hindi);
  g_test_add_func ("/text/tokenizer/scripts-without-spaces", test_scripts_without_spaces);
  g_test_add_func ("/text/tokenizer/offsets-and-bad-bytes", test_offsets_and_bad_bytes);
  g_test_add_func ("/text/keyword/spelling", test_keyword_spelling);

  return g_test_run ();
}
