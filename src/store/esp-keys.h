/* Finding objects by the keys in their columns: the hashes of identities and of message ids.
 * Private to src/store.
 *
 * It is one hash table of four bytes a slot, kept in pages that are read as they are needed. So one
 * new message reads a few pages, and a long add holds 10 to 20 bytes an object. A slot is only a
 * hint, which the columns confirm. The stored table may lag behind them, or be absent; the objects
 * that it lacks are entered when it is first used. */

#pragma once

#include "store/esp-column.h"

/* Of the objects with one key only this many are entered, or they would make one long run of slots.
 */
#define ESP_KEYS_ALIKE_MAX 16

/* Fills @ids with objects that have @key in the column of identities or of messages, and returns
 * how many. Unless they are fewer than ESP_KEYS_ALIKE_MAX there may be more. */
guint esp_keys_find (EspStore *store, EspColumnName name, gint64 key,
                     guint32 ids[ESP_KEYS_ALIKE_MAX]);

/* One of the messages that are or answer the message @key, which all lie in one thread; or 0. */
guint32 esp_keys_find_relative (EspStore *store, gint64 key);

/* Whether each of the object's keys leads where it should. */
gboolean esp_keys_hold (EspStore *store, guint32 id);

/* The first comes before an object's columns are set, and the second after. */
void esp_keys_withdraw (EspStore *store, guint32 id);
void esp_keys_enter (EspStore *store, guint32 id);

/* Inside an edit. With @more_to_come it may put the writing off. */
void esp_keys_save (EspStore *store, gboolean more_to_come);

/* Makes and saves the table anew, so that nothing is left of keys that the columns have lost. */
void esp_keys_renew (EspStore *store);
