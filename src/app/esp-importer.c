/* The queue of readings. A worker leaves its progress under a lock, and a timer picks it up. */

#include "config.h"

#include "app/esp-importer.h"

#include "app/esp-settings.h"
#include "app/esp-watcher.h"

#include <glib/gi18n.h>

#define TICK_MILLISECONDS 200

/* A sync shows its progress only once it has read for so many ticks, or each new mail would make
 * the window jump. */
#define QUIET_TICKS 8

typedef struct
{
  GStrv paths; /* NULL for a sync. */
  gboolean take_labels, asked_for;
  GCancellable *cancellable;
  char *first_failure;

  GMutex lock; /* For the next two. */
  EspTally tally;
  double fraction;
} Reading;

struct _EspImporter
{
  GObject parent_instance;

  EspSession *session;
  EspWatcher *watcher; /* NULL when the owner wants no watching. */
  GQueue waiting;      /* Of Reading. */
  Reading *running;    /* It belongs to its task. */
  EspProgress progress;
  guint timer, ticks;
};

static guint progressed_signal, finished_signal;

G_DEFINE_FINAL_TYPE (EspImporter, esp_importer, G_TYPE_OBJECT)

static void start_next (EspImporter *self);

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_strfreev (reading->paths);
  g_object_unref (reading->cancellable);
  g_free (reading->first_failure);
  g_mutex_clear (&reading->lock);
  g_free (reading);
}

static void
note_progress (const EspTally *tally, double fraction, gpointer data)
{
  Reading *reading = data;

  g_mutex_lock (&reading->lock);
  reading->tally = *tally;
  reading->fraction = fraction;
  g_mutex_unlock (&reading->lock);
}

static void
note_failure (const GError *error, gpointer data)
{
  Reading *reading = data;

  if (reading->first_failure == NULL)
    reading->first_failure = g_strdup (error->message);
}

static gpointer
run_reading (EspArchive *archive, gpointer input, GCancellable *unused, GError **error)
{
  Reading *reading = input;
  EspObserver observer = { note_progress, note_failure, reading };
  EspTally tally = { 0 };

  if (reading->paths != NULL)
    esp_archive_add (archive, (const char *const *) reading->paths, reading->take_labels, &observer,
                     &tally, reading->cancellable, error);
  else
    esp_archive_sync (archive, &observer, &tally, reading->cancellable, error);
  note_progress (&tally, 1, reading);

  return NULL;
}

static char *
describe_outcome (const Reading *reading)
{
  const EspTally *tally = &reading->tally;
  g_autofree char *added = NULL, *failed = NULL;

  if (tally->added == 0 && tally->failed == 1 && reading->first_failure != NULL)
    return g_strdup (reading->first_failure);

  added = tally->added > 0 ? g_strdup_printf (
              ngettext ("Added %'u item", "Added %'u items", tally->added), tally->added)
                           : g_strdup (_ ("Nothing new to add"));
  if (tally->failed > 0)
    failed = g_strdup_printf (
        ngettext ("%'u could not be read", "%'u could not be read", tally->failed), tally->failed);

  return g_strjoin (" · ", added, failed, NULL);
}

static void
announce_outcome (EspImporter *self, const Reading *reading)
{
  g_autofree char *message = describe_outcome (reading);
  g_autofree char *markup = g_markup_escape_text (message, -1);
  g_autoptr (AdwToast) toast = adw_toast_new (markup);

  if (reading->paths != NULL && (reading->tally.failed > 0 || reading->tally.added > 0))
    {
      adw_toast_set_button_label (toast, _ ("_Details"));
      adw_toast_set_detailed_action_name (toast, "win.show-page::sources");
    }
  g_signal_emit_by_name (self->session, "toast", toast);
}

static void
set_state (EspImporter *self, EspImporterState state)
{
  self->progress.state = state;
  g_signal_emit (self, progressed_signal, 0);
}

static void
finish_reading (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspImporter *self = owner;
  Reading *reading = input;

  self->running = NULL;
  g_clear_handle_id (&self->timer, g_source_remove);
  if (!esp_session_report (self->session, error) && reading->asked_for)
    announce_outcome (self, reading);
  if (self->progress.state == ESP_IMPORTER_READING)
    set_state (self, ESP_IMPORTER_IDLE);
  if (self->watcher != NULL)
    esp_watcher_update (self->watcher);

  esp_session_refresh (self->session);
  g_signal_emit (self, finished_signal, 0);
  start_next (self);
}

/* Whether the owner waits for the running reading, or for one behind it. */
static gboolean
is_awaited (EspImporter *self)
{
  for (const GList *link = self->waiting.head; link != NULL; link = link->next)
    if (((const Reading *) link->data)->asked_for)
      return TRUE;

  return self->running->asked_for;
}

