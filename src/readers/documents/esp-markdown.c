/* Markdown. Its text is kept as typed; the front matter or the first heading names it. */

#include "readers/documents/esp-formats.h"

/* Bytes in which a title is looked for. */
#define HEAD_SIZE 4096

static char *
unquote (char *value)
{
  gsize length = strlen (g_strstrip (value));

  if (length < 2 || strchr ("\"'", value[0]) == NULL || value[length - 1] != value[0])
    return value;
  value[length - 1] = '\0';

  return value + 1;
}

static void
read_property (char *line, EspDraft *draft)
{
  if (g_ascii_strncasecmp (line, "title:", 6) == 0)
    esp_draft_offer_title (draft, unquote (line + 6));
  else if (g_ascii_strncasecmp (line, "author:", 7) == 0)
    esp_draft_add_author (draft, unquote (line + 7));
  else if (g_ascii_strncasecmp (line, "date:", 5) == 0)
    esp_draft_offer_iso_date (draft, unquote (line + 5));
}

/* Returns the line after the front matter, which is the first if there is none. */
static char **
read_front_matter (char **lines, EspDraft *draft)
{
  char **end = lines + 1;

  if (*lines == NULL || !g_str_equal (g_strchomp (*lines), "---"))
    return lines;

  while (*end != NULL && !g_str_equal (g_strchomp (*end), "---") && !g_str_equal (*end, "..."))
    end++;
  if (*end == NULL)
    return lines;

  for (char **line = lines + 1; line < end; line++)
    read_property (*line, draft);

  return end + 1;
}

void
esp_markdown_read (const char *text, EspDraft *draft)
{
  g_autofree char *head = g_strndup (text, HEAD_SIZE);
  g_auto (GStrv) lines = g_strsplit (head, "\n", -1);
  char **line = read_front_matter (lines, draft);

  /* A comment in a block of code looks like a heading. */
  for (; *line != NULL && !g_str_has_prefix (*line, "```"); line++)
    if (g_str_has_prefix (*line, "# "))
      esp_draft_offer_title (draft, *line + 2);
    else if (line[1] != NULL && g_str_has_prefix (line[1], "==="))
      esp_draft_offer_title (draft, *line);

  esp_draft_append (draft, text, -1);
}
