/* The worker writes a number, and the bar reads it a few times a second while it is in sight. */

#include "app/esp-gauge.h"

#define STEPS 1000
#define POLL_MILLISECONDS 150

struct _EspGauge
{
  AdwBin parent_instance;

  int *needle;
  guint poll;
};

G_DEFINE_FINAL_TYPE (EspGauge, esp_gauge, ADW_TYPE_BIN)

static gboolean
read_needle (gpointer data)
{
  EspGauge *self = data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (adw_bin_get_child (ADW_BIN (self))),
                                 (double) g_atomic_int_get (self->needle) / STEPS);

  return G_SOURCE_CONTINUE;
}

static void
start_polling (EspGauge *self)
{
  self->poll = g_timeout_add (POLL_MILLISECONDS, read_needle, self);
}

static void
stop_polling (EspGauge *self)
{
  g_clear_handle_id (&self->poll, g_source_remove);
}

gpointer
esp_gauge_start (EspGauge *self)
{
  g_atomic_rc_box_release (self->needle);
  self->needle = g_atomic_rc_box_new0 (int);
  read_needle (self);

  return g_atomic_rc_box_acquire (self->needle);
}

void
esp_gauge_move (guint done, guint total, gpointer needle)
{
  g_atomic_int_set ((int *) needle, (int) ((guint64) done * STEPS / MAX (total, 1)));
}

static void
esp_gauge_finalize (GObject *object)
{
  g_atomic_rc_box_release (ESP_GAUGE (object)->needle);

  G_OBJECT_CLASS (esp_gauge_parent_class)->finalize (object);
}

static void
esp_gauge_class_init (EspGaugeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_gauge_finalize;
}

static void
esp_gauge_init (EspGauge *self)
{
  self->needle = g_atomic_rc_box_new0 (int);
  adw_bin_set_child (ADW_BIN (self), gtk_progress_bar_new ());
  g_signal_connect (self, "map", G_CALLBACK (start_polling), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop_polling), NULL);
}
