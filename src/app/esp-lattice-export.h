/* Saving the diagram to a file. */

#pragma once

#include "app/esp-lattice-view.h"
#include "archive/esp-archive.h"

/* Gives @owner, which holds @view, the action export.as (s), whose target is "svg", "png", "dot" or
 * "cxt". @archive is NULL for a context from a file, and otherwise outlives @owner. */
void esp_lattice_export_add (GtkWidget *owner, EspLatticeView *view, EspArchive *archive);
