/* The lines that "notmuch dump" writes and "notmuch restore" reads. */

#pragma once

#include <glib.h>

/* Reads a line of either of notmuch's formats, and adds to @keywords the tags that tell no state.
 * Returns the message id, to be freed, or NULL if it is no such line. */
char *esp_notmuch_parse_line (const char *line, GPtrArray *keywords);

/* Appends a line, with its end. @marks are of EspMark. */
void esp_notmuch_append_line (GString *text, const char *message_id, const GPtrArray *marks);
