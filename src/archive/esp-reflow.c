#include "archive/esp-reflow.h"

#include <glib.h>
#include <string.h>

/* Columns. A line was wrapped if it fits the second and its next word would have passed the first.
 * A wider gap catches more kinds of wrapping, and more lines that were meant to end. */
#define MARGIN_MIN 66
#define MARGIN_MAX 80

static gboolean
is_prose (const char *start, const char *end)
{
  return start < end && memchr (start, '\t', end - start) == NULL
         && g_strstr_len (start, end - start, "   ") == NULL
         && strchr (".:;!?-=_*", end[-1]) == NULL;
}

/* Whether the line from @line to its end at @end goes on in the next. */
static gboolean
was_wrapped (const char *line, const char *end)
{
  const char *next = end + 1, *last = end;
  gsize marks = strspn (line, "> "), word;
  glong columns;

  if (strspn (next, "> ") != marks || strncmp (line, next, marks) != 0)
    return FALSE;

  while (last > line + marks && last[-1] == ' ')
    last--;
  next += marks;
  word = strcspn (next, " \n");
  columns = g_utf8_strlen (line, last - line);

  return columns <= MARGIN_MAX && word < MARGIN_MAX / 3
         && columns + 1 + g_utf8_strlen (next, (gssize) word) > MARGIN_MIN
         && g_unichar_isalpha (g_utf8_get_char (next)) && strchr (":)", next[word - 1]) == NULL
         && is_prose (line + marks, last);
}

char *
esp_reflow (const char *text)
{
  char *flowed = g_strdup (text);

  for (const char *line = text, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    if (was_wrapped (line, end))
      flowed[end - text] = ' ';

  return flowed;
}
