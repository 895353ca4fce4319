/* When a pane reads: at once for the owner's actions, in turn for changes to the archive, and never
 * while it is hidden. */

#include "app/esp-pane.h"

typedef struct
{
  EspSession *session;
  guint parts;
  GCancellable *reading;
  gboolean stale;
} EspPanePrivate;

typedef struct
{
  const EspJob *job;
  gpointer input, result;
} Reading;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (EspPane, esp_pane, ADW_TYPE_BIN)

void
esp_pane_reload (gpointer pane)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);

  esp_task_cancel (&priv->reading);
  priv->stale = !gtk_widget_get_mapped (pane);
  if (!priv->stale && ESP_PANE_GET_CLASS (pane)->reload != NULL)
    ESP_PANE_GET_CLASS (pane)->reload (pane);
}

static void
follow_archive (EspPane *self, guint parts)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (self);

  if ((parts & priv->parts) == 0)
    return;

  if (priv->reading != NULL)
    priv->stale = TRUE;
  else
    esp_pane_reload (self);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  if (reading->input != NULL && reading->job->free_input != NULL)
    reading->job->free_input (reading->input);
  if (reading->result != NULL && reading->job->free_result != NULL)
    reading->job->free_result (reading->result);
  g_free (reading);
}

static gpointer
run_reading (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Reading *reading = input;

  reading->result = reading->job->work (archive, reading->input, cancellable, error);

  return NULL;
}

static void
finish_reading (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (owner);
  Reading *reading = input;

  g_clear_object (&priv->reading);
  if (!esp_session_report (priv->session, error))
    reading->job->done (owner, g_steal_pointer (&reading->result), reading->input, NULL);
  if (priv->stale)
    esp_pane_reload (owner);
}

void
esp_pane_read (gpointer pane, const EspJob *job, gpointer input)
{
  static const EspJob wrapper = { run_reading, finish_reading, reading_free, NULL };
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);
  Reading reading = { job, input };

  esp_task_read (&wrapper, esp_session_get_archive (priv->session), pane, &priv->reading,
                 g_memdup2 (&reading, sizeof reading));
}

static void
esp_pane_map (GtkWidget *widget)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (ESP_PANE (widget));

  GTK_WIDGET_CLASS (esp_pane_parent_class)->map (widget);
  if (priv->stale)
    esp_pane_reload (widget);
}

static void
esp_pane_dispose (GObject *object)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (ESP_PANE (object));

  esp_task_cancel (&priv->reading);

  G_OBJECT_CLASS (esp_pane_parent_class)->dispose (object);
}

static void
esp_pane_finalize (GObject *object)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (ESP_PANE (object));

  g_clear_object (&priv->session);

  G_OBJECT_CLASS (esp_pane_parent_class)->finalize (object);
}

static void
esp_pane_class_init (EspPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = esp_pane_map;
}

static void
esp_pane_init (EspPane *self)
{
}

gpointer
esp_pane_new (GType type, EspSession *session, guint parts)
{
  EspPane *self = g_object_new (type, NULL);
  EspPanePrivate *priv = esp_pane_get_instance_private (self);

  priv->session = g_object_ref (session);
  priv->parts = parts;
  priv->stale = TRUE;
  esp_pane_watch (self, "changed", G_CALLBACK (follow_archive));

  return self;
}

EspSession *
esp_pane_get_session (gpointer pane)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);

  return priv->session;
}

void
esp_pane_watch (gpointer pane, const char *signal, GCallback handler)
{
  g_signal_connect_object (esp_pane_get_session (pane), signal, handler, pane, G_CONNECT_SWAPPED);
}
