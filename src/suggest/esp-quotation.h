/* Which of its neighbours an object quotes. A reply or a forward often repeats another message far
 * down, past what a profile reads, and under another subject. */

#pragma once

#include "suggest/esp-pool.h"

/* For each member of @pool, the share of its opening word pairs that the text of @id has anywhere.
 * Free the result. */
float *esp_quotation_measure (EspStore *store, guint32 id, const EspPool *pool);
