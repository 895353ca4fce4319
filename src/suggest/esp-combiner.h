/* The combiner: small neural networks that turn the contenders' signals into confidences. Their
 * weights are fixed, and come from tools/fit-ranking.
 *
 * Each network gives a keyword a score and a gate. With the gate shut the keyword stands alone, as
 * in a logistic regression, which suits topics that overlap. With it open the keywords compete, as
 * in a softmax, which suits folders. */

#pragma once

#include "suggest/esp-signals.h"

/* Each signal, then how far each falls short of the best among the contenders. */
#define ESP_N_INPUTS (2 * ESP_N_SIGNALS)
#define ESP_N_UNITS 16

typedef struct
{
  float bias;
  float weights[ESP_N_INPUTS];
} EspLinear;

/* The score and then the gate are each a sum over the inputs and over the units. */
typedef struct
{
  EspLinear units[ESP_N_UNITS];
  EspLinear direct[2];
  float from_units[2][ESP_N_UNITS];
} EspNetwork;

/* Sets one confidence for each contender. */
void esp_combine (const EspContender *contenders, guint n_contenders, double *confidences);
