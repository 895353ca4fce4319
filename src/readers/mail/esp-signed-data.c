#include "readers/mail/esp-signed-data.h"

#define TAG_OCTETS 0x04
#define TAG_OBJECT_ID 0x06
#define TAG_INTEGER 0x02
#define TAG_CHUNKED_OCTETS 0x24
#define TAG_SEQUENCE 0x30
#define TAG_SET 0x31
#define TAG_CONTENT 0xa0

#define SIGNED_DATA_ID "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02"

/* Takes the tag and the length of a BER value off @rest, and sets @value to what it holds. A value
 * of indefinite length holds all the rest. */
static gboolean
enter (EspSlice *rest, guchar tag, EspSlice *value)
{
  const guchar *bytes = (const guchar *) rest->start;
  gsize available = esp_slice_length (*rest);
  gsize n_digits, length;

  if (available < 2 || bytes[0] != tag)
    return FALSE;

  n_digits = bytes[1] > 0x80 ? bytes[1] - 0x80 : 0;
  if (n_digits > 4 || 2 + n_digits > available)
    return FALSE;

  available -= 2 + n_digits;
  length = bytes[1] < 0x80 ? bytes[1] : 0;
  for (gsize i = 0; i < n_digits; i++)
    length = length << 8 | bytes[2 + i];
  rest->start += 2 + n_digits;
  *value = (EspSlice){ rest->start,
                       bytes[1] == 0x80 ? rest->end : rest->start + MIN (length, available) };

  return TRUE;
}

static gboolean
take (EspSlice *rest, guchar tag, EspSlice *value)
{
  if (!enter (rest, tag, value))
    return FALSE;

  rest->start = value->end;

  return TRUE;
}

char *
esp_signed_data_unwrap (EspSlice content, gsize *length)
{
  EspSlice value;
  GString *entity;

  if (!(enter (&content, TAG_SEQUENCE, &value) && take (&content, TAG_OBJECT_ID, &value)
        && esp_slice_has_prefix (value, SIGNED_DATA_ID) && enter (&content, TAG_CONTENT, &value)
        && enter (&content, TAG_SEQUENCE, &value) && take (&content, TAG_INTEGER, &value)
        && take (&content, TAG_SET, &value) && enter (&content, TAG_SEQUENCE, &value)
        && take (&content, TAG_OBJECT_ID, &value) && enter (&content, TAG_CONTENT, &value)))
    return NULL;

  entity = g_string_new (NULL);
  enter (&content, TAG_CHUNKED_OCTETS, &value);
  while (take (&content, TAG_OCTETS, &value))
    g_string_append_len (entity, value.start, (gssize) esp_slice_length (value));
  *length = entity->len;

  return g_string_free (entity, FALSE);
}
