/* Kernel ridge regression, against plain gradient descent on the primal problem. */

#include "suggest/esp-kernel.h"

#define N_EXAMPLES 13
#define N_FEATURES 5
#define RIDGE 0.3f

typedef struct
{
  float points[N_EXAMPLES + 1][N_FEATURES];
  float values[N_EXAMPLES];
} Problem;

/* The prediction for point @n from the points before it. */
static float
predict_naively (const Problem *problem, guint n)
{
  float weights[N_FEATURES] = { 0 };

  for (guint step = 0; step < 2000; step++)
    for (guint feature = 0; feature < N_FEATURES; feature++)
      {
        float slope = RIDGE * weights[feature];

        for (guint i = 0; i < n; i++)
          slope += (esp_dot (weights, problem->points[i], N_FEATURES) - problem->values[i])
                   * problem->points[i][feature];
        weights[feature] -= 0.1f * slope;
      }

  return esp_dot (weights, problem->points[n], N_FEATURES);
}

static void
test_against_descent (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  float *kernel = g_new0 (float, (N_EXAMPLES + 1) * (N_EXAMPLES + 1));
  float errors[N_EXAMPLES];
  EspRegression regression;
  Problem problem;

  for (guint i = 0; i <= N_EXAMPLES; i++)
    {
      for (guint feature = 0; feature < N_FEATURES; feature++)
        problem.points[i][feature] = (float) g_rand_double (random);
      for (guint j = 0; j <= i; j++)
        for (guint feature = 0; feature < N_FEATURES; feature++)
          kernel[i * (N_EXAMPLES + 1) + j] +=
              problem.points[i][feature] * problem.points[j][feature];
    }
  for (guint i = 0; i < N_EXAMPLES; i++)
    problem.values[i] = (float) g_rand_boolean (random);

  esp_regression_init (&regression, kernel, N_EXAMPLES, RIDGE);
  g_assert_cmpfloat_with_epsilon (esp_dot (regression.shares, problem.values, N_EXAMPLES),
                                  predict_naively (&problem, N_EXAMPLES), 1e-3);

  esp_regression_replay (&regression, problem.values, errors);
  for (guint i = 0; i < N_EXAMPLES; i++)
    g_assert_cmpfloat_with_epsilon (errors[i], problem.values[i] - predict_naively (&problem, i),
                                    1e-3);
  esp_regression_clear (&regression);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/suggest/regression/agrees-with-descent", test_against_descent);

  return g_test_run ();
}