static gboolean
tick (gpointer data)
{
  EspImporter *self = data;

  g_mutex_lock (&self->running->lock);
  self->progress.tally = self->running->tally;
  self->progress.fraction = self->running->fraction;
  g_mutex_unlock (&self->running->lock);

  if (self->progress.state != ESP_IMPORTER_STOPPED
      && (is_awaited (self) || (++self->ticks > QUIET_TICKS && self->progress.tally.added > 0)))
    set_state (self, ESP_IMPORTER_READING);

  return G_SOURCE_CONTINUE;
}

static void
start_next (EspImporter *self)
{
  static const EspJob job = { run_reading, finish_reading, reading_free, NULL, ESP_LANE_LONG };

  if (self->running != NULL || self->progress.state == ESP_IMPORTER_STOPPED
      || g_queue_is_empty (&self->waiting))
    return;

  self->running = g_queue_pop_head (&self->waiting);
  self->ticks = 0;
  self->timer = g_timeout_add (TICK_MILLISECONDS, tick, self);
  tick (self);
  esp_task_read (&job, esp_session_get_archive (self->session), self, NULL, self->running);
}

static Reading *
reading_new (const char *const *paths, gboolean asked_for)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->paths = g_strdupv ((GStrv) paths);
  reading->take_labels = g_settings_get_boolean (esp_settings_get (), "take-labels");
  reading->asked_for = asked_for;
  reading->cancellable = g_cancellable_new ();
  reading->fraction = -1;
  g_mutex_init (&reading->lock);

  return reading;
}

static void
enqueue (EspImporter *self, const char *const *paths, gboolean asked_for)
{
  g_queue_push_tail (&self->waiting, reading_new (paths, asked_for));
  if (self->progress.state == ESP_IMPORTER_STOPPED)
    set_state (self, ESP_IMPORTER_IDLE);
  start_next (self);
}

static void
sync_unasked (EspImporter *self)
{
  const Reading *last = g_queue_peek_tail (&self->waiting);

  if (self->progress.state != ESP_IMPORTER_STOPPED && (last == NULL || last->paths != NULL))
    enqueue (self, NULL, FALSE);
}

static void
follow_setting (EspImporter *self)
{
  g_clear_object (&self->watcher);
  if (!g_settings_get_boolean (esp_settings_get (), "watch-sources"))
    return;

  self->watcher = esp_watcher_new (esp_session_get_archive (self->session));
  g_signal_connect_swapped (self->watcher, "stirred", G_CALLBACK (sync_unasked), self);
  esp_watcher_update (self->watcher);
}

/* Another process may have added a source. */
static void
follow_archive (EspImporter *self, guint parts)
{
  if (self->watcher != NULL && self->running == NULL
      && (parts & (ESP_DEPENDS_ON_NOTES | ESP_DEPENDS_ON_OBJECTS)) != 0)
    esp_watcher_update (self->watcher);
}

static void
esp_importer_dispose (GObject *object)
{
  EspImporter *self = ESP_IMPORTER (object);

  g_queue_clear_full (&self->waiting, reading_free);
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
  self->running = NULL;
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->watcher);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (esp_importer_parent_class)->dispose (object);
}

static void
esp_importer_class_init (EspImporterClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_importer_dispose;
  progressed_signal = g_signal_new ("progressed", ESP_TYPE_IMPORTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
  finished_signal = g_signal_new ("finished", ESP_TYPE_IMPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
esp_importer_init (EspImporter *self)
{
}

EspImporter *
esp_importer_new (EspSession *session)
{
  EspImporter *self = g_object_new (ESP_TYPE_IMPORTER, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "changed", G_CALLBACK (follow_archive), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (esp_settings_get (), "changed::watch-sources",
                           G_CALLBACK (follow_setting), self, G_CONNECT_SWAPPED);
  follow_setting (self);

  return self;
}

void
esp_importer_add (EspImporter *self, const char *const *paths)
{
  if (paths[0] != NULL)
    enqueue (self, paths, TRUE);
}

void
esp_importer_sync (EspImporter *self)
{
  /* On resuming, the reading that was stopped reports for itself. */
  enqueue (self, NULL, self->progress.state != ESP_IMPORTER_STOPPED);
}

void
esp_importer_stop (EspImporter *self)
{
  Reading *running = self->running;

  /* It waits to begin again, since its paths may not have become sources yet. */
  if (running != NULL && !g_cancellable_is_cancelled (running->cancellable))
    {
      g_cancellable_cancel (running->cancellable);
      g_queue_push_head (&self->waiting, reading_new ((const char *const *) running->paths, TRUE));
    }
  set_state (self, ESP_IMPORTER_STOPPED);
}

EspProgress
esp_importer_get_progress (EspImporter *self)
{
  return self->progress;
}
