/* On a whole vocabulary the strongest pair is always the longest document with the commonest word.
 * So the operators work on the relation between the answers and the words that set them apart,
 * where the strongest pair is the answer that has most of those. */

#include "words/esp-related-words.h"

#include "text/esp-tokenizer.h"
#include "words/esp-relation.h"
#include "words/esp-word-sample.h"

#include <math.h>

/* Answers read, words whose rarity is looked up, and words in the relation. More of each is slower;
 * more of the last gives more words, less closely tied to the query. */
#define ROWS 300
#define SHORTLIST 200
#define VOCABULARY 60

typedef struct
{
  guint32 form;
  double score;
} Scored;

void
esp_word_offer_free (EspWordOffer *self)
{
  g_free (self->word);
  g_clear_pointer (&self->narrower, esp_formula_unref);
  esp_formula_unref (self->wider);
  g_free (self);
}

static int
compare_scores (gconstpointer one, gconstpointer other)
{
  double lead = ((const Scored *) one)->score - ((const Scored *) other)->score;

  return (lead < 0) - (lead > 0);
}

static void
keep_best (GArray *scored, guint limit)
{
  g_array_sort (scored, compare_scores);
  g_array_set_size (scored, MIN (scored->len, limit));
}

/* The Scored forms that most set the sample apart from the archive, best first. */
static GArray *
choose_vocabulary (const EspWordSample *sample, EspStore *store)
{
  GArray *scored = g_array_new (FALSE, FALSE, sizeof (Scored));

  for (guint32 form = 0; form < sample->tallies->len; form++)
    if (esp_word_sample_get_tally (sample, form)->telling > 0)
      {
        Scored word = { form, esp_word_sample_get_tally (sample, form)->telling
                                  * esp_word_sample_get_fitness (sample, form) };

        g_array_append_val (scored, word);
      }
  keep_best (scored, SHORTLIST);

  for (guint i = 0; i < scored->len; i++)
    {
      Scored *word = &g_array_index (scored, Scored, i);

      word->score *= pow (log1p (esp_word_sample_get_lift (sample, word->form, store)), 2);
    }
  keep_best (scored, VOCABULARY);

  return scored;
}

/* Adds to @forms the words that every answer of @query must have. */
static void
collect_required (const EspFormula *query, EspLexicon *lexicon, EspIdSet *forms)
{
  EspTokenizer tokenizer;

  for (guint i = 0; query->type == ESP_FORMULA_AND && i < query->n_parts; i++)
    collect_required (query->parts[i], lexicon, forms);
  if (query->type != ESP_FORMULA_WORDS || query->match != ESP_MATCH_IS)
    return;

  esp_tokenizer_init (&tokenizer, query->text, -1);
  while (esp_tokenizer_next (&tokenizer))
    if (!esp_is_stop_word (tokenizer.word))
      roaring_bitmap_add (forms,
                          esp_lexicon_intern (lexicon, tokenizer.word, ESP_LANGUAGE_ENGLISH));
}

static EspRelation *
relate (const EspWordSample *sample, const GArray *vocabulary, const EspIdSet *required)
{
  EspRelation *relation = esp_relation_new ();
  g_autoptr (EspIdSet) columns = roaring_bitmap_copy (required);

  for (guint i = 0; i < vocabulary->len; i++)
    roaring_bitmap_add (columns, g_array_index (vocabulary, Scored, i).form);

  for (guint row = 0; row < sample->n_rows; row++)
    {
      guint n_uses, n_forms = 0;
      const EspUse *uses = esp_word_sample_get_row (sample, row, &n_uses);
      g_autofree guint32 *forms = g_new (guint32, n_uses + 1);

      for (guint i = 0; i < n_uses; i++)
        if (roaring_bitmap_contains (columns, uses[i].form))
          forms[n_forms++] = uses[i].form;
      esp_relation_set_row (relation, row, forms, n_forms);
    }

  return relation;
}

/* The strongest pair's pseudo-concept, or NULL if there are no pairs. */
static EspRectangle *
find_bridge (const EspWordSample *sample, const GArray *vocabulary, const EspFormula *query)
{
  g_autoptr (EspIdSet) required = esp_id_set_new (), rows = esp_id_set_new ();
  g_autoptr (EspIdSet) nothing = esp_id_set_new ();
  g_autoptr (EspRelation) relation = NULL;
  EspPair bridge;

  collect_required (query, sample->lexicon, required);
  relation = relate (sample, vocabulary, required);
  for (guint row = 0; row < sample->n_rows; row++)
    roaring_bitmap_add (rows, row);

  if ((!roaring_bitmap_is_empty (required)
       && esp_relation_bridge_words (relation, required, &bridge))
      || esp_relation_bridge_documents (relation, rows, &bridge)
      || esp_relation_bridge_words (relation, nothing, &bridge))
    return esp_relation_dup_pseudo_concept (relation, bridge);

  return NULL;
}

static EspWordOffer *
new_related (const char *word, EspFormula *formula, EspStore *store, const EspIdSet *objects,
             const EspFormula *query)
{
  g_autoptr (EspIdSet) extent = esp_formula_evaluate (formula, store, NULL);
  EspWordOffer *offer = g_new (EspWordOffer, 1);

  offer->word = g_strdup (word);
  offer->narrower = esp_formula_refine ((EspFormula *) query, formula);
  offer->narrower_count = roaring_bitmap_and_cardinality (objects, extent);
  offer->wider = esp_formula_new_or ((EspFormula *[]){ (EspFormula *) query, formula }, 2);
  offer->wider_count = roaring_bitmap_or_cardinality (objects, extent);

  return offer;
}

GPtrArray *
esp_related_words_find (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                        guint limit)
{
  GPtrArray *offers = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_word_offer_free);
  g_autoptr (EspWordSample) sample = esp_word_sample_new (store, objects, query, ROWS);
  g_autoptr (GArray) vocabulary = choose_vocabulary (sample, store);
  g_autoptr (EspRectangle) bridge = find_bridge (sample, vocabulary, query);
  g_autoptr (EspIdSet) stems = esp_id_set_new ();

  for (guint i = 0; bridge != NULL && i < vocabulary->len && offers->len < limit; i++)
    {
      guint32 form = g_array_index (vocabulary, Scored, i).form;
      g_autoptr (EspFormula) formula = esp_lexicon_new_formula (sample->lexicon, form);

      if (roaring_bitmap_contains (bridge->words, form)
          && !esp_lexicon_hides (sample->lexicon, form)
          && roaring_bitmap_add_checked (stems, esp_lexicon_get_stem (sample->lexicon, form)))
        g_ptr_array_add (offers, new_related (esp_lexicon_get_spelling (sample->lexicon, form),
                                              formula, store, objects, query));
    }

  return offers;
}
