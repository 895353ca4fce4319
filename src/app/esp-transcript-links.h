/* What can be followed in a transcript: links, and the headings of the thread's other messages. */

#pragma once

#include "app/esp-transcript.h"

/* Makes them answer a click, and Enter at the cursor. A link's tooltip is its true target. */
void esp_transcript_enable_links (EspTranscript *self);
