/* Writing the index. Private to src/store. */

#pragma once

#include "store/esp-index.h"
#include "store/esp-segment.h"

/* A scan of some segments alone, and the cursors, oldest first, that stand on its current term. */
EspIndexScan *esp_index_scan_new_over (EspStore *store, const EspSegment *segments,
                                       guint n_segments, const char *prefix);
const GPtrArray *esp_index_scan_get_cursors (EspIndexScan *self);

/* Gathers the terms of objects, given in rising order of id, into one new segment. */
typedef struct _EspIndexer EspIndexer;

EspIndexer *esp_indexer_new (void);
void esp_indexer_free (EspIndexer *self);
void esp_indexer_add (EspIndexer *self, guint32 id, const EspTerms *terms);

/* Whether it has taken all the memory that it should. */
gboolean esp_indexer_is_full (const EspIndexer *self);

/* Writes the segment, unless it is empty, and starts again. */
void esp_indexer_flush (EspIndexer *self, EspStore *store);

/* Merges the newest segments if at least @least of them are of like size. */
void esp_index_merge (EspStore *store, guint least);

/* Rewrites the segments that hold dead objects, so that nothing of those is left. */
void esp_index_purge (EspStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspIndexer, esp_indexer_free)
