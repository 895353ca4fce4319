/* A text/plain part as its sender meant it to be read. */

#pragma once

#include "readers/mail/esp-part.h"

/* Appends UTF-8 with LF line ends, flowed lines joined (RFC 3676) and OpenPGP's armour taken off.
 * Returns whether it left out an encrypted block. */
gboolean esp_plain_text_append (GString *text, const EspPart *part);
