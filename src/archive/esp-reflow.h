/* Undoes the line ends with which a mail program or a typist kept prose within 80 columns, so that
 * it can be wrapped to any width. Any thread. */

#pragma once

/* A copy of @text, to be freed, with a space for each such line end: every offset stays true.
 * Lists, tables, headers and lines that end a sentence keep theirs. */
char *esp_reflow (const char *text);
