/* The indexes and settings that other programs keep among a person's mail and documents. */

#pragma once

#include "readers/esp-lines.h"

/* Whether the file at @path, which begins with @head, is one of those. Any thread. */
gboolean esp_is_side_file (const char *path, EspSlice head);
