/* Adding and syncing: survey the sources, then read what is new in batches. Each batch is one
 * transaction that also records how far the reading has come, so it can stop anywhere. */

#include "config.h"

#include "archive/esp-archive-private.h"
#include "archive/esp-arrivals.h"
#include "archive/esp-snapshots.h"
#include "archive/esp-survey.h"
#include "store/esp-lock.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

/* A batch is committed when it is this old. The first are short, so that something can be searched
 * at once; later ones are longer, since fewer segments cost less. */
#define FIRST_BATCH_MICROSECONDS 300000
#define BATCH_MICROSECONDS_MAX 2000000

/* How soon cancelling, and a writer who waits, are noticed. */
#define POLL_MICROSECONDS 10000
#define PROGRESS_MICROSECONDS 200000

/* What a file weighs in the progress beyond its bytes, which for a Maildir's are not known. */
#define FILE_WEIGHT 5000

typedef struct
{
  EspVisit *visit;
  EspLock *lock;
  EspSurvey *survey;
  const EspObserver *observer;
  EspTally *tally;
  GCancellable *cancellable;
  double total, done, partly; /* Weights: of all files, of those read, of the one at hand. */
  gint64 reported;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->survey, esp_survey_free);
  g_clear_pointer (&self->visit, esp_visit_free);
  g_clear_pointer (&self->lock, esp_lock_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static EspEdit *
get_edit (Reading *self)
{
  if (self->visit->edit == NULL)
    self->visit->edit = esp_edit_begin (self->visit->store, NULL);

  return self->visit->edit;
}

static gboolean
commit (Reading *self, GError **error)
{
  g_autoptr (EspEdit) edit = g_steal_pointer (&self->visit->edit);

  return esp_edit_commit (edit, NULL, error);
}

static double
weigh (const EspTask *task)
{
  return FILE_WEIGHT + (task->file != NULL ? (double) task->file->size : 0);
}

static void
report (Reading *self)
{
  if (self->observer == NULL || self->observer->progress == NULL
      || g_get_monotonic_time () - self->reported < PROGRESS_MICROSECONDS)
    return;

  self->reported = g_get_monotonic_time ();
  self->observer->progress (self->tally,
                            self->total > 0 ? (self->done + self->partly) / self->total : -1,
                            self->observer->data);
}

static void
take_crops (Reading *self, EspArrivals *arrivals, const GArray *crops)
{
  for (guint i = 0; i < crops->len; i++)
    {
      const EspCrop *crop = &g_array_index (crops, EspCrop, i);

      esp_arrivals_take (arrivals, get_edit (self), crop);
      self->done += crop->last ? weigh (crop->task) : 0;
      self->partly = crop->last ? 0 : MIN ((double) crop->offset, weigh (crop->task));
    }
}

/* Leaves the last batch open. */
static gboolean
read_tasks (Reading *self, GError **error)
{
  EspStore *store = self->visit->store;
  g_autoptr (EspArrivals) arrivals = esp_arrivals_new (store, self->tally, self->observer);
  g_autoptr (EspHarvest) harvest = esp_harvest_new (self->survey->tasks);
  gint64 span = FIRST_BATCH_MICROSECONDS;
  gint64 deadline = g_get_monotonic_time () + span;
  const GArray *crops;

  while ((crops = esp_harvest_next (harvest, POLL_MICROSECONDS)) != NULL)
    {
      gboolean cancelled = esp_cancelled (self->cancellable, NULL);

      take_crops (self, arrivals, crops);
      if (self->visit->edit != NULL
          && (cancelled || esp_store_has_failed (store) || esp_arrivals_are_full (arrivals)
              || g_get_monotonic_time () > deadline
              || esp_lock_sees_taken (self->lock, ESP_LOCK_QUEUE)))
        {
          esp_arrivals_flush (arrivals, self->visit->edit, TRUE);
          if (!commit (self, error))
            return FALSE;
          span = MIN (span * 2, BATCH_MICROSECONDS_MAX);
          deadline = g_get_monotonic_time () + span;
        }
      if (cancelled)
        return !esp_cancelled (self->cancellable, error);
      report (self);
    }
  esp_arrivals_flush (arrivals, get_edit (self), FALSE);

  return TRUE;
}

static void
finish_places (Reading *self)
{
  EspStore *store = self->visit->store;

  for (guint i = 0; i < self->survey->places->len; i++)
    {
      EspPlace *place = self->survey->places->pdata[i];

      if (place->row->mtime != place->mtime)
        {
          place->row->mtime = place->mtime;
          esp_directory_save (store, place->row);
        }
      if (*place->row->path == '\0' && !place->source->finished)
        esp_sources_finish (store, place->source->id);
    }
}

/* Ends the snapshot that the survey was made in. */
static gboolean
read_survey (Reading *self, GError **error)
{
  EspStore *store = self->visit->store;
  EspArchive *archive = self->visit->archive;
  const EspTasks *tasks = self->survey->tasks;
  gboolean idle = esp_survey_is_idle (self->survey) && esp_files_are_settled (store);

  if (!esp_store_check (store, error))
    return FALSE;
  esp_store_end (store);
  if (idle)
    return TRUE;

  self->total = (double) tasks->length * FILE_WEIGHT + (double) tasks->size;

  /* How large each mbox was must outlast a crash, or labels on later mail could be believed. */
  get_edit (self);
  esp_survey_save (self->survey, store);
  if (self->survey->has_first_reading && !commit (self, error))
    return FALSE;
  if (tasks->length > 0 && !read_tasks (self, error))
    return FALSE;

  finish_places (self);
  self->tally->missing = esp_files_settle (store);

  if (!commit (self, error))
    return FALSE;
  /* Its connection then serves the snapshot. */
  g_clear_pointer (&self->visit, esp_visit_free);
  esp_snapshots_take_quietly (archive);

  return TRUE;
}

static gboolean
begin (Reading *self, EspArchive *archive, GError **error)
{
  *self->tally = (EspTally){ 0 };
  self->lock =
      esp_lock_take (esp_archive_get_path (archive), ESP_LOCK_READING, self->cancellable, error);
  self->visit = esp_visit_new (archive);

  return self->lock != NULL;
}

static EspSurvey *
begin_survey (Reading *self)
{
  report (self);
  esp_store_begin (self->visit->store, self->cancellable);

  return self->survey = esp_survey_new (self->visit->store);
}

gboolean
esp_archive_sync (EspArchive *self, const EspObserver *observer, EspTally *tally,
                  GCancellable *cancellable, GError **error)
{
  g_auto (Reading) reading = { .observer = observer, .tally = tally, .cancellable = cancellable };
  EspSurvey *survey;

  if (!begin (&reading, self, error))
    return FALSE;

  survey = begin_survey (&reading);
  for (guint i = 0; i < survey->sources->len; i++)
    esp_survey_walk (survey, reading.visit->store, survey->sources->pdata[i], FALSE, FALSE);

  return read_survey (&reading, error);
}

/* A pipe or a device cannot be read where it lies, now and at each sync. */
static gboolean
check_source (const char *path, GError **error)
{
  g_autofree char *name = NULL;

  if (access (path, R_OK) != 0)
    return esp_error_from_errno (error, path);
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return TRUE;

  name = g_filename_display_name (path);
  g_set_error (error, ESP_ERROR, ESP_ERROR_FAILED, "%s: %s", name, _ ("Not a regular file"));

  return FALSE;
}

/* Makes a source of each path that is there, and returns those paths, each once. */
static GPtrArray *
register_sources (Reading *self, const char *const *paths, gboolean take_labels, EspIdSet *fresh)
{
  GPtrArray *chosen = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  get_edit (self);
  for (; *paths != NULL; paths++)
    {
      g_autofree char *path = g_canonicalize_filename (*paths, NULL);
      g_autoptr (GError) error = NULL;

      if (!check_source (*paths, &error))
        {
          self->tally->failed++;
          if (self->observer != NULL && self->observer->failure != NULL)
            self->observer->failure (error, self->observer->data);
        }
      else if (!g_hash_table_contains (seen, path))
        {
          roaring_bitmap_add (fresh, esp_sources_add (self->visit->store, path, take_labels));
          g_hash_table_add (seen, path);
          g_ptr_array_add (chosen, g_steal_pointer (&path));
        }
    }

  return chosen;
}

gboolean
esp_archive_add (EspArchive *self, const char *const *paths, gboolean take_labels,
                 const EspObserver *observer, EspTally *tally, GCancellable *cancellable,
                 GError **error)
{
  g_auto (Reading) reading = { .observer = observer, .tally = tally, .cancellable = cancellable };
  g_autoptr (EspIdSet) fresh = esp_id_set_new ();
  g_autoptr (GHashTable) by_path = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) chosen = NULL;
  EspSurvey *survey;

  if (!begin (&reading, self, error))
    return FALSE;
  chosen = register_sources (&reading, paths, take_labels, fresh);
  if (!commit (&reading, error))
    return FALSE;

  survey = begin_survey (&reading);
  for (guint i = 0; i < survey->sources->len; i++)
    g_hash_table_insert (by_path, ((EspSourceRow *) survey->sources->pdata[i])->path,
                         survey->sources->pdata[i]);

  for (guint i = 0; i < chosen->len && !esp_store_stopped (reading.visit->store); i++)
    {
      const EspSourceRow *source = g_hash_table_lookup (by_path, chosen->pdata[i]);

      tally->duplicates += esp_sources_count_locations (reading.visit->store, source->id);
      esp_survey_walk (survey, reading.visit->store, source,
                       roaring_bitmap_contains (fresh, source->id), TRUE);
    }

  return read_survey (&reading, error);
}
