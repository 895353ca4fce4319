/* Preloaded into the window to log each stretch that its main loop spends away from poll(), a line
 * each on standard output: its start on the monotonic clock, its length, and the processor time
 * that the main thread had in it, all in microseconds. */

#include <glib.h>
#include <stdio.h>
#include <time.h>

/* Shorter stretches are not worth a line. */
#define SHORTEST_US 1000

static gint64
get_thread_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);

  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static int
poll_and_log (GPollFD *descriptors, guint n_descriptors, int timeout)
{
  static gint64 woken, worked;
  gint64 busy = g_get_monotonic_time () - woken;
  int ready;

  if (woken != 0 && busy >= SHORTEST_US)
    dprintf (1, "stall %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", woken,
             busy, get_thread_time () - worked);
  ready = g_poll (descriptors, n_descriptors, timeout);
  woken = g_get_monotonic_time ();
  worked = get_thread_time ();

  return ready;
}

__attribute__ ((constructor)) static void
watch_main_loop (void)
{
  g_unsetenv ("LD_PRELOAD");
  g_main_context_set_poll_func (NULL, poll_and_log);
}
