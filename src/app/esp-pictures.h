/* The pictures that are attached to a conversation, decoded for showing. Any thread. */

#pragma once

#include <gtk/gtk.h>

#include "archive/esp-archive-conversation.h"

/* From each EspAttachment that is a PNG, JPEG or GIF to its GdkTexture. Unref the result. */
GHashTable *esp_pictures_decode (const EspConversation *conversation, GCancellable *cancellable);
