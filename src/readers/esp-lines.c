#include "readers/esp-lines.h"

/* Bytes searched for LF before CR is tried, so that a file with no LF is not searched whole for
 * each of its lines. */
#define WINDOW 256

/* How many bytes end the line at @at, which is a CR or an LF. */
static gsize
measure_line_end (const char *at, const char *end)
{
  for (gsize length = 1; length <= 3 && at + length <= end; length++)
    {
      if (at[length - 1] == '\n')
        return length;
      if (at[length - 1] != '\r')
        break;
    }

  return 1;
}

EspSlice
esp_lines_take (EspSlice *rest)
{
  EspSlice line = *rest;

  while (rest->start < rest->end)
    {
      gsize length = MIN (esp_slice_length (*rest), WINDOW);
      const char *feed = memchr (rest->start, '\n', length);
      const char *carriage =
          memchr (rest->start, '\r', feed != NULL ? (gsize) (feed - rest->start) : length);

      if (feed != NULL || carriage != NULL)
        {
          line.end = carriage != NULL ? carriage : feed;
          rest->start = line.end + measure_line_end (line.end, rest->end);
          break;
        }
      rest->start += length;
    }

  return line;
}

EspSlice
esp_lines_chomp (EspSlice lines)
{
  if (lines.end > lines.start && lines.end[-1] == '\n')
    lines.end--;
  if (lines.end > lines.start && lines.end[-1] == '\r')
    lines.end--;

  return lines;
}

EspSlice
esp_lines_skip_empty (EspSlice lines)
{
  if (esp_slice_has_prefix (lines, ESP_BYTE_ORDER_MARK))
    lines.start += strlen (ESP_BYTE_ORDER_MARK);
  while (lines.start < lines.end && esp_is_line_end (*lines.start))
    lines.start++;

  return lines;
}

gsize
esp_lines_normalise (char *bytes, gsize length)
{
  const char *end = bytes + length;
  char *kept = length > 0 ? memchr (bytes, '\r', length) : NULL;

  if (kept == NULL)
    return length;

  for (const char *next = kept; next < end;)
    {
      const char *carriage;

      next += measure_line_end (next, end);
      *kept++ = '\n';
      carriage = memchr (next, '\r', end - next);
      length = (carriage != NULL ? carriage : end) - next;
      memmove (kept, next, length);
      kept += length;
      next += length;
    }

  return kept - bytes;
}

gssize
esp_slice_read (gpointer source, char *buffer, gsize size, GError **error)
{
  EspSlice *rest = source;

  size = MIN (size, esp_slice_length (*rest));
  memcpy (buffer, rest->start, size);
  rest->start += size;

  return (gssize) size;
}

const char *
esp_slice_find_rare (EspSlice self, const char *text)
{
  for (;
       self.start < self.end && (self.start = memchr (self.start, *text, esp_slice_length (self)));
       self.start++)
    if (self.start + 1 < self.end && self.start[1] == text[1] && esp_slice_has_prefix (self, text))
      return self.start;

  return NULL;
}

const char *
esp_slice_find_escape (EspSlice self)
{
  const char *start = self.start;

  for (; (self.start = esp_slice_find_rare (self, "From ")) != NULL; self.start++)
    if (self.start > start && self.start[-1] == '>')
      return self.start - 1;

  return NULL;
}
