#include "words/esp-other-forms.h"

#include "store/esp-index.h"
#include "store/esp-objects.h"
#include "text/esp-stem.h"
#include "words/esp-word-sample.h"

/* A stem may end otherwise than its words do, so other forms are sought among the words that start
 * with all but so many of its characters, and at least so many. The search reads a bounded number
 * of the index's terms. */
#define CHANGED_ENDING 1
#define SHORTEST_START 3
#define TERMS_READ 3000

/* Answers read to learn the language of the query's words and, of a form's own, its spelling. */
#define ROWS 8

/* So many of a query's words are looked at, and so many forms of each. */
#define WORDS_TRIED 4
#define FORMS_TRIED 12

/* Arabic joins articles, prepositions and conjunctions to the start of a word. */
static const char *const arabic_starts[] = { "", "ال", "و", "وال", "ب", "بال", "ل", "لل" };

typedef struct
{
  EspStore *store;
  const EspIdSet *objects;
  const EspFormula *query;
  guint words_left;
  GPtrArray *offers;
} Search;

typedef struct
{
  const EspFormula *atom;
  EspFormula *form;
} Widening;

/* Adds to @forms the words of the index that begin with @start and have @stem. */
static void
scan_forms (EspStore *store, const char *start, EspLanguage language, const char *stem,
            GPtrArray *forms)
{
  g_autoptr (EspIndexScan) scan = esp_index_scan_new (store, start);
  const char *term;

  for (guint i = 0; i < TERMS_READ && (term = esp_index_scan_next (scan)) != NULL; i++)
    {
      g_autofree char *word = esp_term_dup_text (term);
      char other[ESP_WORD_MAX + 1];

      esp_stem (language, word, other);
      if (g_str_equal (stem, other) && forms->len < FORMS_TRIED
          && !g_ptr_array_find_with_equal_func (forms, word, g_str_equal, NULL))
        g_ptr_array_add (forms, g_steal_pointer (&word));
    }
}

static GPtrArray *
list_forms (EspStore *store, const char *word, EspLanguage language)
{
  GPtrArray *forms = g_ptr_array_new_with_free_func (g_free);
  gsize n_starts = language == ESP_LANGUAGE_ARABIC ? G_N_ELEMENTS (arabic_starts) : 1;
  char stem[ESP_WORD_MAX + 1];
  g_autofree char *kept = NULL;
  glong length;

  esp_stem (language, word, stem);
  length = g_utf8_strlen (stem, -1);
  kept = g_utf8_substring (stem, 0, MAX (length - CHANGED_ENDING, MIN (length, SHORTEST_START)));
  for (gsize i = 0; i < n_starts; i++)
    {
      g_autofree char *start = g_strconcat (arabic_starts[i], kept, NULL);

      scan_forms (store, start, language, stem, forms);
    }

  return forms;
}

static EspFormula *
widen_atom (const EspFormula *atom, gpointer data)
{
  const Widening *widening = data;

  return atom == widening->atom
             ? esp_formula_new_or ((EspFormula *[]){ (EspFormula *) atom, widening->form }, 2)
             : NULL;
}

/* The index has the word folded; some of the objects that have it show how it is written. */
static char *
dup_spelling (EspStore *store, const EspIdSet *holders, const char *folded)
{
  g_autoptr (EspWordSample) sample = esp_word_sample_new (store, holders, NULL, ROWS);

  return g_strdup (esp_lexicon_get_spelling (
      sample->lexicon, esp_lexicon_intern (sample->lexicon, folded, ESP_LANGUAGE_ENGLISH)));
}

static EspFormula *
new_wider (const Search *self, const EspFormula *atom, const char *word)
{
  g_autoptr (EspFormula) form =
      esp_formula_new_text (ESP_FORMULA_WORDS, atom->field, ESP_MATCH_IS, word);

  return esp_formula_map ((EspFormula *) self->query, widen_atom, &(Widening){ atom, form });
}

