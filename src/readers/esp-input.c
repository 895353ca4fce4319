#include "config.h"

#include "readers/esp-input.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "readers/esp-disk-file.h"
#include "readers/esp-document-file.h"
#include "readers/esp-packed.h"
#include "readers/esp-piece.h"
#include "readers/esp-sniff.h"

/* Seconds after which a lock file is taken to be left over from a crash. */
#define LOCK_LIFETIME 300

struct _EspInput
{
  EspPieceFile *origin;
  EspFormat format;
  EspDiskFile file;
  guint64 position; /* How many objects are behind us, where offsets do not count bytes. */

  char *head; /* The file's first bytes. */
  gsize head_length;

  EspMbox *mbox;
  EspPacked *packed;
  GPtrArray *links;
};

void
esp_input_free (EspInput *self)
{
  g_clear_pointer (&self->mbox, esp_mbox_free);
  g_clear_pointer (&self->packed, esp_packed_free);
  g_clear_pointer (&self->links, g_ptr_array_unref);
  esp_disk_file_close (&self->file);
  esp_piece_file_unref (self->origin);
  g_free (self->head);
  g_free (self);
}

EspFormat
esp_input_get_format (const EspInput *self)
{
  return self->format;
}

static EspSlice
get_head (const EspInput *self)
{
  return (EspSlice){ self->head, self->head + self->head_length };
}

/* Reads on until the head has @length bytes, or all that the file had when it was opened. */
static gboolean
extend_head (EspInput *self, gsize length, GError **error)
{
  gssize count;

  length = MIN (length, (guint64) self->file.status.st_size);
  self->head = g_realloc (self->head, length + 1);
  count = esp_disk_file_read (&self->file, self->head + self->head_length,
                              length - self->head_length, error);
  self->head_length += MAX (count, 0);

  return count >= 0;
}

static gboolean
refuse (GError **error, const char *cause)
{
  g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE, cause);

  return FALSE;
}

static gboolean
open_mbox (EspInput *self, guint64 offset)
{
  EspSlice head = offset == 0 ? get_head (self) : (EspSlice){ NULL, NULL };

  if (offset > 0)
    lseek (self->file.descriptor, (off_t) MIN (offset, G_MAXINT64), SEEK_SET);
  self->format = ESP_FORMAT_MBOX;
  self->mbox = esp_mbox_new (esp_disk_file_read, &self->file, offset, head);

  return TRUE;
}

/* A link that has become a piece leaves NULL in its place. */
static void
link_free (gpointer link)
{
  if (link != NULL)
    esp_record_free (link);
}

static gboolean
open_document (EspInput *self, GError **error)
{
  const EspDocumentsModule *documents = esp_documents_module_get (error);

  if (documents == NULL)
    return FALSE;

  self->format = ESP_FORMAT_DOCUMENT;
  if (!documents->holds_links (self->head, self->head_length))
    return TRUE;

  self->format = ESP_FORMAT_LINKS;
  if ((self->links = esp_document_file_read_links (self->origin->path, error)) == NULL)
    return FALSE;

  g_ptr_array_set_free_func (self->links, link_free);

  return TRUE;
}

static gboolean
open_packed (EspInput *self, guint64 offset, GError **error)
{
  GError *failure = NULL;

  self->format = ESP_FORMAT_PACKED;
  self->packed = esp_packed_open (self->file.descriptor, offset, &failure);
  if (failure != NULL)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }

  return self->packed != NULL || open_document (self, error);
}

static gboolean
open_content (EspInput *self, EspContent content, guint64 offset, GError **error)
{
  switch (content)
    {
    case ESP_CONTENT_NOTHING:
      return TRUE;
    case ESP_CONTENT_MESSAGE:
      self->format = ESP_FORMAT_MESSAGE;
      return TRUE;
    case ESP_CONTENT_MBOX:
      return open_mbox (self, offset);
    case ESP_CONTENT_PACKED:
      return open_packed (self, offset, error);
    case ESP_CONTENT_UTF16_MAIL:
      return refuse (error,
                     _ ("This mail was saved as UTF-16. Save it as UTF-8 and add it again."));
    case ESP_CONTENT_OUTLOOK:
      return refuse (error, _ ("Outlook’s PST and MSG files are not read. Convert this one with "
                               "readpst or msgconvert, and add the result."));
    case ESP_CONTENT_OTHER:
    default:
      return open_document (self, error);
    }
}

