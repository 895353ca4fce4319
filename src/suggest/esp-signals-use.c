/* Signals from the census: how often and how lately a keyword is used, what other keywords it goes
 * with, and how much evidence there is at all. */

#include "suggest/esp-signals.h"

#include <math.h>

/* Evidence past this much makes no signal more reliable, and no mailbox in the fit has more. */
#define EVIDENCE_MAX 3000

/* Likewise for how many times the archive is larger than the evidence. */
#define UNDESCRIBED_MAX 300

float *
esp_signals_find_followers (const EspInquiry *inquiry, const GArray *own)
{
  const EspLabels *labels = inquiry->labels;
  const EspCensus *census = inquiry->census;
  float *followers = g_new0 (float, labels->keywords->len + 1);

  for (guint i = 0; i < own->len; i++)
    {
      guint leader = g_array_index (own, guint, i);
      g_autofree float *together = g_new0 (float, labels->keywords->len);
      guint keyword;

      for (guint32 whole = 1; whole < labels->sets->len; whole++)
        if (census->set_counts[whole] > 0 && esp_labels_contain (labels, whole, leader))
          for (guint32 set = whole; esp_labels_next (labels, &set, &keyword);)
            together[keyword] += (float) census->set_counts[whole];

      for (keyword = 0; keyword < labels->keywords->len; keyword++)
        followers[keyword] = MAX (followers[keyword], together[keyword] / (together[leader] + 1));
    }

  return followers;
}

/* How often each contender comes with any other keyword, and with the contenders voted for. */
static void
measure_company (EspInquiry *inquiry)
{
  const EspLabels *labels = inquiry->labels;
  guint together[ESP_CONTENDERS_MAX][ESP_CONTENDERS_MAX] = { 0 };
  guint accompanied[ESP_CONTENDERS_MAX] = { 0 };

  for (guint32 set = 1; set < labels->sets->len; set++)
    for (guint mask = inquiry->set_masks[set]; mask != 0; mask &= mask - 1)
      {
        guint count = inquiry->census->set_counts[set];

        if (g_array_index (labels->sets, EspLabelSet, set).rest != 0)
          accompanied[__builtin_ctz (mask)] += count;
        for (guint other = inquiry->set_masks[set]; other != 0; other &= other - 1)
          together[__builtin_ctz (mask)][__builtin_ctz (other)] += count;
      }

  for (guint one = 0; one < inquiry->n_contenders; one++)
    {
      float *signals = inquiry->contenders[one].signals;

      signals[ESP_SIGNAL_COMPANY] =
          sqrtf ((float) accompanied[one] / (float) (together[one][one] + 1));
      for (guint other = 0; other < inquiry->n_contenders; other++)
        if (other != one)
          signals[ESP_SIGNAL_ACCOMPANIES] =
              MAX (signals[ESP_SIGNAL_ACCOMPANIES],
                   CLAMP (inquiry->contenders[other].signals[ESP_SIGNAL_REGRESSION], 0, 1)
                       * (float) together[one][other] / (float) (together[other][other] + 1));
    }
}

/* The vote of just those neighbours that share a keyword with the object. */
static void
measure_following (EspInquiry *inquiry, const EspNeighbourhood *near, const GArray *own)
{
  g_autofree float *followers = esp_signals_find_followers (inquiry, own);
  float votes[ESP_CONTENDERS_MAX] = { 0 };
  float total = 0.02f;

  for (guint i = 0; i < inquiry->pool->n_members; i++)
    for (guint j = 0; j < own->len; j++)
      {
        guint32 set = esp_labels_get_set (inquiry->labels, inquiry->pool->ids[i]);

        if (!esp_labels_contain (inquiry->labels, set, g_array_index (own, guint, j)))
          continue;

        total += near->votes[i];
        for (guint mask = inquiry->set_masks[set]; mask != 0; mask &= mask - 1)
          votes[__builtin_ctz (mask)] += near->votes[i];
      }

  for (guint i = 0; i < inquiry->n_contenders; i++)
    {
      EspContender *contender = &inquiry->contenders[i];

      contender->signals[ESP_SIGNAL_FOLLOWS] = followers[contender->keyword];
      contender->signals[ESP_SIGNAL_FOLLOWS_NEARBY] = sqrtf (votes[i] / total);
    }
}

