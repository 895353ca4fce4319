/* Which objects of a sample are most alike, by their words and their correspondents. */

#pragma once

#include "words/esp-word-sample.h"

/* For each row, a GArray of guint32: the few rows most like it, and those that it is among the most
 * alike for. A row that is both is there twice. Unref the result. */
GPtrArray *esp_neighbours_find (const EspWordSample *sample);
