/* One figure of the learning curves, with a legend that gives each curve's last value. */

#pragma once

#include "suggest/esp-learning.h"

#include <adwaita.h>

#define ESP_TYPE_CHART (esp_chart_get_type ())
G_DECLARE_FINAL_TYPE (EspChart, esp_chart, ESP, CHART, GtkBox)

/* Keeps nothing of @learning. @figure counts from 0. */
void esp_chart_show (EspChart *self, const EspLearning *learning, guint figure, gboolean recent);
