/* The marks as they are held in memory and changed there. Private to src/store. */

#pragma once

#include "store/esp-marks.h"

typedef struct
{
  EspMark mark;
  char *key;         /* The folded keyword. */
  EspIdSet *objects; /* NULL until read: ask esp_mark_get_objects(). */
  EspIdSet *before;  /* What is stored, once objects has been changed; else NULL. */
} EspMarkRow;

/* Every EspMarkRow, empty ones too, in the order of their keys. */
const GPtrArray *esp_mark_rows_get (EspStore *store);

/* The index of the first row whose key is @key, or is nested in it, or comes after those. */
guint esp_mark_rows_find (const GPtrArray *rows, const char *key);

/* The row of exactly this mark; an empty one is inserted if need be. */
EspMarkRow *esp_mark_rows_obtain (EspStore *store, const EspMark *mark);

gboolean esp_mark_row_is_empty (const EspMarkRow *row);
