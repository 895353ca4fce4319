/* Prints an item's text with its formatting, quotations unfolded, under its title and sender. */

#pragma once

#include "app/esp-session.h"
#include "archive/esp-archive-conversation.h"

/* Asks how, then prints the current post. Takes references. A failure goes to a toast. */
void esp_print (EspSession *session, GtkWindow *parent, EspConversation *conversation);
