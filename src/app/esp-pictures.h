/* The pictures that are attached to a message, decoded for showing. Any thread. */

#pragma once

#include <gtk/gtk.h>

#include "readers/esp-rich-text.h"

/* From each EspAttachment that is a PNG, JPEG or GIF to its GdkTexture. Unref the result. */
GHashTable *esp_pictures_decode (const EspRichText *rich, GCancellable *cancellable);