/* Whatever lies in a Maildir is one message, though Dovecot may have compressed it. */
static EspContent
sniff (const EspInput *self, EspInputFlags flags)
{
  EspContent content = esp_sniff (self->origin->path, get_head (self));

  if ((flags & ESP_INPUT_IN_MAILDIR)
      && (content == ESP_CONTENT_MBOX || content == ESP_CONTENT_OTHER))
    return ESP_CONTENT_MESSAGE;

  return content;
}

EspInput *
esp_input_open (const char *path, guint64 offset, EspInputFlags flags, GError **error)
{
  g_autoptr (EspInput) self = g_new0 (EspInput, 1);

  self->origin = esp_piece_file_new (path, (flags & ESP_INPUT_LABELS) != 0);
  self->position = offset;
  if (!esp_disk_file_open (&self->file, path, error) || !extend_head (self, ESP_SNIFF_SIZE, error)
      || !open_content (self, sniff (self, flags), offset, error))
    return esp_piece_file_blame (self->origin, error);

  return g_steal_pointer (&self);
}

gboolean
esp_input_is_packed (const char *path, guint64 size)
{
  g_auto (EspDiskFile) file = ESP_DISK_FILE_INIT;
  char head[512];
  gssize length;

  return esp_disk_file_open (&file, path, NULL) && (guint64) file.status.st_size > size
         && (length = esp_disk_file_read (&file, head, sizeof head, NULL)) > 0
         && esp_sniff (path, (EspSlice){ head, head + length }) == ESP_CONTENT_PACKED;
}

/* Whether a program that delivers mail holds either kind of lock on the mbox. */
static gboolean
is_being_written (const EspInput *self)
{
  g_autofree char *lock_path = g_strconcat (self->origin->path, ".lock", NULL);
  struct flock lock = { .l_type = F_RDLCK };
  struct stat status;

  return (fcntl (self->file.descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
         || (stat (lock_path, &status) == 0 && time (NULL) - status.st_mtime < LOCK_LIFETIME);
}

static EspPiece *
next_of_many (EspInput *self, GError **error)
{
  EspMboxMessage message;
  gboolean from_mbox = TRUE;

  if (self->mbox != NULL ? !esp_mbox_next (self->mbox, &message, error)
                         : !esp_packed_next (self->packed, &message, &from_mbox, error))
    return NULL;

  /* The file will have changed when the message is whole, and is then read again. */
  if (message.cut_short && self->mbox != NULL && is_being_written (self))
    {
      g_free (message.bytes);
      return NULL;
    }

  return esp_piece_new_message (
      self->origin, (EspPiece){ message.offset, message.length }, message.bytes,
      (EspSlice){ message.bytes, message.bytes != NULL ? message.bytes + message.size : NULL },
      from_mbox);
}

static EspPiece *
next_message (EspInput *self, GError **error)
{
  EspPiece place = { 0, self->file.status.st_size };
  EspSlice message;

  if (place.length > ESP_MESSAGE_MAX)
    return esp_piece_new_message (self->origin, place, NULL, (EspSlice){ NULL, NULL }, FALSE);
  if (place.length > self->head_length && !extend_head (self, place.length, error))
    return NULL;

  message = esp_sniff_find_message (get_head (self));

  return esp_piece_new_message (self->origin, place, g_steal_pointer (&self->head), message, FALSE);
}

EspPiece *
esp_input_next (EspInput *self, GError **error)
{
  guint64 index = self->position++;
  EspPiece *piece = NULL;

  if (self->format == ESP_FORMAT_MBOX || self->format == ESP_FORMAT_PACKED)
    piece = next_of_many (self, error);
  else if (self->format == ESP_FORMAT_MESSAGE && index == 0)
    piece = next_message (self, error);
  else if (self->format == ESP_FORMAT_DOCUMENT && index == 0)
    piece = esp_piece_new_document (self->origin, (EspPiece){ 0, self->file.status.st_size });
  else if (self->format == ESP_FORMAT_LINKS && index < self->links->len)
    piece = esp_piece_new_link (self->origin, (EspPiece){ index, 1 },
                                g_steal_pointer (&self->links->pdata[index]));

  return piece != NULL ? piece : esp_piece_file_blame (self->origin, error);
}
