/* What the names of folders and mboxes mean. Needs no module. */

#pragma once

#include <glib.h>

/* The name that folder: matches, as UTF-8, for a directory or mbox at @relative below a source:
 * ".Work.Tax/cur" and "Work.sbd/Tax.mbox" both give "Work/Tax". It is "" at the top. Free it. */
char *esp_folder_get_name (const char *relative, gboolean is_mbox);

/* The keyword for such a name, without the parts that give only structure, state or a date; NULL
 * when nothing is left. Free it. */
char *esp_folder_get_label (const char *name);

/* Whether such a name is the trash, or lies in it. */
gboolean esp_folder_is_trash (const char *name);
