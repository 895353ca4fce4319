#include "archive/esp-archive-private.h"

/* Idle connections keep their caches: more spare the next query a cold start, and hold more memory.
 */
#define IDLE_STORES_MAX 3

struct _EspArchive
{
  char *path;
  GMutex mutex;
  GQueue idle; /* Of EspStore, the last used first. */
};

static void
archive_clear (gpointer data)
{
  EspArchive *self = data;

  g_queue_clear_full (&self->idle, (GDestroyNotify) esp_store_free);
  g_mutex_clear (&self->mutex);
  g_free (self->path);
}

EspArchive *
esp_archive_open (const char *path, GError **error)
{
  EspStore *store = esp_store_new (path, TRUE);
  EspArchive *self;

  if (!esp_store_check (store, error))
    {
      esp_store_free (store);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (EspArchive);
  self->path = g_strdup (esp_store_get_path (store));
  g_mutex_init (&self->mutex);
  g_queue_push_head (&self->idle, store);

  return self;
}

EspArchive *
esp_archive_ref (EspArchive *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
esp_archive_unref (EspArchive *self)
{
  g_atomic_rc_box_release_full (self, archive_clear);
}

const char *
esp_archive_get_path (EspArchive *self)
{
  return self->path;
}

EspVisit *
esp_visit_new (EspArchive *archive)
{
  EspVisit *self = g_new0 (EspVisit, 1);

  self->archive = archive;
  g_mutex_lock (&archive->mutex);
  self->store = g_queue_pop_head (&archive->idle);
  g_mutex_unlock (&archive->mutex);

  if (self->store == NULL)
    self->store = esp_store_new (archive->path, FALSE);

  return self;
}

EspVisit *
esp_visit_read (EspArchive *archive, GCancellable *cancellable)
{
  EspVisit *self = esp_visit_new (archive);

  esp_store_begin (self->store, cancellable);

  return self;
}

EspVisit *
esp_visit_edit (EspArchive *archive, const char *label)
{
  EspVisit *self = esp_visit_new (archive);

  self->edit = esp_edit_begin (self->store, label);

  return self;
}

void
esp_visit_free (EspVisit *self)
{
  EspArchive *archive = self->archive;
  EspStore *spare = self->store;
  gboolean sound = !esp_store_has_failed (self->store);

  g_clear_pointer (&self->edit, esp_edit_free);
  esp_store_end (self->store);

  if (sound)
    {
      g_mutex_lock (&archive->mutex);
      g_queue_push_head (&archive->idle, self->store);
      spare = archive->idle.length > IDLE_STORES_MAX ? g_queue_pop_tail (&archive->idle) : NULL;
      g_mutex_unlock (&archive->mutex);
    }

  g_clear_pointer (&spare, esp_store_free);
  g_free (self);
}

gboolean
esp_visit_commit (EspVisit *self, EspOutcome *outcome, GError **error)
{
  EspOutcome result = { 0, esp_id_set_count (esp_edit_get_changed (self->edit)) };
  gboolean committed = esp_edit_commit (self->edit, &result.step, error);

  if (outcome != NULL)
    *outcome = result;

  return committed;
}

gboolean
esp_archive_get_stamp (EspArchive *self, EspStamp *stamp, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);

  *stamp = esp_store_get_stamp (visit->store);

  return esp_store_check (visit->store, error);
}
