/* The windows that belong to the application as a whole. @parent may be NULL. */

#pragma once

#include <adwaita.h>

void esp_show_preferences (GtkWindow *parent);
void esp_show_shortcuts (GtkWindow *parent);
void esp_show_about (GtkWindow *parent);