/* The chance that two objects of the evidence differ in their keywords. */
static float
measure_variety (const EspInquiry *inquiry)
{
  const EspCensus *census = inquiry->census;
  guint64 same = 0;

  for (guint32 set = 0; set < inquiry->labels->sets->len; set++)
    same += (guint64) census->set_counts[set] * census->set_counts[set];

  return 1 - (float) same / ((float) census->n_objects * (float) census->n_objects);
}

/* The chance that the object's keyword is one that is hardly known yet, after Good and Turing. */
static float
measure_novelty (const EspInquiry *inquiry)
{
  const EspCensus *census = inquiry->census;
  float n_rare = 0.3f;

  for (guint keyword = 0; keyword < inquiry->labels->keywords->len; keyword++)
    if (census->usage[keyword].count > 0)
      n_rare += 1 / (float) census->usage[keyword].count;

  return n_rare / MIN ((float) census->n_objects + 1, EVIDENCE_MAX);
}

void
esp_signals_from_use (EspInquiry *inquiry, const EspNeighbourhood *near, const GArray *own)
{
  const EspCensus *census = inquiry->census;
  float n_objects = (float) census->n_objects;
  float variety = measure_variety (inquiry);
  float novelty = measure_novelty (inquiry);
  float top_likeness = 0;

  for (guint i = 0; i < inquiry->pool->n_members; i++)
    top_likeness = MAX (top_likeness, near->likeness[i]);

  for (guint i = 0; i < inquiry->n_contenders; i++)
    {
      const EspUsage *usage = &census->usage[inquiry->contenders[i].keyword];
      float *signals = inquiry->contenders[i].signals;

      signals[ESP_SIGNAL_COUNT] = logf (MIN ((float) usage->count, EVIDENCE_MAX));
      signals[ESP_SIGNAL_SHARE] = sqrtf ((float) usage->count / n_objects);
      for (guint span = 0; span < ESP_N_SPANS; span++)
        signals[ESP_SIGNAL_LATELY + span] = sqrtf (usage->lately[span]);
      signals[ESP_SIGNAL_AGE] = log1pf (MIN (census->ages[usage->nearest], EVIDENCE_MAX));
      signals[ESP_SIGNAL_DISTANCE] = (float) CLAMP (usage->nearest, 20, 100);
      signals[ESP_SIGNAL_OVERDUE] =
          log1pf (MIN (census->ages[usage->nearest] * (float) usage->count / n_objects, 50));
      signals[ESP_SIGNAL_TREND] =
          logf ((usage->lately[1] + 0.01f) / ((float) usage->count / n_objects + 0.01f));

      signals[ESP_SIGNAL_HAS_KEYWORDS] = own->len > 0;
      signals[ESP_SIGNAL_EVIDENCE] = logf (MIN (n_objects, EVIDENCE_MAX));
      signals[ESP_SIGNAL_UNDESCRIBED] =
          logf (MIN ((float) inquiry->clues->n_background / n_objects, UNDESCRIBED_MAX));
      signals[ESP_SIGNAL_VARIETY] = MIN (variety, 0.3f);
      signals[ESP_SIGNAL_NOVELTY] = logf (MIN (novelty, 1));
      signals[ESP_SIGNAL_TOP_LIKENESS] = sqrtf (top_likeness);
      signals[ESP_SIGNAL_WORDS] = log1pf ((float) inquiry->profile->n_words);
      signals[ESP_SIGNAL_RECIPIENTS] = log1pf ((float) MIN (inquiry->profile->n_recipients, 50));
      signals[ESP_SIGNAL_REPLY] = (float) inquiry->profile->is_reply;
    }

  measure_company (inquiry);
  measure_following (inquiry, near, own);
}
