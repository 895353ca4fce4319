/* Signals from the clues: how the evidence that shares each feature was tagged, and whether the
 * object says the keyword's name. Unlike the pool, these see all of the evidence. */

#include "suggest/esp-signals.h"

#include <math.h>

/* Words that begin with the same so many bytes are taken for forms of one name. */
#define NAME_STEM 5

/* A clue speaks strongly when it shifts the odds by more than this logarithm. */
#define STRONG_ODDS 1.5f

typedef struct
{
  float count, fresh;
} Support;

typedef struct
{
  Support all, holders[ESP_CONTENDERS_MAX];
} Tally;

/* @masks holds the contenders of each match. */
static Tally
tally_clue (const EspClues *clues, const EspClue *clue, const guint16 *masks)
{
  Tally tally = { .all.count = (float) (clue->end - clue->start) };

  for (guint i = clue->start; i < clue->end; i++)
    {
      guint32 match = g_array_index (clues->postings, guint32, i);
      float freshness = g_array_index (clues->matches, EspMatching, match).freshness;

      tally.all.fresh += freshness;
      for (guint mask = masks[match]; mask != 0; mask &= mask - 1)
        {
          tally.holders[__builtin_ctz (mask)].count++;
          tally.holders[__builtin_ctz (mask)].fresh += freshness;
        }
    }

  return tally;
}

/* The logarithm of how much likelier the clue is with the keyword than without. */
static float
get_odds (float agree, float matches, float n_holders, float n_objects)
{
  float usual = (matches + 0.5f) / (n_objects + 1);
  float with = (agree + 3 * usual) / (n_holders + 3);
  float without = (matches - agree + 3 * usual) / (n_objects - n_holders + 3);

  return logf (with / without);
}

static float
get_purity (const Tally *tally, guint n_contenders)
{
  float purest = 0;

  for (guint i = 0; i < n_contenders; i++)
    purest = MAX (purest, tally->holders[i].count / (tally->all.count + 1));

  return purest;
}

static void
weigh_clues (EspInquiry *inquiry, guint contender, const Tally *tallies)
{
  float *signals = inquiry->contenders[contender].signals;
  float n_holders = (float) inquiry->census->usage[inquiry->contenders[contender].keyword].count;
  float seen[ESP_N_CLUE_VIEWS] = { 1, 1, 1, 1 };
  float all[ESP_N_CLUE_VIEWS] = { 1, 1, 1, 1 };
  float n_seen = 1, n_strong = 1, pure = 0.1f;

  for (guint i = 0; i < inquiry->clues->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (inquiry->clues->clues, EspClue, i);
      EspView view = esp_feature_get_view (clue->key);
      Support matches = tallies[i].all;
      Support agree = tallies[i].holders[contender];
      float worth = clue->weight * clue->rarity * clue->rarity;
      float precision = agree.count / (matches.count + 1);
      float odds, purity;

      all[view] += clue->followed ? worth : 0;
      if (matches.count == 0)
        continue;

      odds = get_odds (agree.count, matches.count, n_holders, (float) inquiry->census->n_objects);
      purity = get_purity (&tallies[i], inquiry->n_contenders);
      purity = purity * purity * purity * clue->weight * clue->rarity;
      seen[view] += worth;
      n_seen++;
      pure += purity;

      signals[ESP_SIGNAL_BEST_CLUE + view] =
          MAX (signals[ESP_SIGNAL_BEST_CLUE + view], agree.count / (matches.count + 2));
      signals[ESP_SIGNAL_MEAN_CLUE + view] += worth * precision;
      signals[ESP_SIGNAL_FRESH_CLUE + view] += worth * agree.fresh / (matches.fresh + 0.3f);
      signals[ESP_SIGNAL_TYPICAL + view] += worth * agree.count / (n_holders + 1);
      signals[ESP_SIGNAL_MARKER + view] =
          MAX (signals[ESP_SIGNAL_MARKER + view], precision * agree.count / (n_holders + 1));
      signals[ESP_SIGNAL_PURE_VOTE] += purity * precision;
      signals[ESP_SIGNAL_ODDS] += odds;
      if (fabsf (odds) > STRONG_ODDS)
        {
          signals[ESP_SIGNAL_STRONG_ODDS] += odds;
          n_strong++;
        }
    }

  for (guint view = 0; view < ESP_N_CLUE_VIEWS; view++)
    {
      signals[ESP_SIGNAL_MEAN_CLUE + view] =
          sqrtf (signals[ESP_SIGNAL_MEAN_CLUE + view] / seen[view]);
      signals[ESP_SIGNAL_FRESH_CLUE + view] =
          sqrtf (signals[ESP_SIGNAL_FRESH_CLUE + view] / seen[view]);
      signals[ESP_SIGNAL_TYPICAL + view] = sqrtf (signals[ESP_SIGNAL_TYPICAL + view] / all[view]);
      signals[ESP_SIGNAL_MARKER + view] = sqrtf (signals[ESP_SIGNAL_MARKER + view]);
    }
  signals[ESP_SIGNAL_PURE_VOTE] /= pure;
  signals[ESP_SIGNAL_ODDS] = asinhf (signals[ESP_SIGNAL_ODDS] / sqrtf (n_seen));
  signals[ESP_SIGNAL_STRONG_ODDS] /= n_strong;
}

