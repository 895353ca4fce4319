/* S/MIME's opaque signing, which wraps a readable message in PKCS #7 (RFC 5652, section 5). */

#pragma once

#include "readers/esp-lines.h"

/* The MIME entity inside, or NULL if @content is anything else, such as encrypted. The signature is
 * not checked. Free the result. */
char *esp_signed_data_unwrap (EspSlice content, gsize *length);
