/* Transfer encodings: base64, quoted-printable and uuencode. */

#pragma once

#include <gmime/gmime.h>

#include "readers/esp-lines.h"

/* Bytes that decoding may need beyond the length of what is encoded. */
#define ESP_TRANSFER_SLACK 4

/* @encoding is one of those three. Returns how many bytes it put in @decoded. */
gsize esp_transfer_decode (GMimeContentEncoding encoding, EspSlice encoded, char *decoded);
