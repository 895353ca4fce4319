/* The one way in which the window calls the archive: on a worker, with the answer brought back to
 * the main thread.
 *
 *   static const EspJob count_job = { count, show_count, free_query, g_free };
 *
 *   esp_task_read (&count_job, archive, self, &self->counting, esp_formula_ref (query));
 *   …and in dispose: esp_task_cancel (&self->counting);
 */

#pragma once

#include "archive/esp-archive.h"

/* Each lane but the first has a connection of its own, warm with what its kind of work reads. */
typedef enum
{
  ESP_LANE_ANY,     /* At once, beside whatever else runs. */
  ESP_LANE_LIST,    /* The list's searches, in turn. */
  ESP_LANE_ADVICE,  /* The selection's suggestions, in turn. */
  ESP_LANE_LEISURE, /* What nobody waits for: in turn, after the lanes above, at a low priority. */
  ESP_LANE_LONG,    /* What may take minutes: at once, at a low priority. */
} EspLane;

typedef struct
{
  /* On a worker. It touches no widget, and returns its result, which may be NULL. */
  gpointer (*work) (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error);

  /* On the main thread, unless the task was cancelled or @owner is gone. It takes over @result,
   * which is NULL when @error is set. May be NULL. */
  void (*done) (gpointer owner, gpointer result, gpointer input, const GError *error);

  /* Either may be NULL. The second frees a result that never reached done(). */
  GDestroyNotify free_input, free_result;

  EspLane lane; /* Of a read. */
} EspJob;

/* Cancels the task in @slot and starts this one in its place; with a NULL @slot it runs to its end.
 * Takes over @input. @owner is a GObject, held weakly. */
void esp_task_read (const EspJob *job, EspArchive *archive, gpointer owner, GCancellable **slot,
                    gpointer input);

/* Writes run one at a time in the order of the calls, are never cancelled, and keep the application
 * alive. Most callers want esp_session_edit(), which adds the toast and the signal. */
void esp_task_write (const EspJob *job, EspArchive *archive, gpointer owner, gpointer input);

/* Whether a write is running or waiting. */
gboolean esp_task_is_writing (void);

/* Runs the main loop until no task is left, so that the process never ends under a worker. */
void esp_task_finish_all (void);

/* Cancels the task in @slot, if any, and empties the slot. */
void esp_task_cancel (GCancellable **slot);
