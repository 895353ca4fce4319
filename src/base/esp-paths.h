/* Where Espalier's own files are, found from the running program so that any prefix works. */

#pragma once

#include <glib.h>

/* A reader module or helper program. $ESPALIER_MODULE_DIR overrides the folder. Free the result. */
char *esp_paths_get_module (const char *name);

/* A file below the installed share/ folder, such as "locale". Free the result. */
char *esp_paths_get_data (const char *relative);

/* $ESPALIER_ARCHIVE, or the owner's archive under $XDG_DATA_HOME. Free the result. */
char *esp_paths_get_default_archive (void);

/* Sets the locale and binds the translations; the first call of each program. */
void esp_paths_init_locale (void);
