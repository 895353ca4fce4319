/* An object's identity: SHA-256, cut to ESP_IDENTITY_SIZE bytes. For modules: it needs nettle. */

#pragma once

#include <nettle/sha2.h>

#include "readers/esp-record.h"

typedef struct sha256_ctx EspIdentity;

static inline void
esp_identity_init (EspIdentity *self)
{
  sha256_init (self);
}

static inline void
esp_identity_add (EspIdentity *self, const void *bytes, gsize length)
{
  if (length > 0)
    sha256_update (self, length, bytes);
}

static inline void
esp_identity_finish (EspIdentity *self, guint8 identity[ESP_IDENTITY_SIZE])
{
  sha256_digest (self, ESP_IDENTITY_SIZE, identity);
}
