/* Learning curves: figures 1 and 2 of Ferré and Ridoux, drawn from a replay.
 *
 * Figure 1 counts objects, by their best suggestion if that is likely. Figure 2 counts keywords,
 * for an owner who accepts each rule as it is proposed and drops one that keeps being corrected. */

#pragma once

#include "suggest/esp-replay.h"

/* The paper's window, the objects that it leaves to learn from, and the rate that it reports. */
#define ESP_LEARNING_WINDOW 50
#define ESP_LEARNING_START 100
#define ESP_LEARNING_PUBLISHED_RATE 0.85

#define ESP_N_FIGURES 2
#define ESP_CURVES_PER_FIGURE 3

typedef enum
{
  ESP_CURVE_RIGHT,
  ESP_CURVE_WRONG,
  ESP_CURVE_UNDECIDED,
  ESP_CURVE_ASSISTED,  /* The sum of the next two. */
  ESP_CURVE_AUTOMATIC, /* Set by a rule. */
  ESP_CURVE_SUGGESTED, /* Not so, but among the suggestions that are shown. */
  ESP_N_CURVES
} EspCurve;

typedef struct
{
  GArray *totals; /* Private. */
  guint objects;
  guint rules;           /* Accepted on the way. */
  double rule_precision; /* The share of the keywords set by rules that were right, or NaN. */

  /* Of ESP_CURVE_ASSISTED in the windows after the start, or NaN if there is none: its lowest, and
   * the share of them in which it is above the published rate. */
  double worst_window, good_windows;
} EspLearning;

/* Runs @replay, with its own callback too. */
EspLearning *esp_learning_trace (EspStore *store, const EspReplay *replay, EspReplayScore *score);
void esp_learning_free (EspLearning *self);

/* The rate over the first @n_objects, or with @recent over the last window of those; NaN if there
 * is nothing to count. */
double esp_learning_get_rate (const EspLearning *self, EspCurve curve, guint n_objects,
                              gboolean recent);

typedef struct
{
  double x, y; /* The share of the objects, and the rate. */
} EspCurvePoint;

/* At most @most EspCurvePoint, evenly spread. Unref the result. */
GArray *esp_learning_sample (const EspLearning *self, EspCurve curve, gboolean recent, guint most);

/* Translated. */
const char *esp_curve_get_name (EspCurve curve);
const char *esp_figure_get_title (guint figure);

/* Both figures, cumulative and recent, as an SVG document. Free it. */
char *esp_learning_to_svg (const EspLearning *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLearning, esp_learning_free)
