/* Decides what a transcript marks: what is typed in this bar while it is open, and otherwise the
 * words of the session's query or reason. */

#pragma once

#include "app/esp-session.h"
#include "app/esp-transcript.h"

#define ESP_TYPE_FINDER (esp_finder_get_type ())
G_DECLARE_FINAL_TYPE (EspFinder, esp_finder, ESP, FINDER, AdwBin)

/* Both outlive the finder. */
void esp_finder_attach (EspFinder *self, EspSession *session, EspTranscript *transcript);

/* Shows the bar, and gives it the focus. */
void esp_finder_open (EspFinder *self);

/* Marks anew, after the transcript has changed. With @scroll it goes to the first mark if the owner
 * searched for words; a reason alone leaves a message to be read from its start. */
void esp_finder_refresh (EspFinder *self, gboolean scroll);

void esp_finder_go_to_mark (EspFinder *self);
