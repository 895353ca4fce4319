/* A progress bar that a worker moves. */

#pragma once

#include <adwaita.h>

#define ESP_TYPE_GAUGE (esp_gauge_get_type ())
G_DECLARE_FINAL_TYPE (EspGauge, esp_gauge, ESP, GAUGE, AdwBin)

/* Empties the bar, and returns a needle for the worker. It may outlive the gauge. Release it with
 * g_atomic_rc_box_release(). */
gpointer esp_gauge_start (EspGauge *self);

/* Any thread. */
void esp_gauge_move (guint done, guint total, gpointer needle);
