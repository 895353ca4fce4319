/* The one part of esp-charset.h that needs uchardet, apart so that the mail module need not link
 * it.
 */

#include "readers/esp-charset.h"

#include <uchardet/uchardet.h>

char *
esp_charset_detect (const char *sample, gsize length)
{
  uchardet_t detector = uchardet_new ();
  char *name;

  uchardet_handle_data (detector, sample, length);
  uchardet_data_end (detector);
  name = g_strdup (uchardet_get_charset (detector));
  uchardet_delete (detector);

  return name;
}
