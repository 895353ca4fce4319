#include "archive/esp-archive-audit.h"

#include "archive/esp-archive-private.h"
#include "store/esp-crew.h"

/* Opinions taken between two reports of progress. Fewer leave cores waiting more often. */
#define BATCH_SIZE 128

typedef struct
{
  const GArray *ids;
  GPtrArray *opinions; /* A place for each id. */
} Survey;

static void
take_opinion (EspStore *store, guint place, gpointer data)
{
  Survey *survey = data;

  survey->opinions->pdata[place] =
      esp_opinion_new (store, g_array_index (survey->ids, guint32, place));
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
  g_autoptr (EspCrew) crew = esp_crew_new (visit->store);
  Survey survey = { ids, opinions };

  run->examined = ids->len;
  run->described = esp_id_set_count (described);
  g_ptr_array_set_size (opinions, (int) ids->len);

  for (guint done = 0; done < ids->len && !esp_store_stopped (visit->store); done += BATCH_SIZE)
    {
      if (run->progress != NULL)
        run->progress (done, ids->len, run->data);
      esp_crew_run (crew, done, MIN (done + BATCH_SIZE, ids->len), take_opinion, &survey);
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
