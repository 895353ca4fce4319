/* Preloaded into the window to log each stretch that its main loop spends away from poll(): the
 * start and the length, in microseconds of the monotonic clock, a line each on standard output. */

#include <glib.h>
#include <stdio.h>

/* Shorter stretches are not worth a line. */
#define SHORTEST_US 1000

static int
poll_and_log (GPollFD *descriptors, guint n_descriptors, int timeout)
{
  static gint64 woken;
  gint64 busy = g_get_monotonic_time () - woken;
  int ready;

  if (woken != 0 && busy >= SHORTEST_US)
    dprintf (1, "stall %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", woken, busy);
  ready = g_poll (descriptors, n_descriptors, timeout);
  woken = g_get_monotonic_time ();

  return ready;
}

__attribute__ ((constructor)) static void
watch_main_loop (void)
{
  g_unsetenv ("LD_PRELOAD");
  g_main_context_set_poll_func (NULL, poll_and_log);
}
