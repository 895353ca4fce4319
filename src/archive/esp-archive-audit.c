/* Audits, shared out among threads with a connection each, and learning curves. */

#include "archive/esp-archive-audit.h"

#include "archive/esp-archive-private.h"

/* Each thread keeps its own caches, so more costs memory. */
#define THREADS_MAX 8

typedef struct
{
  EspArchive *archive;
  GCancellable *cancellable;
  const GArray *ids;
  GPtrArray *opinions; /* A place for each id. */
  int next;
} Survey;

static void
take_opinions (Survey *survey, EspStore *store, const EspAuditRun *run)
{
  while (!esp_store_stopped (store))
    {
      guint place = (guint) g_atomic_int_add (&survey->next, 1);

      if (place >= survey->ids->len)
        return;

      survey->opinions->pdata[place] =
          esp_opinion_new (store, g_array_index (survey->ids, guint32, place));
      if (run != NULL && run->progress != NULL)
        run->progress (place, survey->ids->len, run->data);
    }
}

/* Returns a GError, or NULL. */
static gpointer
help_survey (gpointer data)
{
  Survey *survey = data;
  g_autoptr (EspVisit) visit = esp_visit_read (survey->archive, survey->cancellable);
  GError *error = NULL;

  take_opinions (survey, visit->store, NULL);
  esp_store_check (visit->store, &error);

  return error;
}

GPtrArray *
esp_archive_audit (EspArchive *self, EspAuditRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  const EspIdSet *described = esp_marks_get_described (visit->store);
  guint usual = esp_id_set_count (described) > ESP_AUDIT_WHOLE_MAX ? ESP_AUDIT_SAMPLE : G_MAXUINT;
  g_autoptr (GArray) ids = esp_id_set_sample (described, run->sample > 0 ? run->sample : usual);
  g_autoptr (GPtrArray) opinions =
      g_ptr_array_new_full (ids->len, (GDestroyNotify) esp_opinion_free);
  g_autoptr (GPtrArray) findings = NULL;
  Survey survey = { self, cancellable, ids, opinions };
  guint n_helpers = MIN (g_get_num_processors (), THREADS_MAX) - 1;
  GThread *helpers[THREADS_MAX];

  run->examined = ids->len;
  run->described = esp_id_set_count (described);
  g_ptr_array_set_size (opinions, (int) ids->len);

  for (guint i = 0; i < n_helpers; i++)
    helpers[i] = g_thread_new ("audit", help_survey, &survey);
  take_opinions (&survey, visit->store, run);
  for (guint i = 0; i < n_helpers; i++)
    {
      GError *failure = g_thread_join (helpers[i]);

      if (failure != NULL)
        esp_store_fail (visit->store, failure);
    }

  if (!esp_store_stopped (visit->store))
    findings = esp_audit_conclude (visit->store, opinions, run->limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&findings) : NULL;
}

EspLearning *
esp_archive_trace_learning (EspArchive *self, const EspReplay *replay, EspReplayScore *score,
                            GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspLearning) learning = esp_learning_trace (visit->store, replay, score);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&learning) : NULL;
}
