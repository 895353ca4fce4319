/* What a window remembers from one run to the next: its size, its panes' sizes, and its query. */

#pragma once

#include "app/esp-window.h"

/* Restores them now, and saves them when @window closes. The panes are those that hold the sidebar,
 * the item pane and the lattice. */
void esp_window_memory_attach (EspWindow *window, GtkPaned *sidebar, GtkPaned *item,
                               GtkPaned *lattice);
