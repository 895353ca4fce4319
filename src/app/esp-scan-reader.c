#include "app/esp-scan-reader.h"

#include "archive/esp-archive-scans.h"

/* How long the objects must have been still: longer than a long add's time between two commits. */
#define QUIET_SECONDS 3

#define READER_KEY "esp-scan-reader"

typedef struct
{
  EspWindow *window;
  GCancellable *reading; /* NULL unless a pass is under way. */
  guint timer;
  gboolean broken; /* Tesseract has failed, and the owner has been told once. */
} Reader;

static gpointer
read_scans (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  esp_archive_read_scans (archive, NULL, cancellable, error);

  return NULL;
}

static void
end_pass (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  Reader *self = input;

  g_clear_object (&self->reading);
  self->broken = esp_session_report (esp_window_get_session (owner), error);
}

/* What arrives during a pass waits for the next. */
static gboolean
begin_pass (gpointer data)
{
  static const EspJob job = { read_scans, end_pass, NULL, NULL, ESP_LANE_LONG };
  Reader *self = data;

  if (self->reading != NULL)
    return G_SOURCE_CONTINUE;

  self->timer = 0;
  if (!self->broken)
    esp_task_read (&job, esp_session_get_archive (esp_window_get_session (self->window)),
                   self->window, &self->reading, self);

  return G_SOURCE_REMOVE;
}

static void
follow_change (EspWindow *window, guint parts)
{
  Reader *self = g_object_get_data (G_OBJECT (window), READER_KEY);

  if (self != NULL && parts & ESP_DEPENDS_ON_OBJECTS)
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      self->timer = g_timeout_add_seconds (QUIET_SECONDS, begin_pass, self);
    }
}

static void
stop (EspWindow *window)
{
  g_autofree Reader *self = g_object_steal_data (G_OBJECT (window), READER_KEY);

  if (self != NULL)
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      esp_task_cancel (&self->reading);
    }
}

void
esp_scan_reader_add (EspWindow *window)
{
  g_object_set_data (G_OBJECT (window), READER_KEY,
                     g_memdup2 (&(Reader){ window }, sizeof (Reader)));
  g_signal_connect (window, "unrealize", G_CALLBACK (stop), NULL);
  g_signal_connect (window, "destroy", G_CALLBACK (stop), NULL);
  g_signal_connect_object (esp_window_get_session (window), "changed", G_CALLBACK (follow_change),
                           window, G_CONNECT_SWAPPED);
  follow_change (window, ESP_DEPENDS_ON_OBJECTS);
}
