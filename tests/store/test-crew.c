/* Work shared out among connections. */

#include "esp-fixture.h"

#include "store/esp-crew.h"
#include "store/esp-objects.h"

#define N_TASKS 500

static void
count_objects (EspStore *store, guint task, gpointer data)
{
  guint *counts = data;

  counts[task] += esp_id_set_count (esp_objects_get_all (store));
  g_thread_yield ();
}

static void
test_one_state (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();

  esp_fixture_add_mail (fixture, "ann@example.org", NULL, "First", NULL, NULL);
  for (guint n_objects = 1; n_objects <= 2; n_objects++)
    {
      g_autoptr (EspVisit) visit = esp_visit_read (fixture->archive, NULL);
      g_autoptr (EspCrew) crew = NULL;
      guint counts[N_TASKS] = { 0 };

      /* In the first round the archive changes before the others can join. */
      if (n_objects == 1)
        esp_fixture_add_mail (fixture, "ann@example.org", NULL, "Second", NULL, NULL);
      crew = esp_crew_new (visit->store);
      esp_crew_run (crew, 1, N_TASKS / 2, count_objects, counts);
      esp_crew_run (crew, N_TASKS / 2, N_TASKS, count_objects, counts);

      for (guint task = 0; task < N_TASKS; task++)
        g_assert_cmpuint (counts[task], ==, task > 0 ? n_objects : 0);
    }
}

static void
fail_once (EspStore *store, guint task, gpointer data)
{
  if (task == GPOINTER_TO_UINT (data))
    esp_store_fail (store, g_error_new_literal (ESP_ERROR, ESP_ERROR_NOT_FOUND, "lost"));
  g_thread_yield ();
}

static void
test_errors (void)
{
  g_autoptr (EspFixture) fixture = esp_fixture_new ();

  for (guint failing = 0; failing < N_TASKS; failing += 49)
    {
      g_autoptr (EspVisit) visit = esp_visit_read (fixture->archive, NULL);
      g_autoptr (EspCrew) crew = esp_crew_new (visit->store);
      g_autoptr (GError) error = NULL;

      esp_crew_run (crew, 0, N_TASKS, fail_once, GUINT_TO_POINTER (failing));
      g_assert_false (esp_store_check (visit->store, &error));
      g_assert_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/crew/each-task-once-on-one-state", test_one_state);
  g_test_add_func ("/store/crew/any-error-sticks-to-the-leader", test_errors);

  return g_test_run ();
}
