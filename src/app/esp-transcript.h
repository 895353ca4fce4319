/* A conversation as one text, with its quotations folded and some words marked. Its buttons for
 * more of the thread activate reader.extend with -1 or 1, and its links reader.follow-link. */

#pragma once

#include "app/esp-script.h"

#define ESP_TYPE_TRANSCRIPT (esp_transcript_get_type ())
G_DECLARE_FINAL_TYPE (EspTranscript, esp_transcript, ESP, TRANSCRIPT, GtkTextView)

/* Takes @script, which may be NULL, and scrolls to the post of the item @id, or to the current. */
void esp_transcript_show (EspTranscript *self, EspScript *script, guint32 id);

/* What is shown, or NULL. It belongs to the transcript. */
EspConversation *esp_transcript_get_conversation (EspTranscript *self);

/* The strip whose text is at @iter, or NULL. It belongs to the transcript. */
const EspStrip *esp_transcript_get_strip (EspTranscript *self, const GtkTextIter *iter);

/* Marks what esp_conversation_find() has found, in the place of earlier marks. Takes a reference.
 */
void esp_transcript_mark (EspTranscript *self, GPtrArray *found);

/* Brings bytes of a post's text into sight, unfolding them if need be. With @point_out they stand
 * out from other marks. */
void esp_transcript_go_to (EspTranscript *self, guint post, EspSpan span, gboolean point_out);

/* Whether a span is pointed out. After stopping, the next marking shows that it no longer is. */
gboolean esp_transcript_is_pointing (EspTranscript *self);
void esp_transcript_stop_pointing (EspTranscript *self);
