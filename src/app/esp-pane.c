/* When a pane reads: at once for the owner's actions, in turn for changes to the archive, and never
 * while it is hidden. */

#include "app/esp-pane.h"

typedef struct
{
  const EspJob *job;
  gpointer input, result;
  guint32 id; /* Of the item that it is read ahead for, or 0. */
} Reading;

typedef struct
{
  EspSession *session;
  guint parts;
  GCancellable *reading, *reading_ahead;
  Reading *ahead;
  gboolean stale;
} EspPanePrivate;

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
  guint32 upcoming = esp_session_get_upcoming (priv->session);
  Reading *reading = input;

  g_clear_object (&priv->reading);
  if (!esp_session_report (priv->session, error))
    reading->job->done (owner, g_steal_pointer (&reading->result), reading->input, NULL);
  if (priv->stale)
    esp_pane_reload (owner);
  else if (upcoming != 0 && ESP_PANE_GET_CLASS (owner)->read_ahead != NULL)
    ESP_PANE_GET_CLASS (owner)->read_ahead (owner, upcoming);
}

static void
keep_reading (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (owner);
  Reading *reading = input;

  g_clear_pointer (&priv->ahead, reading_free);
  if (error != NULL)
    return;

  priv->ahead = g_memdup2 (reading, sizeof *reading);
  reading->input = reading->result = NULL;
}

static void
start_reading (EspPane *self, Reading reading, GCancellable **slot)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (self);
  EspJob wrapper = { run_reading, reading.id != 0 ? keep_reading : finish_reading, reading_free,
                     NULL, reading.job->lane };

  esp_task_read (&wrapper, esp_session_get_archive (priv->session), self, slot,
                 g_memdup2 (&reading, sizeof reading));
}

void
esp_pane_read (gpointer pane, const EspJob *job, gpointer input)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);

  start_reading (pane, (Reading){ job, input }, &priv->reading);
}

void
esp_pane_read_ahead (gpointer pane, const EspJob *job, guint32 id, gpointer input)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);

  start_reading (pane, (Reading){ job, input, NULL, id }, &priv->reading_ahead);
}

void
esp_pane_move_on (gpointer pane)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (pane);
  Reading *ahead = g_steal_pointer (&priv->ahead);
  gboolean foreseen = ahead != NULL && ahead->id == esp_session_get_current (priv->session)
                      && gtk_widget_get_mapped (pane);

  esp_task_cancel (&priv->reading);
  esp_task_cancel (&priv->reading_ahead);
  if (foreseen)
    ahead->job->done (pane, g_steal_pointer (&ahead->result), ahead->input, NULL);
  g_clear_pointer (&ahead, reading_free);

  /* Reading before the decision just made is written would only delay reading after it. */
  priv->stale = foreseen && (priv->parts & ESP_DEPENDS_ON_MARKS) != 0 && esp_task_is_writing ();
  if (!priv->stale)
    esp_pane_reload (pane);
}

static void
catch_up (EspPane *self)
{
  EspPanePrivate *priv = esp_pane_get_instance_private (self);

  if (priv->stale && priv->reading == NULL && !esp_task_is_writing ())
    esp_pane_reload (self);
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
  esp_task_cancel (&priv->reading_ahead);
  g_clear_pointer (&priv->ahead, reading_free);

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
  esp_pane_watch (self, "polled", G_CALLBACK (catch_up));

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
