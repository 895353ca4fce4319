/* Follows a replay and keeps running totals, from which the rate over any stretch follows. */

#include "config.h"

#include "suggest/esp-learning.h"

#include "suggest/esp-proposals.h"
#include "suggest/esp-standing.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  guint counts[ESP_N_CURVES];
  guint keywords;
} Totals;

typedef struct
{
  char *keyword;
  EspIdSet *answers; /* Its features are intrinsic, so knowing them all ahead gives nothing away. */
  guint right, wrong;
} Accepted;

typedef struct
{
  EspStore *store;
  const EspReplay *replay;
  EspLearning *learning;
  EspProposer *proposer;
  GPtrArray *accepted;
  GHashTable *proposed; /* The keys of all rules so far, so that a dropped one stays dropped. */
  guint set_right, set_wrong;
} Tracer;

static void
accepted_free (gpointer data)
{
  Accepted *rule = data;

  g_free (rule->keyword);
  esp_id_set_free (rule->answers);
  g_free (rule);
}

static gboolean
has_keyword (const GPtrArray *keywords, const char *keyword)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *) keywords, keyword, g_str_equal, NULL);
}

/* The keywords that rules set on the object. They last until the next rule is dropped. */
static GPtrArray *
run_rules (Tracer *tracer, const EspReplayStep *step)
{
  GPtrArray *set = g_ptr_array_new ();

  for (guint i = 0; i < tracer->accepted->len; i++)
    {
      Accepted *rule = tracer->accepted->pdata[i];
      gboolean right;

      if (!roaring_bitmap_contains (rule->answers, step->id) || has_keyword (set, rule->keyword))
        continue;

      right = g_ptr_array_find_with_equal_func ((GPtrArray *) step->keywords, rule->keyword,
                                                (GEqualFunc) esp_keyword_entails, NULL);
      (*(right ? &rule->right : &rule->wrong))++;
      (*(right ? &tracer->set_right : &tracer->set_wrong))++;
      g_ptr_array_add (set, rule->keyword);
    }

  return set;
}

static void
drop_corrected_rules (Tracer *tracer)
{
  for (guint i = tracer->accepted->len; i-- > 0;)
    {
      const Accepted *rule = tracer->accepted->pdata[i];

      if (esp_keeps_being_corrected (rule->wrong, rule->right))
        g_ptr_array_remove_index (tracer->accepted, i);
    }
}

static void
accept_proposal (Tracer *tracer, const EspReplayStep *step, const char *keyword)
{
  g_autoptr (EspIdSet) evidence = roaring_bitmap_copy (step->earlier);
  g_autoptr (EspRule) proposal = NULL;
  Accepted *rule;

  roaring_bitmap_add (evidence, step->id);
  proposal = esp_proposer_find (tracer->proposer, step->id, ESP_MARK_GIVEN, keyword, evidence);
  if (proposal == NULL || !g_hash_table_add (tracer->proposed, esp_proposal_dup_key (proposal)))
    return;

  rule = g_new0 (Accepted, 1);
  rule->keyword = g_strdup (keyword);
  rule->answers = esp_formula_evaluate (proposal->query, tracer->store, NULL);
  g_ptr_array_add (tracer->accepted, rule);
  tracer->learning->rules++;
}

/* The published method shows all that it expects. */
static gboolean
is_shown (const Tracer *tracer, const EspReplayStep *step, const char *keyword)
{
  for (guint i = 0; i < step->suggested->len; i++)
    {
      const EspSuggestion *suggestion = step->suggested->pdata[i];

      if (!suggestion->reject && g_str_equal (suggestion->keyword, keyword))
        return tracer->replay->published || suggestion->confidence >= ESP_CONFIDENCE_SHOWN;
    }

  return FALSE;
}

static EspCurve
classify (const EspReplayStep *step)
{
  for (guint i = 0; i < step->suggested->len; i++)
    {
      const EspSuggestion *best = step->suggested->pdata[i];

      if (!best->reject && best->confidence >= ESP_CONFIDENCE_LIKELY)
        return has_keyword (step->keywords, best->keyword) ? ESP_CURVE_RIGHT : ESP_CURVE_WRONG;
    }

  return ESP_CURVE_UNDECIDED;
}

