/* A window on the lattice of a Burmeister context. It needs no archive. */

#pragma once

#include <adwaita.h>

#define ESP_TYPE_CONTEXT_WINDOW (esp_context_window_get_type ())
G_DECLARE_FINAL_TYPE (EspContextWindow, esp_context_window, ESP, CONTEXT_WINDOW,
                      AdwApplicationWindow)

/* Whether a file is a context, by its name. */
gboolean esp_context_window_opens (const char *path);
void esp_context_window_present (GtkApplication *application, const char *path);

/* Adds win.open-context, which asks for the file. */
void esp_context_window_add_action (GtkApplicationWindow *window);
