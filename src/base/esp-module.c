#include "config.h"

#include "base/esp-module.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>

#include "base/esp-error.h"
#include "base/esp-paths.h"

static gpointer
open_table (const char *name, GError **error)
{
  g_autofree char *file = g_strdup_printf ("espalier-%s.so", name);
  g_autofree char *symbol = g_strdup_printf ("esp_%s_module", name);
  g_autofree char *path = esp_paths_get_module (file);
  void *library = dlopen (path, RTLD_LAZY | RTLD_LOCAL);
  gpointer table = library != NULL ? dlsym (library, symbol) : NULL;

  if (table == NULL)
    g_set_error (error, ESP_ERROR, ESP_ERROR_FAILED, _ ("A reader could not be loaded: %s"),
                 dlerror ());

  return table;
}

gconstpointer
esp_module_load (const char *name, gpointer *cache, GError **error)
{
  gpointer table = g_atomic_pointer_get (cache);

  /* Threads that race here get the same table. */
  if (table == NULL && (table = open_table (name, error)) != NULL)
    g_atomic_pointer_set (cache, table);

  return table;
}
