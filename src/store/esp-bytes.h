/* Writing and reading the store's packed forms: varints (LEB128) and counted strings. */

#pragma once

#include <glib.h>
#include <string.h>

#define ESP_VARINT_MAX 10

static inline guint8 *
esp_varint_write (guint8 *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    *out++ = (guint8) (value | 0x80);
  *out++ = (guint8) value;

  return out;
}

static inline guint
esp_varint_size (guint64 value)
{
  return (63 - __builtin_clzll (value | 1)) / 7 + 1;
}

/* Room for @length more bytes, without GString's checks when there is some already. */
static inline guint8 *
esp_bytes_reserve (GString *out, gsize length)
{
  gsize used = out->len;

  if (used + length >= out->allocated_len)
    g_string_set_size (out, used + length)->len = used;

  return (guint8 *) out->str + used;
}

static inline void
esp_bytes_put (GString *out, const void *bytes, gsize length)
{
  if (length > 0)
    memcpy (esp_bytes_reserve (out, length), bytes, length);
  out->len += length;
}

static inline void
esp_bytes_put_varint (GString *out, guint64 value)
{
  guint8 *start = esp_bytes_reserve (out, ESP_VARINT_MAX);

  out->len += esp_varint_write (start, value) - start;
}

/* Never reads past the end, whatever the bytes: it gives zeros instead, and sets overrun. */
typedef struct
{
  const guint8 *next, *end;
  gboolean overrun;
} EspBytes;

static inline EspBytes
esp_bytes_over (const void *bytes, gsize length)
{
  const guint8 *start = bytes != NULL ? bytes : (const guint8 *) "";

  return (EspBytes){ start, start + length, FALSE };
}

static inline guint64
esp_bytes_get_varint (EspBytes *self)
{
  guint64 value = 0;

  for (guint shift = 0; self->next < self->end && shift < 64; shift += 7)
    {
      guint8 byte = *self->next++;

      value |= (guint64) (byte & 0x7F) << shift;
      if (byte < 0x80)
        return value;
    }
  self->overrun = TRUE;

  return 0;
}

/* The next @length bytes, as a reader of their own. */
static inline EspBytes
esp_bytes_get (EspBytes *self, guint64 length)
{
  const guint8 *start = self->next;

  if (length > (guint64) (self->end - start))
    self->overrun = TRUE;
  else
    self->next += length;

  return (EspBytes){ start, self->next, self->overrun };
}

static inline gsize
esp_bytes_left (const EspBytes *self)
{
  return self->end - self->next;
}
