/* The limits on a child process. This program is its own child. */

#include "readers/esp-child.h"

#include <stdio.h>
#include <unistd.h>

#define MEMORY ((gsize) 200 << 20)
#define AMPLE_SECONDS 100

static int
misbehave (const char *how)
{
  g_autoptr (GPtrArray) hoard = g_ptr_array_new_with_free_func (g_free);

  for (int byte; g_str_equal (how, "echo") && (byte = getchar ()) != EOF;)
    putchar (byte);
  while (g_str_equal (how, "spin"))
    g_random_int ();

  /* It stops by itself, should the limit not hold. */
  while (g_str_equal (how, "grow") && hoard->len < 4 * (MEMORY >> 20))
    g_ptr_array_add (hoard, g_strnfill (1 << 20, 'x'));
  if (hoard->len > 0)
    pause ();

  return g_str_equal (how, "fail");
}

static GError *
run (const char *how, double seconds, GCancellable *cancellable)
{
  g_autoptr (EspChild) child = esp_child_new (
      (const char *[]){ "/proc/self/exe", "--child", how, NULL }, NULL, MEMORY, NULL);
  g_autoptr (GString) output = g_string_new (NULL);
  GError *error = NULL;

  esp_child_allow (child, seconds);
  if (esp_child_send (child, "hello", 5, cancellable, &error)
      && esp_child_finish (child, output, cancellable, &error))
    g_assert_cmpstr (output->str, ==, "hello");

  return error;
}

static void
test_answer (void)
{
  g_autoptr (GError) error = run ("echo", AMPLE_SECONDS, NULL);

  g_assert_no_error (error);
}

static void
test_failure (void)
{
  g_autoptr (GError) error = run ("fail", AMPLE_SECONDS, NULL);

  g_assert_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE);
}

static void
test_time (void)
{
  g_autoptr (GError) error = run ("spin", 0.2, NULL);

  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "0.2 s"));
}

static void
test_memory (void)
{
  g_autoptr (GError) error = run ("grow", AMPLE_SECONDS, NULL);

  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "200 MB"));
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  error = run ("spin", AMPLE_SECONDS, cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--child"))
    return misbehave (argv[2]);

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/readers/child/answers", test_answer);
  g_test_add_func ("/readers/child/failure-is-reported", test_failure);
  g_test_add_func ("/readers/child/is-killed-past-its-time", test_time);
  g_test_add_func ("/readers/child/is-killed-past-its-memory", test_memory);
  g_test_add_func ("/readers/child/is-killed-when-cancelled", test_cancel);

  return g_test_run ();
}
