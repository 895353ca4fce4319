/* A message's attachments, each to be opened or saved. It hides while there are none. */

#pragma once

#include "app/esp-session.h"
#include "archive/esp-archive-conversation.h"

#define ESP_TYPE_ATTACHMENT_BAR (esp_attachment_bar_get_type ())
G_DECLARE_FINAL_TYPE (EspAttachmentBar, esp_attachment_bar, ESP, ATTACHMENT_BAR, AdwBin)

/* Those of the current post of @conversation, which may be NULL. Takes references to both. */
void esp_attachment_bar_show (EspAttachmentBar *self, EspSession *session,
                              EspConversation *conversation);
