#include "store/esp-packing.h"

#include "store/esp-bytes.h"

#include <zstd.h>

/* The next level saves a twentieth of the space for half as much time again. */
#define COMPRESSION_LEVEL 1

static void
free_compressor (gpointer context)
{
  ZSTD_freeCCtx (context);
}

static void
free_expander (gpointer context)
{
  ZSTD_freeDCtx (context);
}

static GPrivate compressor = G_PRIVATE_INIT (free_compressor);
static GPrivate expander = G_PRIVATE_INIT (free_expander);

GBytes *
esp_compress (const void *bytes, gsize length)
{
  ZSTD_CCtx *context = g_private_get (&compressor);
  gsize size = ZSTD_compressBound (length);
  char *packed = g_malloc (size);

  if (context == NULL)
    {
      context = ZSTD_createCCtx ();
      ZSTD_CCtx_setParameter (context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
      ZSTD_CCtx_setParameter (context, ZSTD_c_checksumFlag, 1);
      g_private_set (&compressor, context);
    }

  size = ZSTD_compress2 (context, packed, size, bytes, length);
  if (ZSTD_isError (size)) /* Only for want of memory, which GLib does not survive either. */
    g_error ("%s", ZSTD_getErrorName (size));

  return g_bytes_new_take (g_realloc (packed, size), size);
}

GBytes *
esp_expand (const void *bytes, gsize length)
{
  guint64 size = ZSTD_getFrameContentSize (bytes, length);
  g_autofree char *plain = size <= G_MAXINT32 ? g_try_malloc (size + 1) : NULL;

  if (g_private_get (&expander) == NULL)
    g_private_set (&expander, ZSTD_createDCtx ());

  if (plain == NULL
      || ZSTD_decompressDCtx (g_private_get (&expander), plain, size, bytes, length) != size)
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&plain), size);
}

static void
put_string (GString *out, const char *text)
{
  gsize length = text != NULL ? strlen (text) : 0;

  esp_bytes_put_varint (out, text != NULL ? length + 1 : 0);
  esp_bytes_put (out, text, length);
}

static char *
get_string (EspBytes *in)
{
  guint64 size = esp_bytes_get_varint (in);
  EspBytes text = esp_bytes_get (in, size > 0 ? size - 1 : 0);

  return size > 0 ? g_strndup ((const char *) text.next, esp_bytes_left (&text)) : NULL;
}

static void
put_strings (GString *out, const GPtrArray *texts)
{
  esp_bytes_put_varint (out, texts->len);
  for (guint i = 0; i < texts->len; i++)
    put_string (out, texts->pdata[i]);
}

static void
get_strings (EspBytes *in, GPtrArray *texts)
{
  for (guint64 left = esp_bytes_get_varint (in); left > 0 && !in->overrun; left--)
    g_ptr_array_add (texts, get_string (in));
}

static void
put_people (GString *out, const GPtrArray *people)
{
  esp_bytes_put_varint (out, people->len);
  for (guint i = 0; i < people->len; i++)
    {
      const EspPerson *person = people->pdata[i];

      put_string (out, person->name);
      put_string (out, person->address);
    }
}

static void
get_people (EspBytes *in, GPtrArray *people)
{
  for (guint64 left = esp_bytes_get_varint (in); left > 0 && !in->overrun; left--)
    {
      g_autofree char *name = get_string (in);
      g_autofree char *address = get_string (in);

      esp_record_add_person (people, name, address);
    }
}

GBytes *
esp_pack_head (const EspRecord *record)
{
  GString *out = g_string_sized_new (256);

  esp_bytes_put (out, record->identity, ESP_IDENTITY_SIZE);
  esp_bytes_put_varint (out, record->date);
  esp_bytes_put_varint (out, record->size);
  put_string (out, record->kind);
  put_string (out, record->title);
  put_string (out, record->message_id);
  put_string (out, record->lack);
  put_people (out, record->from);
  put_strings (out, record->filenames);

  return g_string_free_to_bytes (out);
}

gboolean
esp_unpack_head (EspRecord *record, const void *bytes, gsize length)
{
  EspBytes in = esp_bytes_over (bytes, length);
  EspBytes identity = esp_bytes_get (&in, ESP_IDENTITY_SIZE);

  memcpy (record->identity, identity.next, esp_bytes_left (&identity));
  record->date = (gint64) esp_bytes_get_varint (&in);
  record->size = esp_bytes_get_varint (&in);
  record->kind = get_string (&in);
  record->title = get_string (&in);
  record->message_id = get_string (&in);
  record->lack = get_string (&in);
  get_people (&in, record->from);
  get_strings (&in, record->filenames);

  return !in.overrun;
}

GBytes *
esp_pack_body (const EspRecord *record)
{
  g_autoptr (GString) out = g_string_sized_new (4096);

  put_people (out, record->to);
  put_people (out, record->cc);
  put_string (out, record->list);
  put_strings (out, record->references);
  put_string (out, record->url);
  esp_bytes_put_varint (out, record->attached);
  put_string (out, record->text);

  return esp_compress (out->str, out->len);
}

gboolean
esp_unpack_body (EspRecord *record, const void *bytes, gsize length)
{
  g_autoptr (GBytes) plain = esp_expand (bytes, length);
  EspBytes in;

  if (plain == NULL)
    return FALSE;

  in = esp_bytes_over (g_bytes_get_data (plain, NULL), g_bytes_get_size (plain));
  get_people (&in, record->to);
  get_people (&in, record->cc);
  record->list = get_string (&in);
  get_strings (&in, record->references);
  record->url = get_string (&in);
  record->attached = esp_bytes_get_varint (&in);
  record->text = get_string (&in);

  return !in.overrun;
}
