/* Archive calls on workers: GTask's own, or those of a lane. Queues on the main thread keep writes
 * in order, and hold leisurely reads back. */

#include "app/esp-task.h"

#include "archive/esp-archive-lanes.h"

#include <sys/resource.h>

/* How far low-priority workers stand back. More keeps frames steadier, and starves those workers
 * when other programs are busy. */
#define NICENESS 6

/* How long leisurely reads wait at most for the others, and for the frame that shows their answers.
 */
#define DEFERENCE_MILLISECONDS 80

G_STATIC_ASSERT (ESP_LANE_LONG < ESP_ARCHIVE_LANES);

typedef struct
{
  EspJob job;
  EspArchive *archive;
  GWeakRef owner;
  gpointer input, result;
  GError *error;
} Call;

/* Of GTask. The head is running. */
static GQueue writes = G_QUEUE_INIT;

/* Of GTask, not yet in their lane. */
static GQueue deferring = G_QUEUE_INIT;
static guint deference_idle, deference_timer;

static guint n_calls, n_awaited;

static void
call_free (Call *call)
{
  if (call->result != NULL && call->job.free_result != NULL)
    call->job.free_result (call->result);
  if (call->input != NULL && call->job.free_input != NULL)
    call->job.free_input (call->input);
  g_clear_error (&call->error);
  g_clear_pointer (&call->archive, esp_archive_unref);
  g_weak_ref_clear (&call->owner);
  g_free (call);
  n_calls--;
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Call *call = data;

  if (!g_cancellable_is_cancelled (cancellable))
    call->result = call->job.work (call->archive, call->input, cancellable, &call->error);
  g_task_return_boolean (task, TRUE);
}

/* Takes over the task. Linux gives each thread its own priority, which the threads that it starts
 * inherit and which cannot be raised again: so these are never GTask's shared threads. */
static gpointer
work_in_lane (gpointer data)
{
  g_autoptr (GTask) task = data;
  Call *call = g_task_get_task_data (task);

  esp_archive_enter_lane (call->job.lane);
  if (call->job.lane >= ESP_LANE_LEISURE)
    setpriority (PRIO_PROCESS, gettid (), getpriority (PRIO_PROCESS, getpid ()) + NICENESS);
  work (task, NULL, call, g_task_get_cancellable (task));

  return NULL;
}

static void
take_turn (gpointer task, gpointer data)
{
  work_in_lane (task);
}

/* Takes over @task. */
static void
line_up (GTask *task, EspLane lane)
{
  static GThreadPool *threads[ESP_LANE_LONG];

  if (threads[lane] == NULL)
    threads[lane] = g_thread_pool_new (take_turn, NULL, 1, TRUE, NULL);
  g_thread_pool_push (threads[lane], task, NULL);
}

static gboolean
stop_deferring (gpointer data)
{
  g_clear_handle_id (&deference_idle, g_source_remove);
  g_clear_handle_id (&deference_timer, g_source_remove);
  while (!g_queue_is_empty (&deferring))
    line_up (g_queue_pop_head (&deferring), ESP_LANE_LEISURE);

  return G_SOURCE_REMOVE;
}

static gboolean
stop_deferring_if_free (gpointer data)
{
  deference_idle = 0;

  return n_awaited == 0 ? stop_deferring (NULL) : G_SOURCE_REMOVE;
}

static void
watch_for_leisure (void)
{
  if (g_queue_is_empty (&deferring))
    return;

  if (deference_idle == 0)
    deference_idle = g_idle_add (stop_deferring_if_free, NULL);
  if (deference_timer == 0)
    deference_timer = g_timeout_add (DEFERENCE_MILLISECONDS, stop_deferring, NULL);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Call *call = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&call->owner);

  if (g_task_propagate_boolean (G_TASK (result), NULL) && owner != NULL && call->job.done != NULL)
    call->job.done (owner, call->error == NULL ? g_steal_pointer (&call->result) : NULL,
                    call->input, call->error);
  n_awaited -= call->job.lane < ESP_LANE_LEISURE;
  watch_for_leisure ();
  call_free (call);
}

static void
finish_write (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) finished = g_queue_pop_head (&writes);

  if (!g_queue_is_empty (&writes))
    g_task_run_in_thread (g_queue_peek_head (&writes), work);
  finish (source, result, data);
  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
}

static GTask *
task_new (const EspJob *job, EspArchive *archive, gpointer owner, gpointer input,
          GCancellable *cancellable, GAsyncReadyCallback callback)
{
  Call *call = g_new0 (Call, 1);
  GTask *task = g_task_new (NULL, cancellable, callback, call);

  n_calls++;
  n_awaited += job->lane < ESP_LANE_LEISURE;
  call->job = *job;
  call->archive = archive != NULL ? esp_archive_ref (archive) : NULL;
  call->input = input;
  g_weak_ref_init (&call->owner, owner);
  g_task_set_task_data (task, call, NULL);

  return task;
}

void
esp_task_read (const EspJob *job, EspArchive *archive, gpointer owner, GCancellable **slot,
               gpointer input)
{
  g_autoptr (GTask) task = NULL;

  if (slot != NULL)
    {
      esp_task_cancel (slot);
      *slot = g_cancellable_new ();
    }

  task = task_new (job, archive, owner, input, slot != NULL ? *slot : NULL, finish);
  if (job->lane == ESP_LANE_ANY)
    g_task_run_in_thread (task, work);
  else if (job->lane == ESP_LANE_LEISURE)
    g_queue_push_tail (&deferring, g_steal_pointer (&task));
  else if (job->lane == ESP_LANE_LONG)
    g_thread_unref (g_thread_new ("long task", work_in_lane, g_steal_pointer (&task)));
  else
    line_up (g_steal_pointer (&task), job->lane);
  watch_for_leisure ();
}

void
esp_task_write (const EspJob *job, EspArchive *archive, gpointer owner, gpointer input)
{
  GTask *task = task_new (job, archive, owner, input, NULL, finish_write);

  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());
  g_queue_push_tail (&writes, task);
  if (writes.length == 1)
    g_task_run_in_thread (task, work);
}

gboolean
esp_task_is_writing (void)
{
  return !g_queue_is_empty (&writes);
}

void
esp_task_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

void
esp_task_finish_all (void)
{
  while (n_calls > 0)
    g_main_context_iteration (NULL, TRUE);
}
