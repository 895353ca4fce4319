/* What the mail module loads only when a message needs it. libxml2 and uchardet bring ICU and the
 * C++ library with them, which would be a seventh of a sync that reads one plain message. */

#pragma once

#include "readers/esp-charset.h"
#include "readers/esp-html.h"

typedef struct
{
  typeof (esp_html_append) *append_html;
  typeof (esp_charset_detect) *detect_charset;
} EspDeferredModule;
