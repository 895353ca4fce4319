/* A GFileMonitor for each folder. They are made on a worker, since each touches the disk. */

#include "app/esp-watcher.h"

#include "archive/esp-archive-sources.h"

#include <gio/gunixmounts.h>

/* Longer gathers more of a burst into one sync, and shows new mail later. */
#define GATHER_MILLISECONDS 200

/* For changes that the kernel does not report: on network disks, or past its limit on watches. */
#define FALLBACK_SECONDS 120

struct _EspWatcher
{
  GObject parent_instance;

  EspArchive *archive;
  char *archive_path;   /* Absolute. */
  GHashTable *monitors; /* From a path to its GFileMonitor. */
  GUnixMountMonitor *mounts;
  GCancellable *listing;
  guint gathering, fallback;
};

static guint stirred_signal;

G_DEFINE_FINAL_TYPE (EspWatcher, esp_watcher, G_TYPE_OBJECT)

static GHashTable *
monitors_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void
announce (gpointer data)
{
  ESP_WATCHER (data)->gathering = 0;
  g_signal_emit (data, stirred_signal, 0);
}

static gboolean
stir (gpointer data)
{
  EspWatcher *self = data;

  if (self->gathering == 0)
    self->gathering = g_timeout_add_once (GATHER_MILLISECONDS, announce, self);

  return G_SOURCE_CONTINUE;
}

/* The archive may lie in a source, and a sync that wrote to it must not call for another. */
static void
notice (EspWatcher *self, GFile *file)
{
  const char *path = g_file_peek_path (file);

  if (path == NULL || !g_str_has_prefix (path, self->archive_path))
    stir (self);
}

/* @input holds the monitors so far, of which the result keeps those still wanted. */
static gpointer
make_monitors (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) paths = esp_archive_list_watched (archive, error);
  GHashTable *monitors = monitors_new ();

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (paths[i]);
      GFileMonitor *monitor = g_hash_table_lookup (input, paths[i]);

      monitor = monitor != NULL
                    ? g_object_ref (monitor)
                    : g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, cancellable, NULL);
      if (monitor != NULL)
        g_hash_table_insert (monitors, g_strdup (paths[i]), monitor);
    }

  return monitors;
}

static void
take_monitors (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspWatcher *self = owner;
  GHashTableIter iter;
  gpointer path, monitor;

  if (result == NULL)
    return;

  g_hash_table_iter_init (&iter, result);
  while (g_hash_table_iter_next (&iter, &path, &monitor))
    if (!g_hash_table_contains (self->monitors, path))
      {
        g_signal_connect_object (monitor, "changed", G_CALLBACK (notice), self, G_CONNECT_SWAPPED);
        stir (self);
      }

  g_hash_table_unref (self->monitors);
  self->monitors = result;
}

void
esp_watcher_update (EspWatcher *self)
{
  static const EspJob job = { make_monitors, take_monitors, (GDestroyNotify) g_hash_table_unref,
                              (GDestroyNotify) g_hash_table_unref };

  esp_task_read (&job, self->archive, self, &self->listing, g_hash_table_ref (self->monitors));
}

static void
esp_watcher_finalize (GObject *object)
{
  EspWatcher *self = ESP_WATCHER (object);

  esp_task_cancel (&self->listing);
  g_clear_handle_id (&self->gathering, g_source_remove);
  g_clear_handle_id (&self->fallback, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_object_unref (self->mounts);
  g_free (self->archive_path);
  esp_archive_unref (self->archive);

  G_OBJECT_CLASS (esp_watcher_parent_class)->finalize (object);
}

static void
esp_watcher_class_init (EspWatcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_watcher_finalize;
  stirred_signal = g_signal_new ("stirred", ESP_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
esp_watcher_init (EspWatcher *self)
{
  self->monitors = monitors_new ();
  self->mounts = g_unix_mount_monitor_get ();
  self->fallback = g_timeout_add_seconds (FALLBACK_SECONDS, stir, self);
  g_signal_connect_object (self->mounts, "mounts-changed", G_CALLBACK (stir), self,
                           G_CONNECT_SWAPPED);
}

EspWatcher *
esp_watcher_new (EspArchive *archive)
{
  EspWatcher *self = g_object_new (ESP_TYPE_WATCHER, NULL);

  self->archive = esp_archive_ref (archive);
  self->archive_path = g_canonicalize_filename (esp_archive_get_path (archive), NULL);

  return self;
}
