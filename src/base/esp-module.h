/* Loads the readers and the stemmers on demand, so that a query never pays for their libraries. */

#pragma once

#include <glib.h>

/* Marks the one symbol that a module shows: its table of functions, named "esp_NAME_module". */
#define ESP_MODULE_EXPORT __attribute__ ((visibility ("default")))

/* The table of the module "espalier-NAME.so", which stays loaded. @cache is a static pointer of the
 * caller's, NULL at first, that makes later calls free. Any thread may call this. */
gconstpointer esp_module_load (const char *name, gpointer *cache, GError **error);
