#include "base/esp-error.h"

#include <errno.h>

/* Whoever holds a GCancellable has loaded GIO, so the symbol is there whenever it is called. */
#pragma weak g_cancellable_set_error_if_cancelled

GQuark
esp_error_quark (void)
{
  return g_quark_from_static_string ("esp-error");
}

gboolean
esp_cancelled (GCancellable *cancellable, GError **error)
{
  return cancellable != NULL && g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
esp_error_from_errno (GError **error, const char *path)
{
  const char *cause = g_strerror (errno);
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, ESP_ERROR, ESP_ERROR_FAILED, "%s: %s", name, cause);

  return FALSE;
}
