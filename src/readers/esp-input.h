/* One file as a stream of objects, whatever its format. The libraries that read formats are in
 * modules, loaded by the first call that needs them. Files are only ever opened for reading. */

#pragma once

#include "base/esp-error.h"
#include "readers/esp-record.h"

typedef enum
{
  ESP_FORMAT_IGNORED,  /* Another program's index or side file, or an empty file: no objects. */
  ESP_FORMAT_MESSAGE,  /* One message. */
  ESP_FORMAT_MBOX,     /* Many messages; grows at its end, and offsets are those of the file. */
  ESP_FORMAT_PACKED,   /* Many messages, compressed; offsets mean something to the reader alone. */
  ESP_FORMAT_DOCUMENT, /* One document, or any other file. */
  ESP_FORMAT_LINKS,    /* A feed or bookmarks: many objects. */
} EspFormat;

typedef enum
{
  ESP_INPUT_LABELS = 1 << 0,     /* Fill in labels, from headers, attributes and side files. */
  ESP_INPUT_IN_MAILDIR = 1 << 1, /* The file lies in cur/ or new/, so it is one message. */
} EspInputFlags;

typedef struct _EspInput EspInput;

/* One object's bytes, cut out but not yet parsed. Readers extend this struct privately. */
typedef struct
{
  guint64 offset, length; /* Enough for esp_input_open() to find the object again. */
} EspPiece;

/* Tells the format by content. The first piece is the one at @offset: 0, or the offset of an
 * earlier piece of the same file. An input belongs to one thread at a time. */
EspInput *esp_input_open (const char *path, guint64 offset, EspInputFlags flags, GError **error);
void esp_input_free (EspInput *self);
EspFormat esp_input_get_format (const EspInput *self);

/* Whether the file is compressed and has more than @size bytes, so that reaching an offset in it
 * means unpacking all that comes before. */
gboolean esp_input_is_packed (const char *path, guint64 size);

/* Cheap, since calls are serial: leave all that can wait to esp_piece_parse(). Returns NULL at the
 * end, with @error set if the rest could not be read. A piece outlives its input. */
EspPiece *esp_input_next (EspInput *self, GError **error);
void esp_piece_free (EspPiece *piece);

/* The costly part; any number of threads may parse pieces at once. Returns NULL without an error
 * for what is there but is no object, such as a deleted message. An error names the file. */
EspRecord *esp_piece_parse (EspPiece *piece, GError **error);

/* The object as a file of its own would hold it: a message without its mbox line and escapes. */
GBytes *esp_piece_get_original (EspPiece *piece, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspInput, esp_input_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPiece, esp_piece_free)
