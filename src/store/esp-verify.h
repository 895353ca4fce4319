/* Checking the file, and what is derived against what is kept. */

#pragma once

#include "store/esp-store.h"

/* Appends a message to @problems for each kind of fault. Damage that stops reading fails the work.
 */
void esp_store_verify (EspStore *store, GPtrArray *problems);
