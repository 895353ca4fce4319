/* A record as it is kept: a head that lists need, and a compressed body. */

#pragma once

#include "readers/esp-record.h"

GBytes *esp_pack_head (const EspRecord *record);
GBytes *esp_pack_body (const EspRecord *record);

/* Each fills in its part of @record, or returns FALSE if the bytes are damaged. */
gboolean esp_unpack_head (EspRecord *record, const void *bytes, gsize length);
gboolean esp_unpack_body (EspRecord *record, const void *bytes, gsize length);

/* With a checksum. Expanding returns NULL for damaged bytes. */
GBytes *esp_compress (const void *bytes, gsize length);
GBytes *esp_expand (const void *bytes, gsize length);
