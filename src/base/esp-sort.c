#include "base/esp-sort.h"

#include <string.h>

/* Wider digits need fewer passes, and more counters than the cache holds. */
#define DIGIT_BITS 11
#define N_DIGITS (1 << DIGIT_BITS)

typedef struct
{
  guint64 *keys;
  guint32 *values;
} Items;

/* Returns FALSE, and moves nothing, if the digit is the same in every key. */
static gboolean
sort_by_digit (Items from, Items to, gsize count, guint shift)
{
  guint32 starts[N_DIGITS] = { 0 };
  guint32 total = 0;

  for (gsize i = 0; i < count; i++)
    starts[(from.keys[i] >> shift) % N_DIGITS]++;

  for (guint i = 0; i < N_DIGITS; i++)
    {
      guint32 own = starts[i];

      if (own == count)
        return FALSE;
      starts[i] = total;
      total += own;
    }

  for (gsize i = 0; i < count; i++)
    {
      guint32 place = starts[(from.keys[i] >> shift) % N_DIGITS]++;

      to.keys[place] = from.keys[i];
      to.values[place] = from.values[i];
    }

  return TRUE;
}

void
esp_sort_by_key (guint64 *keys, guint32 *values, gsize count)
{
  g_autofree guint64 *spare_keys = g_new (guint64, count);
  g_autofree guint32 *spare_values = g_new (guint32, count);
  Items sides[] = { { keys, values }, { spare_keys, spare_values } };
  guint side = 0;

  for (guint shift = 0; shift < 64 && count > 1; shift += DIGIT_BITS)
    if (sort_by_digit (sides[side], sides[1 - side], count, shift))
      side = 1 - side;

  if (side == 1)
    {
      memcpy (keys, spare_keys, count * sizeof *keys);
      memcpy (values, spare_values, count * sizeof *values);
    }
}
