/* Archive calls on GTask's workers. A queue on the main thread keeps writes in order. */

#include "app/esp-task.h"

typedef struct
{
  const EspJob *job;
  EspArchive *archive;
  GWeakRef owner;
  gpointer input, result;
  GError *error;
} Call;

/* Of GTask. The head is running. */
static GQueue writes = G_QUEUE_INIT;

static guint n_calls;

static void
call_free (Call *call)
{
  if (call->result != NULL && call->job->free_result != NULL)
    call->job->free_result (call->result);
  if (call->input != NULL && call->job->free_input != NULL)
    call->job->free_input (call->input);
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
    call->result = call->job->work (call->archive, call->input, cancellable, &call->error);
  g_task_return_boolean (task, TRUE);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Call *call = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&call->owner);

  if (g_task_propagate_boolean (G_TASK (result), NULL) && owner != NULL && call->job->done != NULL)
    call->job->done (owner, call->error == NULL ? g_steal_pointer (&call->result) : NULL,
                     call->input, call->error);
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
  call->job = job;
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
  g_task_run_in_thread (task, work);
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
