/* Bytes that can only be read in order: a file, or what is unpacked from one. */

#pragma once

#include <glib.h>

/* Bytes of one message. The largest that mail services accept is 150 MB. */
#define ESP_MESSAGE_MAX ((gsize) 160 << 20)

/* Returns how many bytes it put in @buffer: 0 at the end, -1 with @error set. */
typedef gssize (*EspReadFunc) (gpointer source, char *buffer, gsize size, GError **error);
