/* A box whose children run along lines, as words do. */

#pragma once

#include <gtk/gtk.h>

#define ESP_TYPE_WRAP_BOX (esp_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (EspWrapBox, esp_wrap_box, ESP, WRAP_BOX, GtkWidget)

/* Takes a floating @child. esp_widget_clear() empties the box. */
void esp_wrap_box_append (EspWrapBox *self, GtkWidget *child);
