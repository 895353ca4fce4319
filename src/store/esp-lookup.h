/* Many terms looked up at once: all are counted, and the objects of some are then read without a
 * second search. */

#pragma once

#include "store/esp-store.h"

typedef struct _EspLookup EspLookup;

/* A term's number is its place in @terms. Good until the snapshot ends. */
EspLookup *esp_lookup_new (EspStore *store, const char *const *terms, guint n_terms);
void esp_lookup_free (EspLookup *self);

/* The second appends the objects to @ids, an array of guint32, in no promised order. */
guint esp_lookup_count (const EspLookup *self, guint term);
void esp_lookup_collect (const EspLookup *self, guint term, GArray *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLookup, esp_lookup_free)
