/* Names for the items of menus, which GTK 4.22 leaves nameless to a screen reader. */

#pragma once

#include <gtk/gtk.h>

/* For every menu that the process shows from now on. Call it once, after GTK has started. */
void esp_menu_names_install (void);
