/* The best rule for one decision about one object. It is sought among that object's features
 * alone, so a replay can afford to ask after every decision. */

#include "suggest/esp-proposals.h"

#include "suggest/esp-features.h"
#include "text/esp-language.h"

/* The agreeing objects that prove a rule: fewer for a lone sender or list than for the rest, of
 * which there are many more to agree by luck. Lower automates sooner and errs more. */
#define PROOF_PLAIN 5
#define PROOF_OTHER 10

/* The agreeing objects that make up for one exception. */
#define PROOF_PER_EXCEPTION 25

/* The most that the odds may be of so many agreeing by chance. It keeps a keyword that nearly
 * everything has from being explained by anything at all. */
#define CHANCE_MAX 0.005

/* What a rule's support is worth when it is on a word, or on a pair. Below 1, a rule that a person
 * would have written wins against a slightly larger odd one. */
#define WORTH_OF_WORD 0.7
#define WORTH_OF_PAIR 0.6

/* The features that are paired. More finds more rules, in more time. */
#define PAIRED_MAX 12

/* Bytes. Shorter words are "re", "fw" and the names of countries' domains. */
#define WORD_MIN 3

struct _EspProposer
{
  EspStore *store;
  EspFeatures *features;
};

typedef struct
{
  guint features[2];
  guint n_features;
  guint matches, agree;
  double worth;
  gboolean plain;
} Premise;

/* One decision to account for. */
typedef struct
{
  EspProposer *proposer;
  const EspIdSet *evidence, *examples;
  guint n_evidence, n_examples;
  Premise best;
} Quest;

EspProposer *
esp_proposer_new (EspStore *store)
{
  EspProposer *self = g_new0 (EspProposer, 1);

  self->store = store;
  self->features = esp_features_new (store, ESP_VIEW_HEADERS | ESP_VIEW_LIST, NULL);

  return self;
}

void
esp_proposer_free (EspProposer *self)
{
  esp_features_free (self->features);
  g_free (self);
}

static const EspIdSet *
get_extent (Quest *quest, guint feature)
{
  EspIncidence *context = esp_features_get_context (quest->proposer->features);

  return context->get_extent (context, feature);
}

/* Whether a person would build a rule on it: an address, a list, a subject, or a real word of a
 * sender or a subject. */
static gboolean
is_sayable (const char *term)
{
  static const char *const domain_ends[] = { "com", "edu", "gov", "net", "org", NULL };
  g_autofree char *text = esp_term_dup_text (term);
  EspField field = esp_term_get_field (term);

  if (esp_term_is_value (term))
    return strlen (text) >= WORD_MIN;

  return (field == ESP_FIELD_FROM || field == ESP_FIELD_SUBJECT) && strlen (text) >= WORD_MIN
         && !g_ascii_isdigit (*text) && !esp_is_stop_word (text)
         && !g_strv_contains (domain_ends, text);
}

static gboolean
is_proved (const Quest *quest, const Premise *premise)
{
  guint exceptions = premise->matches - premise->agree;
  double chance = 1;

  if (premise->agree
      < (premise->plain ? PROOF_PLAIN : PROOF_OTHER) + exceptions * PROOF_PER_EXCEPTION)
    return FALSE;

  /* Of drawing nothing but examples, the exceptions having been set aside. */
  for (guint i = 0; i < premise->agree && chance > CHANCE_MAX; i++)
    chance *= (double) (quest->n_examples - i) / (quest->n_evidence - exceptions - i);

  return chance <= CHANCE_MAX;
}

static gboolean
consider (Quest *quest, const Premise *premise)
{
  gboolean proved = is_proved (quest, premise);

  if (proved && premise->agree * premise->worth > quest->best.agree * quest->best.worth)
    quest->best = *premise;

  return proved;
}

static int
compare_purest_first (gconstpointer one, gconstpointer other)
{
  const Premise *premise = one, *rival = other;
  guint64 purity = (guint64) premise->agree * rival->matches;
  guint64 rival_purity = (guint64) rival->agree * premise->matches;

  return (purity < rival_purity) - (purity > rival_purity);
}

