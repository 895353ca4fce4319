/* Flat sets of small numbers: the rows, columns and intents of a context. */

#pragma once

#include <glib.h>
#include <string.h>

#define ESP_BITS_PER_WORD 64

/* Never 0, so that no set is a null pointer. */
static inline gsize
esp_bits_words (gsize n_bits)
{
  return n_bits / ESP_BITS_PER_WORD + 1;
}

static inline guint64
esp_bits_mask (gsize bit)
{
  return G_GUINT64_CONSTANT (1) << (bit % ESP_BITS_PER_WORD);
}

static inline gboolean
esp_bits_has (const guint64 *bits, gsize bit)
{
  return (bits[bit / ESP_BITS_PER_WORD] & esp_bits_mask (bit)) != 0;
}

static inline void
esp_bits_add (guint64 *bits, gsize bit)
{
  bits[bit / ESP_BITS_PER_WORD] |= esp_bits_mask (bit);
}

static inline void
esp_bits_remove (guint64 *bits, gsize bit)
{
  bits[bit / ESP_BITS_PER_WORD] &= ~esp_bits_mask (bit);
}

/* The least member of the word at @index, which has one. */
static inline guint
esp_bits_first (guint64 word, gsize index)
{
  return index * ESP_BITS_PER_WORD + __builtin_ctzll (word);
}

static inline guint
esp_bits_count (const guint64 *bits, gsize n_words)
{
  guint count = 0;

  for (gsize i = 0; i < n_words; i++)
    count += __builtin_popcountll (bits[i]);

  return count;
}

static inline gboolean
esp_bits_within (const guint64 *part, const guint64 *whole, gsize n_words)
{
  for (gsize i = 0; i < n_words; i++)
    if ((part[i] & ~whole[i]) != 0)
      return FALSE;

  return TRUE;
}

static inline gboolean
esp_bits_equal (const guint64 *one, const guint64 *other, gsize n_words)
{
  return memcmp (one, other, n_words * sizeof (guint64)) == 0;
}

static inline guint64 *
esp_bits_copy (const guint64 *bits, gsize n_words)
{
  return g_memdup2 (bits, n_words * sizeof (guint64));
}
