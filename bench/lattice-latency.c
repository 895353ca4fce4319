/* Times the calls that the window makes for its diagram, in one process as there. It adds a message
 * to the archive, so bench/lattice.py gives it a copy. */

#include "archive/esp-archive-lattice.h"
#include "archive/esp-archive-sources.h"

/* Clicks are made on every group of the first view, and then go on down so many times. */
#define DESCENTS 2
#define REPEATS 9

static int
compare_times (gconstpointer one, gconstpointer other)
{
  return (*(const gint64 *) one > *(const gint64 *) other)
         - (*(const gint64 *) one < *(const gint64 *) other);
}

static void
report (const char *step, GArray *times)
{
  gint64 median;

  g_array_sort (times, compare_times);
  median = g_array_index (times, gint64, times->len / 2);
  g_print ("%s\t%u\t%.1f ms\t%.1f ms\n", step, times->len, (double) median / 1000,
           g_array_index (times, gint64, times->len - 1) / 1000.0);
  g_array_set_size (times, 0);
}

/* With no @query, updates @previous. */
static EspLattice *
draw (EspArchive *archive, EspFormula *query, const EspLattice *previous, GArray *times)
{
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  EspLattice *lattice =
      query != NULL
          ? esp_archive_draw_lattice (archive, query, ESP_ASPECT_MIX, previous, NULL, &error)
          : esp_archive_update_lattice (archive, previous, NULL, &error);

  g_array_append_val (times, ((gint64){ g_get_monotonic_time () - start }));
  g_assert_no_error (error);
  g_assert_true (lattice->updated == (query == NULL));

  return lattice;
}

static void
click (EspArchive *archive, const EspLattice *from, guint index, guint descents, GArray *times)
{
  g_autoptr (EspLattice) lattice =
      draw (archive, esp_picture_get_group (from->picture, index)->formula, from, times);

  if (descents > 0 && lattice->picture->groups->len > 1)
    click (archive, lattice, 1, descents - 1, times);
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (EspFormula) everything = esp_formula_new_everything ();
  g_autoptr (EspArchive) archive = NULL;
  g_autoptr (EspLattice) top = NULL;
  g_autoptr (GError) error = NULL;
  EspTally tally = { 0 };

  g_assert_cmpint (argc, ==, 3);
  archive = esp_archive_open (argv[1], &error);
  g_assert_no_error (error);

  top = draw (archive, everything, NULL, times);
  report ("First view, on opening", times);
  for (guint i = 1; i < top->picture->groups->len; i++)
    click (archive, top, i, DESCENTS, times);
  report ("Going into a group", times);

  esp_archive_add (archive, (const char *[]){ argv[2], NULL }, FALSE, NULL, &tally, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (tally.added, ==, 1);
  for (guint i = 0; i < REPEATS; i++)
    esp_lattice_unref (draw (archive, NULL, top, times));
  report ("First view, updated for a new message", times);
  for (guint i = 0; i < REPEATS; i++)
    esp_lattice_unref (draw (archive, everything, top, times));
  report ("First view, built afresh", times);

  return 0;
}
