/* Reading what is kept of each object. */

#pragma once

#include "readers/esp-record.h"
#include "store/esp-store.h"

const EspIdSet *esp_objects_get_all (EspStore *store);

/* Those whose every location is gone. */
const EspIdSet *esp_objects_get_missing (EspStore *store);

/* The kept record, without labels; NULL if there is no such object. Free the result. */
EspRecord *esp_objects_load (EspStore *store, guint32 id);

/* The same with only identity, kind, title, from, message_id, date, size, filenames and lack filled
 * in. It unpacks no text. */
EspRecord *esp_objects_load_head (EspStore *store, guint32 id);

/* The object with this identity, now or earlier; 0 if none. Many calls in one snapshot are cheap.
 */
guint32 esp_objects_find (EspStore *store, const guint8 identity[ESP_IDENTITY_SIZE]);

/* The messages with this id, given without brackets. Many calls are cheap. Free the result. */
EspIdSet *esp_objects_find_message (EspStore *store, const char *message_id);

/* Every object in the thread of any of @objects. Free the result. */
EspIdSet *esp_objects_get_threads (EspStore *store, const EspIdSet *objects);