static void
offer_form (Search *self, const EspFormula *atom, const char *folded)
{
  g_autoptr (EspFormula) wider = new_wider (self, atom, folded);
  g_autoptr (EspIdSet) answers = esp_formula_evaluate (wider, self->store, NULL);
  g_autoptr (EspIdSet) added = roaring_bitmap_andnot (answers, self->objects);
  EspWordOffer *offer;

  if (roaring_bitmap_is_empty (added))
    return;

  offer = g_new0 (EspWordOffer, 1);
  offer->word = dup_spelling (self->store, added, folded);
  offer->wider = new_wider (self, atom, offer->word);
  offer->wider_count = esp_id_set_count (answers);
  g_ptr_array_add (self->offers, offer);
}

/* The language of the answers that have the word or, if there are none, of the archive. */
static EspLanguage
find_language (const Search *self, const char *word)
{
  const EspIdSet *objects =
      roaring_bitmap_is_empty (self->objects) ? esp_objects_get_all (self->store) : self->objects;
  g_autoptr (EspWordSample) sample = esp_word_sample_new (self->store, objects, NULL, ROWS);

  if (g_unichar_get_script (g_utf8_get_char (word)) == G_UNICODE_SCRIPT_ARABIC)
    return ESP_LANGUAGE_ARABIC;

  return esp_lexicon_count_forms (sample->lexicon) > 0 ? esp_lexicon_get_language (
             sample->lexicon, esp_lexicon_intern (sample->lexicon, word,
                                                  esp_lexicon_get_language (sample->lexicon, 0)))
                                                       : ESP_LANGUAGE_ENGLISH;
}

static gboolean
is_about_text (const EspFormula *atom)
{
  return atom->type == ESP_FORMULA_WORDS && atom->match == ESP_MATCH_IS
         && (atom->field == ESP_FIELD_ANY || atom->field == ESP_FIELD_SUBJECT
             || atom->field == ESP_FIELD_BODY);
}

static void
offer_forms (Search *self, const EspFormula *part)
{
  g_autoptr (GPtrArray) forms = NULL;
  g_autofree char *word = NULL;
  EspTokenizer tokenizer;

  for (guint i = 0; part->type != ESP_FORMULA_NOT && i < part->n_parts; i++)
    offer_forms (self, part->parts[i]);
  if (!is_about_text (part) || self->words_left == 0)
    return;

  esp_tokenizer_init (&tokenizer, part->text, -1);
  if (!esp_tokenizer_next (&tokenizer) || esp_is_stop_word (tokenizer.word))
    return;
  word = g_strdup (tokenizer.word);
  if (esp_tokenizer_next (&tokenizer))
    return;

  self->words_left--;
  forms = list_forms (self->store, word, find_language (self, word));
  for (guint i = 0; i < forms->len; i++)
    offer_form (self, part, forms->pdata[i]);
}

static int
compare_offers (gconstpointer one, gconstpointer other)
{
  guint left = (*(EspWordOffer *const *) one)->wider_count;
  guint right = (*(EspWordOffer *const *) other)->wider_count;

  return (left < right) - (left > right);
}

static gboolean
has_word (gconstpointer offer, gconstpointer word)
{
  return g_str_equal (((const EspWordOffer *) offer)->word, word);
}

GPtrArray *
esp_other_forms_find (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                      guint limit)
{
  GPtrArray *offers = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_word_offer_free);
  Search self = { store, objects, query, WORDS_TRIED, offers };

  offer_forms (&self, query);
  g_ptr_array_sort (offers, compare_offers);

  /* Two forms in the query both bring a third. */
  for (guint i = offers->len, first; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (offers, ((EspWordOffer *) offers->pdata[i])->word,
                                          has_word, &first)
        && first < i)
      g_ptr_array_remove_index (offers, i);
  g_ptr_array_set_size (offers, (int) MIN (offers->len, limit));

  return offers;
}
