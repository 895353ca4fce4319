/* The objects of many terms of one segment. Private to src/store.
 *
 * Most terms have few objects, and putting those one by one into a Roaring set moves memory for
 * each. So they are gathered in plain bits, and enter the set once, in order. */

#pragma once

#include "store/esp-segment.h"

typedef struct
{
  EspIdSet *objects;

  /*< private >*/
  const EspSegment *segment;
  guint n_terms;
  GArray *ids;
  guint64 *bits;
  guint32 first, n_words;
} EspUnion;

/* The terms' live objects are in @objects once the union is finished. */
void esp_union_init (EspUnion *self, const EspSegment *segment, EspIdSet *objects);
void esp_union_add (EspUnion *self, EspCursor *cursor);
void esp_union_finish (EspUnion *self);
