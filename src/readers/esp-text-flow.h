/* Lays a page's words out as plain text. White space is only owed until the next word comes, so
 * empty elements leave nothing behind. */

#pragma once

#include <glib.h>

typedef struct
{
  GString *text;
  gsize start;        /* Of this page in the text. */
  guint quote_depth;  /* How many ">" begin each line. */
  guint preformatted; /* While above 0, white space stays as it is. */

  /* What is owed. The first of these that is set makes the rest void, but for the marker. */
  guint breaks, tabs;
  gboolean space;
  char marker[32]; /* Of a list's item. */

  guint n_lines;    /* Begun so far. */
  guint last_depth; /* The quote depth of the last line. */
  guint indent;     /* Tabs for the empty cells at the start of the next line. */
  gboolean joins;   /* A cell has begun, and its first word belongs on the current line. */
  gsize first_word; /* Where the first word since this was last set to G_MAXSIZE stands. */
} EspTextFlow;

void esp_text_flow_init (EspTextFlow *self, GString *text);

/* @characters is UTF-8. */
void esp_text_flow_add (EspTextFlow *self, const char *characters, gsize length);

/* Owes at least @count line ends: 1 for a new line, 2 for a new paragraph. */
void esp_text_flow_break (EspTextFlow *self, guint count);
