/* Kernel ridge regression, small enough to be fitted anew for each prediction. */

#pragma once

#include <glib.h>

typedef struct
{
  guint n_examples;
  float *factor; /* Cholesky's. */
  /* How much each example counts: the prediction of any target is the sum of the examples' values
   * times these. */
  float *shares;
  float doubt; /* The variance of the prediction. */
} EspRegression;

/* Takes @kernel: the lower triangle of a positive semi-definite matrix of side @n_examples + 1,
 * whose last row belongs to the object to predict. */
void esp_regression_init (EspRegression *self, float *kernel, guint n_examples, float ridge);
void esp_regression_clear (EspRegression *self);

/* Sets @errors to how far each example's value lies above its prediction from the examples before
 * it: a replay, for the price of one pass over the factor. */
void esp_regression_replay (const EspRegression *self, const float *values, float *errors);

float esp_dot (const float *one, const float *other, guint n);
void esp_add_scaled (float *restrict sums, const float *restrict values, float scale, guint n);
