/* The mail inside a compressed file, a tar or a zip, such as a download from Google Takeout. An
 * offset counts the members before a message, and the unpacked bytes before it in its own. */

#pragma once

#include "readers/esp-mbox.h"

typedef struct _EspPacked EspPacked;

/* Starts at @offset, and leaves @descriptor open. Returns NULL without an error if the file holds
 * no mail. No error names the file. */
EspPacked *esp_packed_open (int descriptor, guint64 offset, GError **error);
void esp_packed_free (EspPacked *self);

/* As esp_mbox_next(). @from_mbox is FALSE for a member that is one message. */
gboolean esp_packed_next (EspPacked *self, EspMboxMessage *message, gboolean *from_mbox,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPacked, esp_packed_free)
