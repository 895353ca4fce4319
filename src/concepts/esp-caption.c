/* Measuring and breaking the words on a node. */

#include "concepts/esp-caption.h"

#include <glib/gi18n.h>

#define LINES_MAX 3

/* How far past the width a line may run, to keep a part whole and to keep a word whole. */
#define PART_SLACK 1.25
#define WORD_SLACK 2.0

/* In ems, for a bold sans-serif face. */
static double
get_advance (gunichar character)
{
  if (g_unichar_iszerowidth (character))
    return 0;
  if (g_unichar_iswide (character))
    return 1.02;
  if (character >= 0x80)
    return character == 0x201C || character == 0x201D ? 0.48 : 0.66;
  if (strchr (" .,:;!'|ijlI", (int) character) != NULL)
    return 0.29;
  if (strchr ("frt-()/[]", (int) character) != NULL)
    return 0.41;
  if (strchr ("mwMW@%", (int) character) != NULL)
    return 0.92;

  return g_ascii_isupper (character) ? 0.69 : 0.59;
}

double
esp_caption_measure (const char *text)
{
  double ems = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    ems += get_advance (g_utf8_get_char (text));

  return ems * ESP_CAPTION_FONT_SIZE;
}

/* Where the first line of @text ends. */
static const char *
find_break (const char *text, double width)
{
  const char *last_break = NULL, *next = text;
  double used = 0;

  if (esp_caption_measure (text) <= width * PART_SLACK)
    return text + strlen (text);

  for (; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);

      used += get_advance (character) * ESP_CAPTION_FONT_SIZE;
      if (used > width * (last_break != NULL ? PART_SLACK : WORD_SLACK) && character != ' ')
        return last_break != NULL ? last_break : next;
      if ((strchr (" /_@", *next) != NULL || g_unichar_iswide (character)) && next > text + 1)
        last_break = g_utf8_next_char (next);
    }

  return next;
}

static void
add_part (GPtrArray *lines, const char *text, double width, guint most)
{
  for (guint n_lines = 1; *text != '\0'; n_lines++)
    {
      const char *end = find_break (text, width);
      g_autofree char *line = g_strchomp (g_strndup (text, end - text));

      g_ptr_array_add (lines, g_strconcat (line, *end != '\0' && n_lines == most ? "…" : "", NULL));
      text = n_lines == most ? "" : end + strspn (end, " ");
    }
}

GStrv
esp_caption_break (const char *const *parts, double width)
{
  g_autofree char *joined = g_strjoinv (" + ", (GStrv) parts);
  guint n_parts = g_strv_length ((GStrv) parts);
  guint n_shown = n_parts > LINES_MAX ? LINES_MAX - 1 : n_parts;
  GPtrArray *lines = g_ptr_array_new ();

  if (esp_caption_measure (joined) <= width * PART_SLACK)
    g_ptr_array_add (lines, g_steal_pointer (&joined));

  for (guint i = 0; joined != NULL && i < n_shown; i++)
    {
      g_autofree char *part = g_strconcat (i > 0 ? "+ " : "", parts[i], NULL);

      add_part (lines, part, width, n_parts == 1 ? LINES_MAX : LINES_MAX - 1);
    }
  if (joined != NULL && n_shown < n_parts)
    g_ptr_array_add (lines, g_strdup_printf (_ ("+ %u more"), n_parts - n_shown));
  g_ptr_array_add (lines, NULL);

  return (GStrv) g_ptr_array_free (lines, FALSE);
}
