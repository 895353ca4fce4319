/* Asks for files with the desktop's own chooser. */

#pragma once

#include <gtk/gtk.h>

typedef struct
{
  GtkFileChooserAction action;
  const char *title;
  const char *verb; /* This and the rest may be left out. */
  const char *name; /* Proposed for a file to save. */
  gboolean several;
  const char *suffix, *kind; /* Of the only files to list, and what those are called. */
} EspChooser;

/* @files, of GFile, has at least one, and is freed afterwards. */
typedef void (*EspChosenFunc) (gpointer owner, const GSList *files, gpointer data);

/* Calls @func unless the owner cancels, or the widget @owner leaves the screen first. Does nothing
 * while @owner is already asking. Takes over @data; @free_data may be NULL. */
void esp_chooser_run (const EspChooser *self, gpointer owner, EspChosenFunc func, gpointer data,
                      GDestroyNotify free_data);
