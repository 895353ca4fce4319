/* Stop words, the choice of a language, stems and sentences. */

#include "text/esp-sentences.h"
#include "text/esp-stem.h"

static void
test_guess (void)
{
  g_assert_cmpint (esp_language_guess ("The war is over and we are home.", -1), ==,
                   ESP_LANGUAGE_ENGLISH);
  g_assert_cmpint (esp_language_guess ("La facture est dans le dossier.", -1), ==,
                   ESP_LANGUAGE_FRENCH);
  g_assert_cmpint (esp_language_guess ("Die Rechnung war nicht in der Post.", -1), ==,
                   ESP_LANGUAGE_GERMAN);
  g_assert_cmpint (esp_language_guess ("ذهب الولد إِلَى المدرسة في الصباح", -1), ==,
                   ESP_LANGUAGE_ARABIC);
  g_assert_cmpint (esp_language_guess ("", -1), ==, ESP_LANGUAGE_ENGLISH);
}

static void
test_stop_words (void)
{
  g_assert_true (esp_is_stop_word ("the"));
  g_assert_true (esp_is_stop_word ("etre"));
  g_assert_true (esp_is_stop_word ("uber"));
  g_assert_true (esp_is_stop_word ("وهذا"));
  g_assert_false (esp_is_stop_word ("bill"));
  g_assert_false (esp_is_stop_word ("war"));
  g_assert_true (esp_language_stops (ESP_LANGUAGE_GERMAN, "war"));
  g_assert_false (esp_language_stops (ESP_LANGUAGE_ENGLISH, "war"));
}

static gboolean
share_stem (EspLanguage language, const char *one, const char *other)
{
  g_autofree char *one_folded = esp_text_fold (one);
  g_autofree char *other_folded = esp_text_fold (other);
  char one_stem[ESP_WORD_MAX + 1], other_stem[ESP_WORD_MAX + 1];

  esp_stem (language, one_folded, one_stem);
  esp_stem (language, other_folded, other_stem);

  return g_str_equal (one_stem, other_stem);
}

static void
test_stems (void)
{
  g_assert_true (share_stem (ESP_LANGUAGE_ENGLISH, "Invoices", "invoicing"));
  g_assert_false (share_stem (ESP_LANGUAGE_ENGLISH, "invoice", "invite"));
  g_assert_true (share_stem (ESP_LANGUAGE_FRENCH, "employées", "employé"));
  g_assert_true (share_stem (ESP_LANGUAGE_FRENCH, "journaux", "journal"));
  g_assert_true (share_stem (ESP_LANGUAGE_GERMAN, "Häuser", "Haus"));
  g_assert_true (share_stem (ESP_LANGUAGE_ARABIC, "الْكِتَاب", "كتـــاب"));
}

static void
assert_sentences (const char *text, const char *expected)
{
  g_autoptr (GArray) sentences = esp_sentences_split (text, -1);
  g_autoptr (GString) joined = g_string_new (NULL);

  for (guint i = 0; i < sentences->len; i++)
    {
      EspSentence sentence = g_array_index (sentences, EspSentence, i);

      g_string_append_printf (joined, "[%.*s]", (int) (sentence.end - sentence.start),
                              text + sentence.start);
    }
  g_assert_cmpstr (joined->str, ==, expected);
}

static void
test_sentences (void)
{
  assert_sentences (" \n", "");
  assert_sentences ("Mr. J. Okafor paid 3.50 today. “Really?” she asked. Yes!",
                    "[Mr. J. Okafor paid 3.50 today.][“Really?” she asked.][Yes!]");
  assert_sentences ("Agenda\r\n- pears\r\n- plums\r\n\r\nthe end",
                    "[Agenda][- pears][- plums][the end]");
  assert_sentences ("A line that is long enough to have been wrapped in\nLisbon goes on.",
                    "[A line that is long enough to have been wrapped in\nLisbon goes on.]");
  assert_sentences ("你好。再见！هل أنت هنا؟ نعم.", "[你好。][再见！][هل أنت هنا؟][نعم.]");
}

static void
test_endless_sentence (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) sentences = NULL;

  while (text->len < 3 * (gsize) ESP_SENTENCE_MAX)
    g_string_append (text, "梨");
  sentences = esp_sentences_split (text->str, -1);

  g_assert_cmpuint (sentences->len, ==, 4);
  for (guint i = 0; i < sentences->len; i++)
    g_assert_cmpuint (g_array_index (sentences, EspSentence, i).end % strlen ("梨"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/language/guess", test_guess);
  g_test_add_func ("/text/language/stop-words", test_stop_words);
  g_test_add_func ("/text/language/stems", test_stems);
  g_test_add_func ("/text/sentences/split", test_sentences);
  g_test_add_func ("/text/sentences/endless", test_endless_sentence);

  return g_test_run ();
}
