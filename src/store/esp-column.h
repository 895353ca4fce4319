/* Columns: one number for each object, read in chunks as they are needed and then kept in memory.
 * They serve sorting, ranges, threads and ranking without a row read per object. */

#pragma once

#include "store/esp-store.h"

typedef enum
{
  ESP_COLUMN_DATE, /* Seconds since 1970, or ESP_NO_DATE. */
  ESP_COLUMN_SIZE,
  ESP_COLUMN_THREAD,   /* The least id in the object's thread. */
  ESP_COLUMN_LENGTHS,  /* Read with esp_lengths_get(). */
  ESP_COLUMN_IDENTITY, /* A hash of the identity. */
  ESP_COLUMN_MESSAGE,  /* Hashes of message ids, or 0: its own, its thread root's, its parent's. */
  ESP_COLUMN_ROOT,
  ESP_COLUMN_PARENT,
  ESP_N_COLUMNS
} EspColumnName;

typedef enum
{
  ESP_LENGTH_FROM,
  ESP_LENGTH_TO,
  ESP_LENGTH_SUBJECT,
  ESP_LENGTH_BODY,
} EspLength;

/* How many distinct terms the object has in a field, up to 65,535. */
static inline guint
esp_lengths_get (gint64 lengths, EspLength which)
{
  return ((guint64) lengths >> (16 * which)) & 0xFFFF;
}

typedef struct _EspColumn EspColumn;

/* The column belongs to the store and lasts until the snapshot ends. */
EspColumn *esp_store_get_column (EspStore *store, EspColumnName name);
gint64 esp_column_get (EspColumn *self, guint32 id);

/* The same for many ids, several times quicker where they ascend. */
void esp_column_gather (EspColumn *self, const guint32 *ids, guint n_ids, gint64 *values);

/* The objects with a value from @low to @high, both included. Free the result. */
EspIdSet *esp_column_select (EspColumn *self, gint64 low, gint64 high);

/* The ids of @objects as guint32, greatest value first and then greatest id; only the first @limit
 * unless that is 0. Unref the result. */
GArray *esp_column_rank (EspColumn *self, const EspIdSet *objects, guint limit);

/* Without reading any values: more than @count ids, among them that of the greatest value and
 * likely those of the next. Free the result. */
EspIdSet *esp_column_guess_top (EspColumn *self, guint count);

/* Likewise: a number that the value of none of @objects exceeds. */
gint64 esp_column_get_bound (EspColumn *self, const EspIdSet *objects);
