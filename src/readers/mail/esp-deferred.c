/* Stands, in the mail module, for the functions of the deferred one. */

#include "readers/mail/esp-deferred.h"

#include "base/esp-module.h"

/* To go on without it would keep messages without their text. Nothing of the batch is stored. */
static const EspDeferredModule *
get_module (void)
{
  static gpointer cache;
  g_autoptr (GError) error = NULL;
  const EspDeferredModule *module = esp_module_load ("deferred", &cache, &error);

  if (module == NULL)
    g_error ("%s", error->message);

  return module;
}

void
esp_html_append (GString *text, GArray *styles, EspHtmlHead *head, const char *bytes, gsize length,
                 const char *declared)
{
  get_module ()->append_html (text, styles, head, bytes, length, declared);
}

char *
esp_charset_detect (const char *sample, gsize length)
{
  return get_module ()->detect_charset (sample, length);
}
