#include "readers/mail/esp-plain-text.h"

#include "readers/esp-charset.h"

#define ARMOUR "-----BEGIN PGP "

static void
append_slice (GString *text, EspSlice slice)
{
  g_string_append_len (text, slice.start, (gssize) esp_slice_length (slice));
}

/* Takes the quote marks, and the space that may be stuffed after them, off @line. */
static gsize
take_quote_depth (EspSlice *line)
{
  gsize depth = 0;

  while (line->start < line->end && *line->start == '>')
    line->start++, depth++;
  if (line->start < line->end && *line->start == ' ')
    line->start++;

  return depth;
}

static void
append_unflowed (GString *text, EspSlice rest, gboolean delete_space)
{
  gboolean open = FALSE; /* The last line flows into this one. */
  gsize last_depth = 0;

  while (rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);
      const char *marks = line.start;
      gsize depth = take_quote_depth (&line);
      gboolean signature = esp_slice_length (line) == 3 && esp_slice_has_prefix (line, "-- ");

      if (open && (depth != last_depth || signature || line.start == line.end))
        {
          g_string_append_c (text, '\n');
          open = FALSE;
        }
      if (!open && depth > 0)
        g_string_append_c (g_string_append_len (text, marks, (gssize) depth), ' ');

      open = !signature && line.start < line.end && line.end[-1] == ' ';
      line.end -= open && delete_space;
      append_slice (text, line);
      if (!open)
        g_string_append_c (text, '\n');
      last_depth = depth;
    }
}

/* Takes lines off @rest, up to and with the first that is empty or, if given, begins with @last. */
static void
skip_lines (EspSlice *rest, const char *last)
{
  while (rest->start < rest->end)
    {
      EspSlice line = esp_lines_take (rest);

      if (last != NULL ? esp_slice_has_prefix (line, last) : line.start == line.end)
        break;
    }
}

static gboolean
append_unarmoured (GString *text, EspSlice rest)
{
  gboolean is_signed = FALSE, encrypted = FALSE;

  while (rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);

      if (esp_slice_has_prefix (line, ARMOUR "SIGNED MESSAGE-----"))
        {
          skip_lines (&rest, NULL);
          is_signed = TRUE;
        }
      else if (esp_slice_has_prefix (line, ARMOUR "MESSAGE-----")
               || (is_signed && esp_slice_has_prefix (line, ARMOUR "SIGNATURE-----")))
        {
          skip_lines (&rest, "-----END PGP ");
          encrypted |= !is_signed;
          is_signed = FALSE;
        }
      else
        {
          line.start += is_signed && esp_slice_has_prefix (line, "- ") ? 2 : 0;
          append_slice (text, line);
          g_string_append_c (text, '\n');
        }
    }

  return encrypted;
}

/* Moves the text from @start on into @copy. */
static EspSlice
cut_tail (GString *text, gsize start, char **copy)
{
  gsize length = text->len - start;

  g_free (*copy);
  *copy = g_strndup (text->str + start, length);
  g_string_truncate (text, start);

  return (EspSlice){ *copy, *copy + length };
}

gboolean
esp_plain_text_append (GString *text, const EspPart *part)
{
  gsize start = text->len;
  g_autofree char *copy = NULL;

  esp_charset_append (text, part->content.start, esp_slice_length (part->content), part->charset);
  g_string_truncate (text, start + esp_lines_normalise (text->str + start, text->len - start));
  if (part->flowed)
    append_unflowed (text, cut_tail (text, start, &copy), part->delete_space);

  return strstr (text->str + start, ARMOUR) != NULL
         && append_unarmoured (text, cut_tail (text, start, &copy));
}
