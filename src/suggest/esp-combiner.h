/* The combiner: a small neural network that turns the contenders' signals into confidences. Its
 * weights are fixed, and come from tools/fit-ranking. */

#pragma once

#include "suggest/esp-signals.h"

/* Sets one confidence for each contender. */
void esp_combine (const EspContender *contenders, guint n_contenders, double *confidences);
