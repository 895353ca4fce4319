/* The session's current item, to be read: its conversation and its attachments. It marks the
 * words of esp_session_get_marked(). */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_READER (esp_reader_get_type ())
G_DECLARE_FINAL_TYPE (EspReader, esp_reader, ESP, READER, EspPane)

GtkWidget *esp_reader_new (EspSession *session);

/* Gives the reader's actions to all of @window, with their keys:
 *
 *   reader.find
 *   reader.go-to-mark           Scrolls to the first marked word.
 *   reader.show-passage (utt)   For the current item's id, and the start and end of some bytes of
 *                               its kept text: brings the reader's tab up and points them out.
 */
void esp_reader_share_actions (EspReader *self, GtkWidget *window);