static void
follow (const EspReplayStep *step, gpointer data)
{
  Tracer *tracer = data;
  GArray *history = tracer->learning->totals;
  Totals totals = g_array_index (history, Totals, history->len - 1);
  g_autoptr (GPtrArray) set = run_rules (tracer, step);

  totals.counts[classify (step)]++;
  totals.keywords += step->keywords->len;
  for (guint i = 0; i < step->keywords->len; i++)
    if (has_keyword (set, step->keywords->pdata[i]))
      {
        totals.counts[ESP_CURVE_AUTOMATIC]++;
      }
    else
      {
        totals.counts[ESP_CURVE_SUGGESTED] += is_shown (tracer, step, step->keywords->pdata[i]);
        accept_proposal (tracer, step, step->keywords->pdata[i]);
      }
  totals.counts[ESP_CURVE_ASSISTED] =
      totals.counts[ESP_CURVE_AUTOMATIC] + totals.counts[ESP_CURVE_SUGGESTED];

  g_array_append_val (history, totals);
  tracer->learning->objects++;
  drop_corrected_rules (tracer);

  if (tracer->replay->each != NULL)
    tracer->replay->each (step, tracer->replay->data);
}

static double
divide (guint part, guint whole)
{
  return whole > 0 ? (double) part / whole : NAN;
}

static void
survey_windows (EspLearning *self)
{
  guint n_windows = 0, n_good = 0;

  self->worst_window = NAN;
  for (guint end = ESP_LEARNING_START + 1; end <= self->objects; end++)
    {
      double rate = esp_learning_get_rate (self, ESP_CURVE_ASSISTED, end, TRUE);

      n_windows += !isnan (rate);
      n_good += rate > ESP_LEARNING_PUBLISHED_RATE;
      self->worst_window = fmin (self->worst_window, rate);
    }
  self->good_windows = divide (n_good, n_windows);
}

EspLearning *
esp_learning_trace (EspStore *store, const EspReplay *replay, EspReplayScore *score)
{
  EspLearning *self = g_new0 (EspLearning, 1);
  g_autoptr (EspProposer) proposer = esp_proposer_new (store);
  g_autoptr (GPtrArray) accepted = g_ptr_array_new_with_free_func (accepted_free);
  g_autoptr (GHashTable) proposed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Tracer tracer = { store, replay, self, proposer, accepted, proposed };
  EspReplay followed = *replay;

  self->totals = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Totals)), 1);
  followed.each = follow;
  followed.data = &tracer;
  esp_replay_run (store, &followed, score);

  self->rule_precision = divide (tracer.set_right, tracer.set_right + tracer.set_wrong);
  survey_windows (self);

  return self;
}

void
esp_learning_free (EspLearning *self)
{
  g_array_unref (self->totals);
  g_free (self);
}

double
esp_learning_get_rate (const EspLearning *self, EspCurve curve, guint n_objects, gboolean recent)
{
  guint start = recent ? n_objects - MIN (n_objects, ESP_LEARNING_WINDOW) : 0;
  const Totals *before, *after;

  g_return_val_if_fail (n_objects <= self->objects, NAN);

  before = &g_array_index (self->totals, Totals, start);
  after = &g_array_index (self->totals, Totals, n_objects);

  return divide (after->counts[curve] - before->counts[curve],
                 curve < ESP_CURVE_ASSISTED ? n_objects - start
                                            : after->keywords - before->keywords);
}

GArray *
esp_learning_sample (const EspLearning *self, EspCurve curve, gboolean recent, guint most)
{
  guint n_points = MIN (most, self->objects);
  GArray *points = g_array_sized_new (FALSE, FALSE, sizeof (EspCurvePoint), n_points);

  for (guint i = 1; i <= n_points; i++)
    {
      guint n_objects = (guint) ((guint64) i * self->objects / n_points);
      EspCurvePoint point = { divide (n_objects, self->objects),
                              esp_learning_get_rate (self, curve, n_objects, recent) };

      if (!isnan (point.y))
        g_array_append_val (points, point);
    }

  return points;
}

const char *
esp_curve_get_name (EspCurve curve)
{
  static const char *const names[ESP_N_CURVES] = {
    N_ ("Right"),     N_ ("Wrong"),     N_ ("Undecided"), N_ ("Automatic or suggested"),
    N_ ("Automatic"), N_ ("Suggested"),
  };

  return _ (names[curve]);
}

const char *
esp_figure_get_title (guint figure)
{
  return figure == 0 ? _ ("The First Suggestion") : _ ("Keywords You Need Not Type");
}
