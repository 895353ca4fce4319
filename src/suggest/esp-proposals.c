/* The rules worth proposing to the owner: for each keyword, a greedy cover of its objects. */

#include "suggest/esp-proposals.h"

#include "text/esp-keyword.h"

/* The objects that are asked for a rule, shared out among the keywords. More finds smaller rules,
 * in more time. */
#define SEEDS_MAX 4000

/* The objects that a proposal must add to what is covered already. Lower lists near repeats. */
#define GAIN_MIN 5

typedef struct
{
  EspRule *rule;
  EspIdSet *answers;
  guint gain;
} Proposal;

static int
compare_largest_first (gconstpointer one, gconstpointer other)
{
  return (int) ((const Proposal *) other)->gain - (int) ((const Proposal *) one)->gain;
}

static gboolean
has_note (EspStore *store, const char *kind, char *taken_name)
{
  g_autofree char *name = taken_name;
  g_autofree char *value = esp_notes_get (store, kind, name);

  return value != NULL;
}

/* The keyword's objects that no rule accounts for. One that is off counts: it was turned down. */
static EspIdSet *
find_uncovered (EspStore *store, EspMarkKind kind, const char *keyword)
{
  const GPtrArray *rules = esp_rules_get (store);
  EspIdSet *objects =
      roaring_bitmap_copy (esp_marks_get (store, kind, keyword, ESP_MARKS_EVIDENCE));

  for (guint i = 0; i < rules->len; i++)
    {
      const EspRule *rule = rules->pdata[i];

      for (char **set = kind == ESP_MARK_GIVEN ? rule->add : rule->reject; *set != NULL; set++)
        if (esp_keyword_entails (*set, keyword))
          {
            g_autoptr (EspIdSet) answers = esp_formula_evaluate (rule->query, store, objects);

            roaring_bitmap_andnot_inplace (objects, answers);
          }
    }

  return objects;
}

/* As Proposal, the largest first. They overlap. */
static GArray *
gather (EspStore *store, EspProposer *proposer, EspMarkKind kind, const char *keyword,
        const EspIdSet *uncovered)
{
  const EspIdSet *described = esp_marks_get_described (store);
  guint64 share = (guint64) SEEDS_MAX * esp_id_set_count (uncovered) / esp_id_set_count (described);
  g_autoptr (GArray) seeds = esp_id_set_sample (uncovered, (guint) share + 1);
  g_autoptr (EspIdSet) reached = esp_id_set_new ();
  GArray *found = g_array_new (FALSE, FALSE, sizeof (Proposal));

  for (guint i = seeds->len; i-- > 0 && !esp_store_stopped (store);)
    {
      guint32 id = g_array_index (seeds, guint32, i);
      Proposal proposal = { NULL };

      if (!roaring_bitmap_contains (reached, id))
        proposal.rule = esp_proposer_find (proposer, id, kind, keyword, described);
      if (proposal.rule == NULL)
        continue;

      proposal.answers = esp_formula_evaluate (proposal.rule->query, store, uncovered);
      proposal.gain = esp_id_set_count (proposal.answers);
      roaring_bitmap_or_inplace (reached, proposal.answers);
      g_array_append_val (found, proposal);
    }
  g_array_sort (found, compare_largest_first);

  return found;
}

static void
propose_for (EspStore *store, EspProposer *proposer, EspMarkKind kind, const char *keyword,
             GArray *chosen)
{
  g_autoptr (EspIdSet) uncovered = find_uncovered (store, kind, keyword);
  g_autoptr (GArray) found = NULL;

  if (esp_id_set_count (uncovered) < GAIN_MIN
      || has_note (store, ESP_NOTE_SILENT, esp_keyword_fold (keyword)))
    return;

  found = gather (store, proposer, kind, keyword, uncovered);
  for (guint i = 0; i < found->len; i++)
    {
      Proposal *proposal = &g_array_index (found, Proposal, i);
      g_autoptr (EspIdSet) answers = g_steal_pointer (&proposal->answers);

      proposal->gain = (guint) roaring_bitmap_and_cardinality (answers, uncovered);
      if (proposal->gain >= GAIN_MIN)
        roaring_bitmap_andnot_inplace (uncovered, answers);

      if (proposal->gain >= GAIN_MIN
          && !has_note (store, ESP_NOTE_DISMISSED, esp_proposal_dup_key (proposal->rule)))
        g_array_append_vals (chosen, proposal, 1);
      else
        esp_rule_free (proposal->rule);
    }
}

GPtrArray *
esp_proposals_find (EspStore *store)
{
  g_autoptr (EspProposer) proposer = esp_proposer_new (store);
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (Proposal));
  GPtrArray *rules = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_rule_free);

  for (EspMarkKind kind = ESP_MARK_GIVEN; kind <= ESP_MARK_REJECTED; kind++)
    {
      const GPtrArray *keywords = esp_marks_get_keywords (store, kind);

      for (guint i = 0; i < keywords->len; i++)
        propose_for (store, proposer, kind, keywords->pdata[i], chosen);
    }

  g_array_sort (chosen, compare_largest_first);
  for (guint i = 0; i < chosen->len; i++)
    g_ptr_array_add (rules, g_array_index (chosen, Proposal, i).rule);

  return rules;
}

char *
esp_proposal_dup_key (const EspRule *rule)
{
  g_autofree char *query = esp_formula_to_string (rule->query);

  return g_strconcat (rule->add[0] != NULL ? "add " : "reject ",
                      rule->add[0] != NULL ? rule->add[0] : rule->reject[0], " if ", query, NULL);
}
