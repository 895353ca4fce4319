#include "config.h"

#include "readers/esp-piece.h"

#include <glib/gi18n-lib.h>

#include "readers/esp-document-file.h"
#include "readers/esp-folder.h"
#include "readers/esp-headers.h"
#include "readers/esp-labels.h"
#include "readers/esp-mail-module.h"
#include "readers/esp-mbox.h"

/* Thunderbird's marks on a message that is deleted but not yet compacted away. */
#define MOZILLA_EXPUNGED 0x0008
#define MOZILLA_IMAP_DELETED 0x00200000

typedef enum
{
  PIECE_MESSAGE,
  PIECE_DOCUMENT,
  PIECE_LINK,
} PieceType;

typedef struct
{
  EspPiece place;
  PieceType type;
  EspPieceFile *origin;

  char *buffer;
  EspSlice message;
  gboolean from_mbox, escaped;

  EspRecord *link; /* Until it is parsed. */
  char *url;
} Piece;

EspPieceFile *
esp_piece_file_new (const char *path, gboolean with_labels)
{
  EspPieceFile *self = g_atomic_rc_box_new0 (EspPieceFile);

  self->path = g_strdup (path);
  self->side = with_labels ? esp_side_labels_new (path) : NULL;

  return self;
}

static void
piece_file_clear (gpointer data)
{
  EspPieceFile *self = data;

  g_clear_pointer (&self->side, esp_side_labels_free);
  g_free (self->path);
}

void
esp_piece_file_unref (EspPieceFile *self)
{
  g_atomic_rc_box_release_full (self, piece_file_clear);
}

gpointer
esp_piece_file_blame (const EspPieceFile *self, GError **error)
{
  if (error != NULL && *error != NULL)
    {
      g_autofree char *name = g_filename_display_name (self->path);

      g_prefix_error (error, "%s: ", name);
    }

  return NULL;
}

static Piece *
piece_new (PieceType type, EspPieceFile *origin, EspPiece place)
{
  Piece piece = { place, type, g_atomic_rc_box_acquire (origin) };

  return g_memdup2 (&piece, sizeof piece);
}

EspPiece *
esp_piece_new_message (EspPieceFile *origin, EspPiece place, char *buffer, EspSlice message,
                       gboolean from_mbox)
{
  Piece *self = piece_new (PIECE_MESSAGE, origin, place);

  self->buffer = buffer;
  self->message = message;
  self->from_mbox = self->escaped = from_mbox;

  return &self->place;
}

EspPiece *
esp_piece_new_document (EspPieceFile *origin, EspPiece place)
{
  return &piece_new (PIECE_DOCUMENT, origin, place)->place;
}

EspPiece *
esp_piece_new_link (EspPieceFile *origin, EspPiece place, EspRecord *link)
{
  Piece *self = piece_new (PIECE_LINK, origin, place);

  self->link = link;
  self->url = g_strdup (link->url != NULL ? link->url : "");

  return &self->place;
}

void
esp_piece_free (EspPiece *piece)
{
  Piece *self = (Piece *) piece;

  esp_piece_file_unref (self->origin);
  g_clear_pointer (&self->link, esp_record_free);
  g_free (self->url);
  g_free (self->buffer);
  g_free (self);
}

static gboolean
unescape (Piece *self, GError **error)
{
  if (self->buffer == NULL)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("A message is larger than %u MB"),
                   (guint) (ESP_MESSAGE_MAX >> 20));
      return FALSE;
    }

  if (self->escaped)
    self->message.end =
        self->buffer + esp_mbox_unescape (self->buffer, esp_slice_length (self->message));
  self->escaped = FALSE;

  return TRUE;
}

/* Mail programs write their own headers above the first Received. Below it a sender may have, which
 * counts only where labels are believed. */
static EspSlice
get_own_header (const Piece *self, const EspHeaders *headers, EspHeaderName name)
{
  const char *received = headers->first[ESP_HEADER_RECEIVED].start;
  EspSlice value = headers->first[name];

  return self->origin->side == NULL && received != NULL && value.start > received
             ? (EspSlice){ NULL }
             : value;
}

/* A file that is itself the trash is read only because the owner added that very path. */
static gboolean
is_in_gmails_trash (const Piece *self, const EspMailModule *mail, EspSlice header)
{
  g_autofree char *labels = header.start != NULL ? mail->decode_header (header) : NULL;
  g_autofree char *folder = NULL;

  if (labels == NULL || !esp_labels_tell_trash (labels))
    return FALSE;

  folder = esp_folder_get_name (self->origin->path, TRUE);

  return !esp_folder_is_trash (folder);
}

static gboolean
is_deleted (const Piece *self, const EspMailModule *mail)
{
  EspHeaders headers;
  EspSlice status, status2;

  esp_headers_scan (&headers, self->message);
  status = get_own_header (self, &headers, ESP_HEADER_MOZILLA_STATUS);
  status2 = get_own_header (self, &headers, ESP_HEADER_MOZILLA_STATUS2);

  return (esp_header_to_number (status, 16) & MOZILLA_EXPUNGED) != 0
         || (esp_header_to_number (status2, 16) & MOZILLA_IMAP_DELETED) != 0
         || is_in_gmails_trash (self, mail,
                                get_own_header (self, &headers, ESP_HEADER_GMAIL_LABELS));
}

static EspRecord *
parse_message (Piece *self, GError **error)
{
  const EspMailModule *mail = esp_mail_module_get (error);
  EspRecord *record = NULL;

  if (mail != NULL && unescape (self, error) && !(self->from_mbox && is_deleted (self, mail)))
    record = mail->read (self->message, self->origin->side, error);

  return record;
}

EspRecord *
esp_piece_parse (EspPiece *piece, GError **error)
{
  Piece *self = (Piece *) piece;
  EspRecord *record;

  if (self->type == PIECE_MESSAGE)
    record = parse_message (self, error);
  else if (self->type == PIECE_DOCUMENT)
    record = esp_document_file_read (self->origin->path, error);
  else
    record = g_steal_pointer (&self->link);

  if (record == NULL)
    return esp_piece_file_blame (self->origin, error);

  if (self->origin->side != NULL)
    esp_side_labels_apply (self->origin->side, record->labels);
  else
    g_ptr_array_set_size (record->labels, 0);

  return record;
}

GBytes *
esp_piece_get_original (EspPiece *piece, GError **error)
{
  Piece *self = (Piece *) piece;
  GBytes *original = NULL;

  if (self->type == PIECE_LINK)
    original = g_string_free_to_bytes (g_string_append (
        g_string_append (g_string_new ("[InternetShortcut]\r\nURL="), self->url), "\r\n"));
  else if (self->type == PIECE_DOCUMENT)
    original = esp_document_file_load (self->origin->path, error);
  else if (unescape (self, error))
    original = g_bytes_new (self->message.start, esp_slice_length (self->message));

  return original != NULL ? original : esp_piece_file_blame (self->origin, error);
}
