#include "suggest/esp-kernel.h"

#include <math.h>

#define LANES 4

float
esp_dot (const float *one, const float *other, guint n)
{
  float lanes[LANES] = { 0 }; /* Apart, so that the compiler may add them at once. */
  float sum = 0;
  gsize i = 0;

  for (; i + LANES <= n; i += LANES)
    for (gsize lane = 0; lane < LANES; lane++)
      lanes[lane] += one[i + lane] * other[i + lane];
  for (; i < n; i++)
    sum += one[i] * other[i];
  for (gsize lane = 0; lane < LANES; lane++)
    sum += lanes[lane];

  return sum;
}

void
esp_add_scaled (float *restrict sums, const float *restrict values, float scale, guint n)
{
  gsize i = 0;

  for (; i + LANES <= n; i += LANES)
    for (gsize lane = 0; lane < LANES; lane++)
      sums[i + lane] += scale * values[i + lane];
  for (; i < n; i++)
    sums[i] += scale * values[i];
}

void
esp_regression_init (EspRegression *self, float *kernel, guint n_examples, float ridge)
{
  gsize side = n_examples + 1;
  const float *last = kernel + n_examples * side;
  float *shares = g_new0 (float, side);
  float doubt = 0;

  /* In place. The factor's last row is the first half of the solution. */
  for (gsize row = 0; row < side; row++)
    {
      float *own = kernel + row * side;

      for (gsize column = 0; column < row; column++)
        own[column] = (own[column] - esp_dot (own, kernel + column * side, column))
                      / kernel[column * side + column];
      doubt = MAX (own[row] - esp_dot (own, own, row), 0);
      own[row] = sqrtf (doubt + ridge);
    }

  for (gsize row = n_examples; row-- > 0;)
    {
      shares[row] = (last[row] - shares[row]) / kernel[row * side + row];
      esp_add_scaled (shares, kernel + row * side, shares[row], row);
    }

  *self = (EspRegression){ n_examples, kernel, shares, doubt };
}

void
esp_regression_clear (EspRegression *self)
{
  g_clear_pointer (&self->factor, g_free);
  g_clear_pointer (&self->shares, g_free);
}

void
esp_regression_replay (const EspRegression *self, const float *values, float *errors)
{
  gsize side = self->n_examples + 1;

  for (gsize row = 0; row < self->n_examples; row++)
    errors[row] = (values[row] - esp_dot (self->factor + row * side, errors, row))
                  / self->factor[row * side + row];
  for (gsize row = 0; row < self->n_examples; row++)
    errors[row] *= self->factor[row * side + row];
}
