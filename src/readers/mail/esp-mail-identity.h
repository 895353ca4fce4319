/* A message's identity: its raw Message-ID, From, Date and Subject and its transfer-decoded parts,
 * without what mail programs change as they store it: folding, line ends, empty lines at the end
 * and ">From ". Keywords hang on it, so no converted text goes in, and any change needs a new
 * version. */

#pragma once

#include "readers/esp-record.h"
#include "readers/mail/esp-part.h"

void esp_mail_identify (const EspPart *message, guint8 identity[ESP_IDENTITY_SIZE]);
