#include "suggest/esp-candidates.h"

#include "store/esp-crew.h"
#include "store/esp-marks.h"
#include "store/esp-objects.h"
#include "suggest/esp-clues.h"
#include "suggest/esp-ranking.h"
#include "text/esp-keyword.h"
#include "text/esp-language.h"

/* The examples whose features are searched for. More cover a varied keyword, and blur each. */
#define EXAMPLES_MAX 16

/* The shortlist is ranked so many at a time, for as long as a batch has this many worth showing.
 * Each object costs as much as a suggestion. */
#define BATCH_SIZE 50
#define FRUITFUL_BATCH 10
#define SHORTLIST_MAX 500

/* What the examples have in common: features in order of weight, and the term of each. */
typedef struct
{
  GArray *features;
  GPtrArray *terms;
} Centroid;

static void
add_example (Centroid *self, GHashTable *places, EspStore *store, guint32 id)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (EspProfile) profile = esp_profile_load (store, id, terms);

  for (guint i = 0; i < terms->len; i++)
    {
      g_autofree char *text = terms->pdata[i] != NULL ? esp_term_dup_text (terms->pdata[i]) : NULL;
      EspFeature feature = profile->features[i];
      gpointer place;

      if (text == NULL || esp_is_stop_word (text))
        continue;

      if (g_hash_table_lookup_extended (places, terms->pdata[i], NULL, &place))
        g_array_index (self->features, EspFeature, GPOINTER_TO_UINT (place)).weight +=
            feature.weight;
      else
        {
          g_hash_table_insert (places, terms->pdata[i], GUINT_TO_POINTER (self->terms->len));
          g_array_append_val (self->features, feature);
          g_ptr_array_add (self->terms, g_steal_pointer (&terms->pdata[i]));
        }
    }
}

/* Clues for the heaviest features of the centroid, the header's before the text's. */
static EspClues *
take_clues (const Centroid *self, EspStore *store, const EspIdSet *background)
{
  g_autofree float *weights = g_new (float, self->terms->len + 1);
  g_autofree EspFeature *features = g_new (EspFeature, self->terms->len + 1);
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  g_autoptr (GArray) order = NULL;

  for (guint i = 0; i < self->terms->len; i++)
    {
      EspFeature feature = g_array_index (self->features, EspFeature, i);

      weights[i] = feature.weight * (esp_feature_get_view (feature.key) == ESP_VIEW_TEXT ? 1 : 2);
    }

  order = esp_scores_select (weights, self->terms->len, ESP_CLUES_MAX);
  for (guint i = 0; i < order->len; i++)
    {
      features[i] = g_array_index (self->features, EspFeature, g_array_index (order, guint32, i));
      g_ptr_array_add (terms, self->terms->pdata[g_array_index (order, guint32, i)]);
    }

  return esp_clues_new (store, features, terms, background, 0);
}

GArray *
esp_candidates_shortlist (EspStore *store, const EspIdSet *examples, const EspIdSet *targets,
                          const EspIdSet *background, guint limit)
{
  g_autoptr (GArray) ids = esp_id_set_sample (examples, EXAMPLES_MAX);
  g_autoptr (GArray) features = g_array_new (FALSE, FALSE, sizeof (EspFeature));
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (EspClues) clues = NULL;
  Centroid centroid = { features, terms };

  for (guint i = 0; i < ids->len; i++)
    add_example (&centroid, places, store, g_array_index (ids, guint32, i));

  clues = take_clues (&centroid, store, background);
  esp_clues_follow (clues, store, targets, background, 0);

  return esp_clues_select_matches (clues, limit);
}

typedef struct
{
  const char *keyword;
  GArray *candidates;
} Trial;

/* Sets the confidence in the keyword, or in the likeliest of those nested in it. */
static void
judge (EspStore *store, guint place, gpointer data)
{
  const Trial *trial = data;
  EspCandidate *candidate = &g_array_index (trial->candidates, EspCandidate, place);
  g_autoptr (GPtrArray) suggestions =
      esp_rank_keywords (store, candidate->id, NULL, ESP_RANK_SILENT_TOO);

  for (guint i = suggestions->len; i-- > 0;)
    {
      const EspSuggestion *suggestion = suggestions->pdata[i];

      if (esp_keyword_entails (suggestion->keyword, trial->keyword))
        candidate->confidence = suggestion->confidence;
    }
}

static guint
count_shown (const GArray *candidates)
{
  guint n_shown = 0;

  for (guint i = 0; i < candidates->len; i++)
    n_shown += g_array_index (candidates, EspCandidate, i).confidence >= ESP_CONFIDENCE_SHOWN;

  return n_shown;
}

static int
compare_candidates (gconstpointer one, gconstpointer other)
{
  double first = ((const EspCandidate *) one)->confidence;
  double second = ((const EspCandidate *) other)->confidence;

  return (first < second) - (first > second);
}

/* Brings @shortlist to @limit with the newest targets that share nothing with the examples. */
static void
fill_up (GArray *shortlist, const EspIdSet *targets, guint limit)
{
  g_autoptr (EspIdSet) listed =
      esp_id_set_new_from_array ((guint32 *) (gpointer) shortlist->data, shortlist->len);
  g_autoptr (EspIdSet) others = roaring_bitmap_andnot (targets, listed);
  g_autoptr (GArray) ids = esp_id_set_to_array (others);

  for (guint i = ids->len; i-- > 0 && shortlist->len < limit;)
    g_array_append_val (shortlist, g_array_index (ids, guint32, i));
}

GArray *
esp_candidates_find (EspStore *store, const char *keyword, guint limit)
{
  const EspIdSet *examples =
      esp_marks_get (store, ESP_MARK_GIVEN, keyword, ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE);
  g_autoptr (EspIdSet) targets =
      roaring_bitmap_andnot (esp_objects_get_all (store),
                             esp_marks_get (store, ESP_MARK_GIVEN, keyword, ESP_MARKS_NESTED));
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (EspCandidate));
  g_autoptr (GArray) shortlist = NULL;
  g_autoptr (EspCrew) crew = esp_crew_new (store);
  Trial trial = { keyword, candidates };
  guint n_shown = 0;

  roaring_bitmap_andnot_inplace (
      targets, esp_marks_get (store, ESP_MARK_REJECTED, keyword, ESP_MARKS_NESTED));
  shortlist = esp_candidates_shortlist (store, examples, targets, NULL, MAX (limit, SHORTLIST_MAX));
  if (shortlist->len < limit)
    fill_up (shortlist, targets, limit);

  while (candidates->len < shortlist->len && !esp_store_stopped (store))
    {
      guint first = candidates->len, n_shown_before = n_shown;

      for (guint i = first; i < MIN (first + BATCH_SIZE, shortlist->len); i++)
        g_array_append_vals (candidates, &(EspCandidate){ g_array_index (shortlist, guint32, i) },
                             1);
      esp_crew_run (crew, first, candidates->len, judge, &trial);

      n_shown = count_shown (candidates);
      if (limit > 0 ? candidates->len / 2 >= limit : n_shown - n_shown_before < FRUITFUL_BATCH)
        break;
    }

  g_array_sort (candidates, compare_candidates);

  return g_array_set_size (candidates, limit > 0 ? MIN (limit, candidates->len) : n_shown);
}
