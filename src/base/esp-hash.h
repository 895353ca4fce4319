/* The one 64-bit hash for tables and columns. It is the same on every machine and in every run. */

#pragma once

#define XXH_INLINE_ALL
#include <glib.h>
#include <xxhash.h>

static inline guint64
esp_hash (const void *bytes, gsize length)
{
  return XXH3_64bits (bytes, length);
}
