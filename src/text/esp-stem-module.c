#include "text/esp-stem-module.h"

ESP_MODULE_EXPORT const EspStemModule esp_stem_module = { sb_stemmer_new, sb_stemmer_delete,
                                                          sb_stemmer_stem };
