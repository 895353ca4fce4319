#include "archive/esp-snapshots.h"

#include "archive/esp-archive-care.h"
#include "archive/esp-archive-dump.h"
#include "archive/esp-archive-private.h"
#include "store/esp-lock.h"
#include "store/esp-objects.h"
#include "store/esp-reserve.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* This many follow one another closely; the older ones are a day or more apart. */
#define RECENT_KEPT 3
#define SECONDS_A_DAY 86400

/* A dump takes time in step with the archive. Up to this size one follows every change; a larger
 * archive waits a second for every so many objects, which is three hours at a million. */
#define ALWAYS_UP_TO 5000
#define OBJECTS_A_SECOND 100

char *
esp_snapshots_get_path (const char *archive, guint number)
{
  return g_strdup_printf ("%s-snapshot-%u", archive, number);
}

char *
esp_snapshots_get_reserve (const char *archive)
{
  return g_strconcat (archive, "-reserve", NULL);
}

/* 0 if there is no such snapshot. */
static gint64
get_time_taken (const char *archive, guint number)
{
  g_autofree char *path = esp_snapshots_get_path (archive, number);
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_mtime : 0;
}

static gboolean
write_dump (EspArchive *archive, const char *path, GError **error)
{
  int fd = g_open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
  FILE *stream = fd >= 0 ? fdopen (fd, "w") : NULL;
  gboolean written;

  if (stream == NULL)
    return esp_error_from_errno (error, path);

  written = esp_archive_dump (archive, stream, NULL, error)
            && (fdatasync (fd) == 0 || esp_error_from_errno (error, path));
  fclose (stream);
  if (!written)
    g_unlink (path);

  return written;
}

static void
rotate (const char *archive)
{
  gint64 apart = get_time_taken (archive, RECENT_KEPT) - get_time_taken (archive, RECENT_KEPT + 1);

  for (guint number = apart >= SECONDS_A_DAY ? ESP_SNAPSHOTS_KEPT : RECENT_KEPT; number > 0;
       number--)
    {
      g_autofree char *newer = esp_snapshots_get_path (archive, number - 1);
      g_autofree char *older = esp_snapshots_get_path (archive, number);

      g_rename (newer, older);
    }
}

/* The lock's file remembers the stamp at which each side file was last brought up to date. */
typedef struct
{
  EspStamp dumped;
  gint64 reserved;
  guint64 held;
} Progress;

static gboolean
take (EspArchive *archive, EspLock *lock, gboolean regardless, GError **error)
{
  const char *path = esp_archive_get_path (archive);
  g_autofree char *reserve = esp_snapshots_get_reserve (path);
  g_autofree char *draft = esp_snapshots_get_path (path, 0);
  g_autoptr (EspVisit) visit = esp_visit_read (archive, NULL);
  EspStamp stamp = esp_store_get_stamp (visit->store);
  guint n_objects = esp_id_set_count (esp_objects_get_all (visit->store));
  gint64 age = g_get_real_time () / G_USEC_PER_SEC - get_time_taken (path, 1);
  Progress progress = { 0 };

  esp_lock_read (lock, &progress, sizeof progress);
  if (progress.reserved != stamp.objects)
    esp_reserve_update (visit->store, reserve, &progress.held);
  if (!esp_store_check (visit->store, error))
    return FALSE;
  progress.reserved = stamp.objects;
  g_clear_pointer (&visit, esp_visit_free);

  if (regardless
      || ((progress.dumped.marks != stamp.marks || progress.dumped.notes != stamp.notes)
          && (n_objects <= ALWAYS_UP_TO || ABS (age) >= n_objects / OBJECTS_A_SECOND)))
    {
      if (!write_dump (archive, draft, error))
        return FALSE;
      rotate (path);
      progress.dumped = stamp;
    }
  esp_lock_write (lock, &progress, sizeof progress);

  return TRUE;
}

gboolean
esp_archive_take_snapshot (EspArchive *self, GError **error)
{
  g_autoptr (EspLock) lock =
      esp_lock_take (esp_archive_get_path (self), ESP_LOCK_SNAPSHOTS, NULL, error);

  return lock != NULL && take (self, lock, FALSE, error);
}

void
esp_snapshots_take_quietly (EspArchive *archive)
{
  g_autoptr (GError) error = NULL;

  if (!esp_archive_take_snapshot (archive, &error))
    g_message ("No snapshot was taken: %s", error->message);
}

gboolean
esp_snapshots_renew (EspArchive *archive, GError **error)
{
  const char *path = esp_archive_get_path (archive);
  g_autoptr (EspLock) lock = esp_lock_take (path, ESP_LOCK_SNAPSHOTS, NULL, error);
  gboolean taken = lock != NULL && take (archive, lock, TRUE, error);

  for (guint number = taken ? 2 : 1; number <= ESP_SNAPSHOTS_KEPT; number++)
    {
      g_autofree char *old = esp_snapshots_get_path (path, number);

      g_unlink (old);
    }

  return taken;
}

static gboolean
move_side_file (const char *from, const char *to, const char *suffix, GError **error)
{
  g_autofree char *old = g_strconcat (from, suffix, NULL);
  g_autofree char *new = g_strconcat (to, suffix, NULL);

  return g_rename (old, new) == 0 || errno == ENOENT || esp_error_from_errno (error, old);
}

char *
esp_snapshots_set_aside (const char *archive, const char *reason, GError **error)
{
  static const char *const suffixes[] = { "", "-wal", "-shm", "-lock", "-reserve", "-reserve-wal" };
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y%m%d-%H%M%S.%f");
  g_autofree char *aside = g_strdup_printf ("%s-%s-%s", archive, reason, time);

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (!move_side_file (archive, aside, suffixes[i], error))
      return NULL;

  for (guint number = 1; number <= ESP_SNAPSHOTS_KEPT; number++)
    {
      g_autofree char *suffix = esp_snapshots_get_path ("", number);

      if (!move_side_file (archive, aside, suffix, error))
        return NULL;
    }

  return g_steal_pointer (&aside);
}
