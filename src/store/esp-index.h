/* Reading the index: which objects have a term or a phrase.
 *
 * A look-up costs a few microseconds in each segment, and there are about 4 segments at 100,000
 * objects and 20 at a million. No list of terms is kept per object: esp_terms_new() on the kept
 * record gives it again in some tens of microseconds. */

#pragma once

#include "store/esp-store.h"
#include "store/esp-term.h"

/* The objects that have @term. Free the result. */
EspIdSet *esp_index_lookup (EspStore *store, const char *term);

/* How many they are, without reading them. */
guint esp_index_count (EspStore *store, const char *term);

/* The next three need return only objects of @within, unless that is NULL, and are the quicker the
 * fewer segments those lie in. Free the results. */
EspIdSet *esp_index_lookup_within (EspStore *store, const char *term, const EspIdSet *within);

/* The objects that have a term which begins with @prefix, and which @accept takes. */
typedef gboolean (*EspTermFilter) (const char *term, gconstpointer data);
EspIdSet *esp_index_find_terms (EspStore *store, const char *prefix, EspTermFilter accept,
                                gconstpointer data, const EspIdSet *within);

/* The objects in which the folded @words follow one another in @field, which may be ESP_FIELD_ANY.
 * A word that ends in '*' is a prefix. */
EspIdSet *esp_index_find_phrase (EspStore *store, EspField field, const char *const *words,
                                 const EspIdSet *within);

/* @objects and all that share a segment with one, which cost little more to search. Free it. */
EspIdSet *esp_index_widen (EspStore *store, const EspIdSet *objects);

/* Walks, in byte order, the terms that begin with a prefix, such as a field's values with
 * esp_term_new_value (field, ""). */
typedef struct _EspIndexScan EspIndexScan;

EspIndexScan *esp_index_scan_new (EspStore *store, const char *prefix);
void esp_index_scan_free (EspIndexScan *self);

/* The next term, good until the next call; NULL at the end. */
const char *esp_index_scan_next (EspIndexScan *self);

/* For the current term. The second appends its objects to @ids, an array of guint32, in no promised
 * order, and returns how many: cheaper than a set when they are only to be walked. */
guint esp_index_scan_count (EspIndexScan *self);
guint esp_index_scan_collect (EspIndexScan *self, GArray *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspIndexScan, esp_index_scan_free)
