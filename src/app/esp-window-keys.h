/* The window's keyboard shortcuts. ui/esp-shortcuts.ui lists them for the owner. */

#pragma once

#include <gtk/gtk.h>

void esp_window_keys_add (GtkWidget *window);
