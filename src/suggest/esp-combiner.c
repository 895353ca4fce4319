#include "suggest/esp-combiner.h"

#include "suggest/esp-combiner-weights.h"

#include <math.h>

/* What the logarithm of the odds loses when the nearest neighbours all rejected the keyword. No
 * public mailbox has rejections, so this is not fitted. */
#define REJECTION_PENALTY 6

/* With no counter-example, everything resembles a keyword more than it does anything else. A weak
 * match then loses up to so much, and half of it with so many counter-examples. */
#define CAUTION 1.6
#define CAUTION_HALVED 5.0

/* Three scanned bills say nothing of a scanned recipe, though it has their sender or file name and
 * no reviewed item speaks against those. Such a stranger loses this part of its confidence once
 * this share of the items with that header is unreviewed. Mail sorted into folders has few such
 * cases. */
#define STRANGER_LOSS 0.9
#define UNTESTED_ENOUGH 0.4

#define SCORE_MAX 25

typedef float Inputs[ESP_N_INPUTS];

static double
sigmoid (double logit)
{
  return 1 / (1 + exp (-logit));
}

static float
apply (const EspLinear *linear, const Inputs inputs)
{
  return linear->bias + esp_dot (linear->weights, inputs, ESP_N_INPUTS);
}

static void
make_inputs (const EspContender *contenders, guint n_contenders, Inputs *inputs)
{
  for (guint signal = 0; signal < ESP_N_SIGNALS; signal++)
    {
      float best = -G_MAXFLOAT;

      for (guint i = 0; i < n_contenders; i++)
        best = MAX (best, contenders[i].signals[signal]);
      for (guint i = 0; i < n_contenders; i++)
        {
          inputs[i][signal] = contenders[i].signals[signal];
          inputs[i][ESP_N_SIGNALS + signal] = contenders[i].signals[signal] - best;
        }
    }
}

static void
add_logits (const EspNetwork *network, const EspContender *contenders, guint n_contenders,
            Inputs *inputs, double *logits)
{
  double scores[ESP_CONTENDERS_MAX], gates[ESP_CONTENDERS_MAX], strengths[ESP_CONTENDERS_MAX];
  double total = 1; /* That none is right. */

  for (guint i = 0; i < n_contenders; i++)
    {
      float units[ESP_N_UNITS];

      for (guint unit = 0; unit < ESP_N_UNITS; unit++)
        units[unit] = fmaxf (apply (&network->units[unit], inputs[i]), 0);

      scores[i] = apply (&network->direct[0], inputs[i])
                  + esp_dot (network->from_units[0], units, ESP_N_UNITS)
                  - REJECTION_PENALTY * contenders[i].rejection;
      gates[i] = sigmoid (apply (&network->direct[1], inputs[i])
                          + esp_dot (network->from_units[1], units, ESP_N_UNITS));
      total += strengths[i] = exp (CLAMP (scores[i], -SCORE_MAX, SCORE_MAX));
    }

  for (guint i = 0; i < n_contenders; i++)
    logits[i] += scores[i] - gates[i] * log (total - strengths[i]);
}

void
esp_combine (const EspContender *contenders, guint n_contenders, double *confidences)
{
  Inputs inputs[ESP_CONTENDERS_MAX];
  double logits[ESP_CONTENDERS_MAX] = { 0 };
  guint n_networks = G_N_ELEMENTS (esp_networks);

  /* Not a static check: the program that writes the signals for a new fit must build without one.
   */
  g_assert_cmpint (ESP_N_INPUTS_FITTED, ==, ESP_N_INPUTS);

  make_inputs (contenders, n_contenders, inputs);
  for (guint i = 0; i < n_networks; i++)
    add_logits (&esp_networks[i], contenders, n_contenders, inputs, logits);
  for (guint i = 0; i < n_contenders; i++)
    {
      double logit = ESP_SHARPNESS * logits[i] / n_networks;
      double caution = CAUTION / (1 + contenders[i].n_counter_examples / CAUTION_HALVED);

      /* A keyword that nearly always goes with one of the object's own is induced by it, whatever
       * the object says. Labelled mail has too few such cases to fit this. */
      double induced =
          pow (contenders[i].signals[ESP_SIGNAL_FOLLOWS], 3) * (1 - contenders[i].rejection);

      double loss = STRANGER_LOSS * contenders[i].strangeness
                    * fmin (contenders[i].untested / UNTESTED_ENOUGH, 1);

      confidences[i] = fmax (sigmoid (logit - caution * sigmoid (-logit)) * (1 - loss), induced);
    }
}