/* The unreviewed share of the other objects with a clue of the header that speaks for the keyword,
 * for the best reviewed such clue; or of all the others, if there is none. */
static float
measure_untested (const EspInquiry *inquiry, guint contender, const Tally *tallies)
{
  float tested = -1;

  for (guint i = 0; i < inquiry->clues->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (inquiry->clues->clues, EspClue, i);

      if (esp_feature_get_view (clue->key) != ESP_VIEW_TEXT
          && 2 * tallies[i].holders[contender].count > tallies[i].all.count)
        tested = MAX (tested, tallies[i].all.count / (float) MAX (clue->frequency - clue->held, 1));
    }
  if (tested < 0)
    tested = (float) inquiry->census->n_objects / (float) MAX (inquiry->clues->n_background - 1, 1);

  return MAX (1 - tested, 0);
}

/* Whether the clue is the word @name, or a form of it. */
static gboolean
says (const EspClue *clue, const char *name)
{
  gsize shared = 0;

  while (name[shared] != '\0' && name[shared] == clue->term[shared])
    shared++;

  return shared >= NAME_STEM
         || (shared > 0 && (name[shared] == '\0' || g_str_equal (name + shared, "s"))
             && (clue->term[shared] == '\1' || g_str_has_prefix (clue->term + shared, "s\1")));
}

/* @tallies may be NULL. */
static void
weigh_name (const EspInquiry *inquiry, const char *const *name, const Tally *tallies,
            guint contender, float *signals)
{
  float n_words = (float) g_strv_length ((GStrv) name);
  float rarest = logf ((float) inquiry->clues->n_background + 1);

  for (; *name != NULL; name++)
    {
      float rarity = 0, weight = 0;
      guint views = 0;

      for (guint i = 0; i < inquiry->clues->clues->len; i++)
        {
          const EspClue *clue = &g_array_index (inquiry->clues->clues, EspClue, i);

          if (clue->term[0] != **name || !says (clue, *name))
            continue;

          views |= 1U << esp_feature_get_view (clue->key);
          rarity = MAX (rarity, clue->rarity / rarest);
          weight = MAX (weight, clue->weight);
          if (tallies != NULL)
            signals[ESP_SIGNAL_NAME_PRECISION] =
                MAX (signals[ESP_SIGNAL_NAME_PRECISION],
                     (tallies[i].holders[contender].fresh + 0.25f) / (tallies[i].all.fresh + 0.5f));
        }

      for (guint view = 0; view < ESP_N_CLUE_VIEWS; view++)
        signals[ESP_SIGNAL_NAMED + view] += (float) ((views >> view) & 1) / n_words;
      signals[ESP_SIGNAL_NAME_RARITY] += rarity / n_words;
      signals[ESP_SIGNAL_NAME_WEIGHT] += weight * rarity / n_words;
    }
}

float *
esp_signals_find_names (const EspInquiry *inquiry)
{
  const GPtrArray *names = inquiry->labels->names;
  float *plainness = g_new0 (float, names->len + 1);

  for (guint keyword = 0; keyword < names->len; keyword++)
    {
      float signals[ESP_N_SIGNALS] = { 0 };

      weigh_name (inquiry, names->pdata[keyword], NULL, 0, signals);
      plainness[keyword] = MIN (signals[ESP_SIGNAL_NAME_WEIGHT] / 2, 1);
    }

  return plainness;
}

/* The share of the keyword's holders in the pool that say a word of its name which the object does
 * not say: a story about wheat mentions wheat. */
static float
measure_missed_name (const EspInquiry *inquiry, guint contender, const char *const *name)
{
  const EspPool *pool = inquiry->pool;
  float greatest = 0;

  for (; *name != NULL; name++)
    {
      guint32 key = esp_feature_get_word_key (ESP_VIEW_TEXT, *name);
      float n_holders = 1, n_saying = 0;

      if (esp_profile_has (inquiry->profile, key))
        continue;

      for (guint i = 0; i < pool->n_members && n_holders <= 20; i++)
        if ((esp_inquiry_get_mask (inquiry, pool->ids[i]) >> contender) & 1)
          {
            n_holders++;
            n_saying += (float) esp_profile_has (pool->profiles[i], key);
          }
      greatest = MAX (greatest, n_saying / n_holders);
    }

  return greatest;
}

void
esp_signals_from_clues (EspInquiry *inquiry)
{
  const EspClues *clues = inquiry->clues;
  g_autofree Tally *tallies = g_new0 (Tally, clues->clues->len + 1);
  g_autofree guint16 *masks = g_new (guint16, clues->matches->len + 1);

  for (guint i = 0; i < clues->matches->len; i++)
    masks[i] = esp_inquiry_get_mask (inquiry, g_array_index (clues->matches, EspMatching, i).id);
  for (guint i = 0; i < clues->clues->len; i++)
    tallies[i] = tally_clue (clues, &g_array_index (clues->clues, EspClue, i), masks);

  for (guint i = 0; i < inquiry->n_contenders; i++)
    {
      EspContender *contender = &inquiry->contenders[i];
      const char *const *name = inquiry->labels->names->pdata[contender->keyword];

      weigh_clues (inquiry, i, tallies);
      contender->untested = measure_untested (inquiry, i, tallies);
      weigh_name (inquiry, name, tallies, i, contender->signals);
      contender->signals[ESP_SIGNAL_NAME_MISSED] = measure_missed_name (inquiry, i, name);
    }
}