/* Returns, as Premise, the features that are not enough alone but might be in a pair. */
static GArray *
try_single_features (Quest *quest, guint32 id)
{
  g_autoptr (GArray) row = esp_features_describe (quest->proposer->features, id);
  GArray *halves = g_array_new (FALSE, FALSE, sizeof (Premise));

  for (guint i = 0; i < row->len; i++)
    {
      Premise premise = { .features = { g_array_index (row, guint, i) }, .n_features = 1 };
      const char *term = esp_features_get (quest->proposer->features, premise.features[0])->term;
      EspField field = esp_term_get_field (term);
      const EspIdSet *extent;

      if (!is_sayable (term))
        continue;

      extent = get_extent (quest, premise.features[0]);
      premise.agree = (guint) roaring_bitmap_and_cardinality (extent, quest->examples);
      if (premise.agree < PROOF_PLAIN)
        continue;

      premise.matches = (guint) roaring_bitmap_and_cardinality (extent, quest->evidence);
      premise.worth = esp_term_is_value (term) ? 1 : WORTH_OF_WORD;
      premise.plain =
          esp_term_is_value (term) && (field == ESP_FIELD_FROM || field == ESP_FIELD_LIST);
      if (!consider (quest, &premise) && premise.agree >= PROOF_OTHER)
        g_array_append_val (halves, premise);
    }

  g_array_sort (halves, compare_purest_first);

  return g_array_set_size (halves, MIN (halves->len, PAIRED_MAX));
}

static void
try_pairs (Quest *quest, const Premise *first, const Premise *others, guint n_others)
{
  g_autoptr (EspIdSet) matching =
      roaring_bitmap_and (get_extent (quest, first->features[0]), quest->evidence);
  g_autoptr (EspIdSet) agreeing = roaring_bitmap_and (matching, quest->examples);

  for (guint i = 0; i < n_others; i++)
    {
      const EspIdSet *extent = get_extent (quest, others[i].features[0]);
      Premise pair = {
        .features = { first->features[0], others[i].features[0] },
        .n_features = 2,
        .agree = (guint) roaring_bitmap_and_cardinality (agreeing, extent),
        .worth = WORTH_OF_PAIR * first->worth * others[i].worth,
      };

      if (pair.agree < PROOF_OTHER)
        continue;

      pair.matches = (guint) roaring_bitmap_and_cardinality (matching, extent);
      consider (quest, &pair);
    }
}

EspRule *
esp_proposer_find (EspProposer *self, guint32 id, EspMarkKind kind, const char *keyword,
                   const EspIdSet *evidence)
{
  const char *const keywords[] = { keyword, NULL };
  g_autoptr (EspIdSet) examples = roaring_bitmap_and (
      evidence, esp_marks_get (self->store, kind, keyword, ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE));
  Quest quest = { self, evidence, examples, esp_id_set_count (evidence),
                  esp_id_set_count (examples) };
  g_autoptr (GArray) halves = NULL;
  g_autoptr (GArray) features = NULL;
  g_autoptr (EspFormula) query = NULL;

  if (quest.n_examples < PROOF_PLAIN)
    return NULL;

  halves = try_single_features (&quest, id);
  for (guint i = 0; i + 1 < halves->len; i++)
    try_pairs (&quest, &g_array_index (halves, Premise, i), &g_array_index (halves, Premise, i + 1),
               halves->len - i - 1);
  if (quest.best.n_features == 0)
    return NULL;

  features =
      g_array_append_vals (esp_feature_set_new (), quest.best.features, quest.best.n_features);
  query = esp_features_dup_conjunction (self->features, features);

  return esp_rule_new (query, kind == ESP_MARK_GIVEN ? keywords : NULL,
                       kind == ESP_MARK_GIVEN ? NULL : keywords, NULL);
}
