#include "readers/esp-packed.h"

#include "readers/esp-mail-module.h"
#include "readers/esp-sniff.h"

/* Bits of an offset that count bytes: a terabyte a member, and eight million members. */
#define MEMBER_SHIFT 40

/* Members without mail after which a container is taken to hold none, unless it is from Takeout:
 * mail deep in a backup, against unpacking every backup whole. */
#define PROBED_MEMBERS 32

struct _EspPacked
{
  const EspUnpackModule *module;
  EspUnpacker *unpacker;
  guint64 n_members; /* Reached so far. */
  EspContent content;
  GByteArray *head; /* What has been read of the last member. */
  EspMbox *mbox;
};

void
esp_packed_free (EspPacked *self)
{
  g_clear_pointer (&self->mbox, esp_mbox_free);
  g_clear_pointer (&self->unpacker, self->module->free);
  g_byte_array_unref (self->head);
  g_free (self);
}

static EspSlice
get_head (const EspPacked *self)
{
  const char *start = (const char *) self->head->data;

  return (EspSlice){ start, start + self->head->len };
}

/* Reads on until the head has @length bytes or the member ends. */
static gboolean
extend_head (EspPacked *self, gsize length, GError **error)
{
  gssize count = 1;

  while (count > 0 && self->head->len < length)
    {
      gsize had = self->head->len;
      gsize wanted = MIN (length - had, ESP_SNIFF_SIZE);

      g_byte_array_set_size (self->head, had + wanted);
      count = self->module->read (self->unpacker, (char *) self->head->data + had, wanted, error);
      g_byte_array_set_size (self->head, had + MAX (count, 0));
    }

  return count >= 0;
}

/* Makes the head that of the member from @offset on. */
static gboolean
read_head_at (EspPacked *self, guint64 offset, GError **error)
{
  do
    {
      g_byte_array_set_size (self->head, 0);
      if (!extend_head (self, MIN (offset, ESP_SNIFF_SIZE), error))
        return FALSE;
      offset -= self->head->len;
    }
  while (self->head->len > 0);

  return extend_head (self, ESP_SNIFF_SIZE, error);
}

/* Goes to the first member that holds mail at @offset or after. */
static gboolean
find_mail (EspPacked *self, guint64 offset, gboolean probing, GError **error)
{
  guint64 member = offset >> MEMBER_SHIFT;
  const char *path;

  g_clear_pointer (&self->mbox, esp_mbox_free);
  while ((path = self->module->next (self->unpacker, error)) != NULL)
    {
      guint64 start = MAX (offset, self->n_members << MEMBER_SHIFT);

      if (self->n_members++ < member)
        continue;
      /* A path that the locale cannot spell is "", and may be Takeout's too. */
      if (probing && self->n_members > PROBED_MEMBERS && *path != '\0'
          && strstr (path, "Takeout/") == NULL)
        break;
      if (!read_head_at (self, start & ((G_GUINT64_CONSTANT (1) << MEMBER_SHIFT) - 1), error))
        break;

      self->content = esp_sniff (path, get_head (self));
      if (self->content == ESP_CONTENT_MBOX)
        self->mbox = esp_mbox_new (self->module->read, self->unpacker, start, get_head (self));
      if (self->content == ESP_CONTENT_MBOX || self->content == ESP_CONTENT_MESSAGE)
        return TRUE;
    }

  return FALSE;
}

EspPacked *
esp_packed_open (int descriptor, guint64 offset, GError **error)
{
  static gpointer cache;
  const EspUnpackModule *module = esp_module_load ("unpack", &cache, error);
  g_autoptr (EspPacked) self = NULL;

  if (module == NULL)
    return NULL;

  self = g_new0 (EspPacked, 1);
  self->module = module;
  self->head = g_byte_array_sized_new (ESP_SNIFF_SIZE);
  self->unpacker = module->open (descriptor, error);
  if (self->unpacker == NULL || !find_mail (self, offset, offset == 0, error))
    return NULL;

  return g_steal_pointer (&self);
}

static gboolean
take_message (EspPacked *self, EspMboxMessage *message, GError **error)
{
  EspSlice bytes;

  self->content = ESP_CONTENT_NOTHING;
  if (!extend_head (self, ESP_MESSAGE_MAX + 1, error))
    return FALSE;

  bytes = esp_sniff_find_message (get_head (self));
  *message = (EspMboxMessage){ .offset = (self->n_members - 1) << MEMBER_SHIFT,
                               .length = self->head->len,
                               .size = esp_slice_length (bytes) };
  if (message->length <= ESP_MESSAGE_MAX)
    message->bytes = g_memdup2 (bytes.start, message->size);

  return TRUE;
}

gboolean
esp_packed_next (EspPacked *self, EspMboxMessage *message, gboolean *from_mbox, GError **error)
{
  do
    {
      GError *failure = NULL;

      *from_mbox = self->mbox != NULL;
      if (self->content == ESP_CONTENT_MESSAGE)
        return take_message (self, message, error);
      if (self->mbox != NULL && esp_mbox_next (self->mbox, message, &failure))
        return TRUE;
      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
    }
  while (find_mail (self, 0, FALSE, error));

  return FALSE;
}
