/* Cuts a stream into messages, holding no more than one of them in memory.
 *
 * Few writers escape every "From " in a body, so such a line parts two messages only if it looks
 * like a separator and mail headers follow it, and no Content-Length that fits says otherwise. */

#pragma once

#include "readers/esp-lines.h"
#include "readers/esp-stream.h"

typedef struct _EspMbox EspMbox;

typedef struct
{
  guint64 offset, length; /* In the stream, from its separator up to the next. */
  char *bytes;            /* Still escaped; NULL past ESP_MESSAGE_MAX. The caller's to free. */
  gsize size;
  gboolean cut_short; /* The stream ends here, without the empty line that ends a message. */
} EspMboxMessage;

/* Whether a file that begins with @head is an mbox. */
gboolean esp_mbox_sniff (EspSlice head);

/* @read gives the stream from @offset on, where a separator stands. @head is what has already been
 * read of that, and is copied. */
EspMbox *esp_mbox_new (EspReadFunc read, gpointer source, guint64 offset, EspSlice head);
void esp_mbox_free (EspMbox *self);

/* Returns FALSE at the end, with @error set if reading failed. */
gboolean esp_mbox_next (EspMbox *self, EspMboxMessage *message, GError **error);

/* @message without the separators and empty lines before its first header. */
EspSlice esp_mbox_skip_separators (EspSlice message);

/* Takes one ">" off each line that matches ">+From ", in place, and returns the new length. */
gsize esp_mbox_unescape (char *bytes, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspMbox, esp_mbox_free)
