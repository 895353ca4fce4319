#include "readers/mail/esp-deferred.h"

#include "base/esp-module.h"

ESP_MODULE_EXPORT const EspDeferredModule esp_deferred_module = { esp_html_append,
                                                                  esp_charset_detect };
