#include "config.h"

#include "archive/esp-archive-care.h"

#include "archive/esp-archive-dump.h"
#include "archive/esp-archive-private.h"
#include "archive/esp-snapshots.h"
#include "store/esp-files.h"
#include "store/esp-intake.h"
#include "store/esp-lock.h"
#include "store/esp-reserve.h"
#include "store/esp-verify.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

GPtrArray *
esp_archive_check (EspArchive *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) failure = NULL;

  esp_store_verify (visit->store, problems);
  if (esp_store_check (visit->store, &failure))
    return g_steal_pointer (&problems);

  if (!g_error_matches (failure, ESP_ERROR, ESP_ERROR_DAMAGED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  g_ptr_array_add (problems, g_strdup (failure->message));

  return g_steal_pointer (&problems);
}

gboolean
esp_archive_repair (EspArchive *self, GError **error)
{
  g_autoptr (EspLock) lock =
      esp_lock_take (esp_archive_get_path (self), ESP_LOCK_READING, NULL, error);
  g_autoptr (EspVisit) visit = NULL;
  g_autoptr (EspIntake) intake = NULL;

  if (lock == NULL)
    return FALSE;

  visit = esp_visit_edit (self, NULL);
  intake = esp_intake_new (visit->store);
  esp_intake_rebuild (intake);
  esp_intake_flush (intake, FALSE);
  esp_files_settle (visit->store);

  return esp_visit_commit (visit, NULL, error);
}

static gboolean
has_snapshot (const char *path, GError **error)
{
  g_autofree char *snapshot = esp_snapshots_get_path (path, 1);

  return g_access (snapshot, F_OK) == 0 || esp_error_from_errno (error, path);
}

gboolean
esp_archive_needs_recovery (const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (EspArchive) archive = NULL;
  g_autoptr (GPtrArray) problems = NULL;

  if (esp_archive_is_absent (path))
    return has_snapshot (path, error);

  archive = esp_archive_open (path, &failure);
  problems = archive != NULL ? esp_archive_check (archive, NULL, &failure) : NULL;

  if (problems != NULL && problems->len == 0)
    g_set_error_literal (error, ESP_ERROR, ESP_ERROR_FAILED,
                         _ ("The archive is sound, so nothing was done"));
  else if (failure != NULL && !g_error_matches (failure, ESP_ERROR, ESP_ERROR_DAMAGED))
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    return TRUE;

  return FALSE;
}

/* Damage seldom reaches the few pages that hold the keywords. */
static gboolean
salvage (const char *damaged, const char *dump)
{
  g_autoptr (EspArchive) archive = NULL;
  GStatBuf status;
  FILE *stream;
  gboolean whole;

  /* Opening an empty file would make an archive of it. */
  if (g_stat (damaged, &status) != 0 || status.st_size == 0)
    return FALSE;

  archive = esp_archive_open (damaged, NULL);
  stream = archive != NULL
               ? fdopen (g_open (dump, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), "w")
               : NULL;
  whole = stream != NULL && esp_archive_dump (archive, stream, NULL, NULL);
  if (stream != NULL)
    fclose (stream);

  return whole;
}

/* A dump that cannot be read is passed over; an archive that cannot be written is an error. */
static gboolean
try_restoring (EspArchive *archive, const char *dump, GError **failure)
{
  g_autoptr (GError) error = NULL;
  EspRestored restored;

  if (*failure != NULL || !g_file_test (dump, G_FILE_TEST_EXISTS))
    return FALSE;
  if (esp_archive_restore (archive, dump, &restored, NULL, &error))
    return TRUE;
  if (!g_error_matches (error, ESP_ERROR, ESP_ERROR_UNREADABLE))
    *failure = g_steal_pointer (&error);

  return FALSE;
}

static gboolean
restore_keywords (EspArchive *archive, EspRecovery *recovery, GError **error)
{
  g_autofree char *salvaged = esp_snapshots_get_path (recovery->set_aside, 0);
  GError *failure = NULL;

  recovery->salvaged =
      salvage (recovery->set_aside, salvaged) && try_restoring (archive, salvaged, &failure);
  g_unlink (salvaged);

  for (guint number = 1;
       number <= ESP_SNAPSHOTS_KEPT && !recovery->salvaged && recovery->taken == 0; number++)
    {
      g_autofree char *snapshot = esp_snapshots_get_path (recovery->set_aside, number);
      GStatBuf status;

      if (g_stat (snapshot, &status) == 0 && try_restoring (archive, snapshot, &failure))
        recovery->taken = status.st_mtime;
    }

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

static gboolean
restore_reserve (EspArchive *archive, const char *set_aside, GError **error)
{
  g_autofree char *reserve = esp_snapshots_get_reserve (set_aside);
  g_autoptr (EspVisit) visit = esp_visit_edit (archive, NULL);

  if (g_file_test (reserve, G_FILE_TEST_EXISTS))
    esp_reserve_restore (visit->edit, reserve);

  return esp_visit_commit (visit, NULL, error);
}

EspArchive *
esp_archive_recover (const char *path, EspRecovery *recovery, GError **error)
{
  g_autoptr (EspArchive) archive = NULL;

  *recovery = (EspRecovery){ esp_snapshots_set_aside (path, "damaged", error) };
  archive = recovery->set_aside != NULL ? esp_archive_open (path, error) : NULL;

  return archive != NULL && restore_reserve (archive, recovery->set_aside, error)
                 && restore_keywords (archive, recovery, error)
             ? g_steal_pointer (&archive)
             : NULL;
}
