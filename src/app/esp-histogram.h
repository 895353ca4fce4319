/* The dates of the view's items as bars. Dragging across them, or Shift with the arrow keys and
 * then Enter, makes that range the query's dates. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_HISTOGRAM (esp_histogram_get_type ())
G_DECLARE_FINAL_TYPE (EspHistogram, esp_histogram, ESP, HISTOGRAM, EspPane)

GtkWidget *esp_histogram_new (EspSession *session);
