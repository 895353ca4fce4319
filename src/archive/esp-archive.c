#include "config.h"

#include "archive/esp-archive-lanes.h"
#include "archive/esp-archive-private.h"
#include "archive/esp-snapshots.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Idle connections keep their caches: more spare the next query a cold start, and hold more memory.
 * Lanes other than 0 keep one. */
#define IDLE_STORES_MAX 3

static _Thread_local guint current_lane;

struct _EspArchive
{
  char *path;
  GMutex mutex;
  GQueue idle[ESP_ARCHIVE_LANES]; /* Of EspStore, the last used first. */
  gboolean edited;
  gboolean stand_in;
};

static void
remove_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *file = g_build_filename (folder, name, NULL);

      g_unlink (file);
    }
  g_rmdir (folder);
}

static void
archive_clear (gpointer data)
{
  EspArchive *self = data;

  if (self->edited)
    esp_snapshots_take_quietly (self);
  for (guint i = 0; i < ESP_ARCHIVE_LANES; i++)
    g_queue_clear_full (&self->idle[i], (GDestroyNotify) esp_store_free);
  if (self->stand_in)
    remove_folder_of (self->path);
  g_mutex_clear (&self->mutex);
  g_free (self->path);
}

/* Snapshots without their archive must not be rotated away by a new one. A file that is gone was
 * deleted on purpose; one that is empty was not. */
static gboolean
respect_snapshots (const char *path, GError **error)
{
  g_autofree char *snapshot = esp_snapshots_get_path (path, 1);
  g_autofree char *name = NULL;
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if ((exists && status.st_size > 0) || !g_file_test (snapshot, G_FILE_TEST_EXISTS))
    return TRUE;

  name = exists ? g_filename_display_name (path) : esp_snapshots_set_aside (path, "deleted", error);
  if (exists)
    g_set_error (error, ESP_ERROR, ESP_ERROR_DAMAGED, _ ("%s: the archive is damaged (%s)"), name,
                 "0 bytes");

  return !exists && name != NULL;
}

/* A mailbox named as the archive by mistake must not be called damaged, or recovery would rename
 * it. An archive that has lost its first bytes is known by its snapshots. */
static void
disown_foreign_file (const char *path, GError **error)
{
  g_autofree char *snapshot = esp_snapshots_get_path (path, 1);
  g_autofree char *name = g_filename_display_name (path);

  if (error == NULL || !g_error_matches (*error, ESP_ERROR, ESP_ERROR_DAMAGED)
      || g_file_test (snapshot, G_FILE_TEST_EXISTS) || esp_store_is_database (path))
    return;

  g_clear_error (error);
  g_set_error (error, ESP_ERROR, ESP_ERROR_FAILED,
               _ ("%s is not an archive of Espalier, and is left untouched"), name);
}

EspArchive *
esp_archive_open (const char *path, GError **error)
{
  EspArchive *self;
  EspStore *store;

  if (!respect_snapshots (path, error))
    return NULL;

  store = esp_store_new (path, TRUE);
  if (!esp_store_check (store, error))
    {
      esp_store_free (store);
      disown_foreign_file (path, error);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (EspArchive);
  self->path = g_strdup (esp_store_get_path (store));
  g_mutex_init (&self->mutex);
  g_queue_push_head (&self->idle[0], store);

  return self;
}

EspArchive *
esp_archive_open_stand_in (GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("espalier-XXXXXX", error);
  g_autofree char *path = folder != NULL ? g_build_filename (folder, "empty", NULL) : NULL;
  EspArchive *self = path != NULL ? esp_archive_open (path, error) : NULL;

  if (self != NULL)
    self->stand_in = TRUE;
  else if (path != NULL)
    remove_folder_of (path);

  return self;
}

gboolean
esp_archive_is_absent (const char *path)
{
  return g_access (path, F_OK) != 0 && errno == ENOENT;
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

void
esp_archive_enter_lane (guint lane)
{
  g_return_if_fail (lane < ESP_ARCHIVE_LANES);

  current_lane = lane;
}

EspVisit *
esp_visit_new (EspArchive *archive)
{
  EspVisit *self = g_new0 (EspVisit, 1);

  self->archive = archive;
  g_mutex_lock (&archive->mutex);
  self->store = g_queue_pop_head (&archive->idle[current_lane]);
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
      GQueue *idle = &archive->idle[current_lane];

      g_mutex_lock (&archive->mutex);
      g_queue_push_head (idle, self->store);
      spare =
          idle->length > (current_lane == 0 ? IDLE_STORES_MAX : 1) ? g_queue_pop_tail (idle) : NULL;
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

  if (committed)
    g_atomic_int_set (&self->archive->edited, TRUE);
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
