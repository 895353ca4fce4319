#include "suggest/esp-combiner.h"

#include <math.h>

void
esp_combine (const EspContender *contenders, guint n_contenders, double *confidences)
{
  for (guint i = 0; i < n_contenders; i++)
    {
      const float *signals = contenders[i].signals;
      double score = (signals[ESP_SIGNAL_REGRESSION] + signals[ESP_SIGNAL_REGRESSION + 1]) / 2;

      confidences[i] = 1 / (1 + exp (4 - 9 * score + 3 * contenders[i].rejection));
    }
}
