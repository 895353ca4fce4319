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

/* The object with this identity, now or earlier; 0 if none. */
guint32 esp_objects_find (EspStore *store, const guint8 identity[ESP_IDENTITY_SIZE]);

/* The messages with this id, given without brackets. Free the result. */
EspIdSet *esp_objects_find_message (EspStore *store, const char *message_id);

/* Every object in the thread of any of @objects. Free the result. */
EspIdSet *esp_objects_get_threads (EspStore *store, const EspIdSet *objects);

/* The objects in the folders whose name @accept takes. Free the result. */
EspIdSet *esp_objects_find_in_folders (EspStore *store,
                                       gboolean (*accept) (const char *name, gconstpointer data),
                                       gconstpointer data);

typedef void (*EspIdentityFunc) (const guint8 identity[ESP_IDENTITY_SIZE], guint32 id,
                                 gpointer data);

/* The identity of each of @objects, in the order of their ids. */
void esp_objects_foreach_identity (EspStore *store, const EspIdSet *objects, EspIdentityFunc func,
                                   gpointer data);

/* The object whole, if a copy of it is kept; else NULL. */
GBytes *esp_objects_load_copy (EspStore *store, guint32 id);

/* The objects that have one. Free the result. */
EspIdSet *esp_objects_find_copied (EspStore *store);

/* An identity as 32 hexadecimal digits, to be freed, and back. */
char *esp_identity_to_string (const guint8 identity[ESP_IDENTITY_SIZE]);
gboolean esp_identity_parse (const char *text, guint8 identity[ESP_IDENTITY_SIZE]);

/* What the columns hold for an identity, and for a message id, which may be NULL. */
gint64 esp_identity_get_key (const guint8 identity[ESP_IDENTITY_SIZE]);
gint64 esp_message_id_get_key (const char *message_id);
