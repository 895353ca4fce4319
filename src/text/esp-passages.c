/* Quotes and headers are found first. They cut the text into messages, and each message is then
 * searched for notices and, at its end, for a signature. */

#include "text/esp-passages.h"

#include "text/esp-cues.h"

#include <string.h>

/* Lines that are not empty. Larger numbers catch long signatures and swallow more postscripts. */
#define DELIMITED_SIGNATURE_LINES 20
#define SIGNATURE_LINES 10

/* Bytes. A longer line is prose, and no part of an undelimited signature. */
#define SIGNATURE_LINE_MAX 60

/* The sender's name and the time, which Lotus Notes puts above "To:", take up to so many lines. */
#define STAMP_LINES 5
#define EMPTY_LINES_IN_HEADERS 3

/* Bytes at the end of a message that are searched for notices: more finds more, and is slower. */
#define NOTICE_REACH 3000

typedef struct
{
  gsize offset;     /* Of the whole line. */
  const char *text; /* Without white space at its ends. */
  gsize length;
  EspPassageKind kind;
} Line;

static GArray *
split_lines (const char *text, gsize length)
{
  GArray *lines = g_array_sized_new (FALSE, FALSE, sizeof (Line), 64);

  for (gsize offset = 0, end; offset < length; offset = end + 1)
    {
      const char *newline = memchr (text + offset, '\n', length - offset);
      Line line = { offset, text + offset, 0, ESP_PASSAGE_OWN };

      end = newline != NULL ? (gsize) (newline - text) : length;
      line.length = end - offset;
      for (; line.length > 0 && g_ascii_isspace (line.text[0]); line.length--)
        line.text++;
      while (line.length > 0 && g_ascii_isspace (line.text[line.length - 1]))
        line.length--;
      if (line.length > 0 && line.text[0] == '>')
        line.kind = ESP_PASSAGE_QUOTED;
      g_array_append_val (lines, line);
    }

  return lines;
}

static gboolean
is_prose (const Line *line)
{
  return (line->kind & (ESP_PASSAGE_OWN | ESP_PASSAGE_EARLIER)) != 0;
}

static void
mark (Line *lines, guint first, guint end, EspPassageKind kind)
{
  for (guint i = first; i < end; i++)
    if (is_prose (&lines[i]))
      lines[i].kind = kind;
}

/* Where the block of headers ends that starts at @first; @first if there is none. */
static guint
find_headers_end (const Line *lines, guint n_lines, guint first)
{
  EspHeaderCue seen = ESP_HEADER_CUE_NONE;
  guint end = first, distinct = 0, empty = 0;

  for (guint i = first; i < n_lines && is_prose (&lines[i]); i++)
    {
      EspHeaderCue header = esp_line_get_header (lines[i].text, lines[i].length);
      gboolean complete = (seen & ESP_HEADER_CUE_SUBJECT) != 0;

      if (header != ESP_HEADER_CUE_NONE && (seen & header & ~ESP_HEADER_CUE_OTHER) == 0
          && (seen != ESP_HEADER_CUE_NONE || header != ESP_HEADER_CUE_OTHER))
        {
          distinct += (seen & header) == 0;
          seen |= header;
          end = i + 1;
          empty = 0;
        }
      else if (header != ESP_HEADER_CUE_NONE || seen == ESP_HEADER_CUE_NONE)
        break;
      else if (lines[i].length == 0 ? complete || ++empty > EMPTY_LINES_IN_HEADERS : empty > 0)
        break;
    }

  return distinct >= ((seen & ESP_HEADER_CUE_SUBJECT) != 0 ? 2 : 3) ? end : first;
}

/* Where the name and time begin that stand above the headers at @first; else @first. */
static guint
find_stamp (const Line *lines, guint first)
{
  guint start = first;
  gboolean timed = FALSE;

  while (start > 0 && lines[start - 1].length == 0 && is_prose (&lines[start - 1]))
    start--;
  for (guint taken = 0; start > 0 && lines[start - 1].length > 0 && is_prose (&lines[start - 1]);
       taken++, start--)
    {
      if (taken == STAMP_LINES)
        return first;
      timed |= esp_line_has_time (lines[start - 1].text, lines[start - 1].length);
    }

  return timed ? start : first;
}

/* Marks what introduces an earlier message at the line @index, if anything does. Returns how many
 * lines from there on it takes. */
static guint
mark_introduction (Line *lines, guint n_lines, guint index)
{
  const Line *line = &lines[index];
  guint first = index, end = find_headers_end (lines, n_lines, index);

  if (end > index)
    first = find_stamp (lines, index);
  else if (esp_line_is_divider (line->text, line->length))
    {
      gboolean wrapped =
          index + 1 < n_lines && line[1].length > 0 && line[1].text[line[1].length - 1] == '-';

      end = index + 1 + wrapped;
    }
  else if (esp_line_ends_attribution (line->text, line->length))
    {
      guint next = index + 1;

      while (next < n_lines && lines[next].length == 0)
        next++;
      first -= index > 0 && esp_line_starts_attribution (line[-1].text, line[-1].length);
      if ((next < n_lines && lines[next].kind == ESP_PASSAGE_QUOTED) || first < index
          || esp_line_has_time (line->text, line->length))
        end = next;
    }

  if (end > index)
    mark (lines, first, end, ESP_PASSAGE_HEADERS);

  return end - index;
}

static void
mark_earlier_messages (Line *lines, guint n_lines)
{
  EspPassageKind kind = ESP_PASSAGE_OWN;

  for (guint i = 0; i < n_lines;)
    {
      guint taken = is_prose (&lines[i]) ? mark_introduction (lines, n_lines, i) : 0;
      guint next = i + MAX (taken, 1);

      /* Where the earlier message is quoted, what lies between the quotes is the answer. */
      if (taken > 0 && (next == n_lines || lines[next].kind != ESP_PASSAGE_QUOTED))
        kind = ESP_PASSAGE_EARLIER;
      mark (lines, i, next, kind);
      i = next;
    }
}

/* A line of dashes, stars or the like, which sets a footer apart as an empty line would. */
static gboolean
is_rule (const Line *line)
{
  return line->length > 3 && g_ascii_ispunct (line->text[0]) && line->text[1] == line->text[0]
         && line->text[2] == line->text[0] && line->text[3] == line->text[0];
}

static void
mark_notices (Line *lines, guint first, guint end)
{
  for (guint last = end;
       last > first && lines[end - 1].offset - lines[last - 1].offset < NOTICE_REACH;)
    {
      const Line *tail = &lines[last - 1];
      guint start = last - 1;

      if (tail->length > 0 && is_prose (tail))
        {
          while (start > first && !is_rule (&lines[start]) && lines[start - 1].length > 0
                 && is_prose (&lines[start - 1]))
            start--;
          if (esp_paragraph_is_notice (lines[start].text,
                                       tail->text + tail->length - lines[start].text))
            mark (lines, start, last, ESP_PASSAGE_NOTICE);
        }
      last = start;
    }
}

static gboolean
is_delimiter (const Line *line)
{
  return line->length == 2 && memcmp (line->text, "--", 2) == 0;
}

/* Walks up from the end of a message, and keeps the highest line that could start a signature. */
static void
mark_signature (Line *lines, guint first, guint end)
{
  guint start = end, taken = 0, in_paragraph = 0;
  gboolean terse = TRUE, has_contact = FALSE;

  for (guint i = end; i-- > first && taken <= DELIMITED_SIGNATURE_LINES;)
    {
      const Line *line = &lines[i];

      if (line->kind == ESP_PASSAGE_QUOTED && taken > 0)
        break;
      if (!is_prose (line) || line->length == 0)
        {
          /* The last paragraph is an address if it has several short lines and a way to reply. */
          if (terse && has_contact && in_paragraph == taken && taken > 2)
            start = MIN (start, i + 1);
          in_paragraph = 0;
          continue;
        }

      taken++;
      in_paragraph++;
      terse = terse && taken <= SIGNATURE_LINES
              && (line->length <= SIGNATURE_LINE_MAX || is_rule (line));
      has_contact = has_contact || (terse && esp_line_has_contact (line->text, line->length));
      if (is_delimiter (line)
          || (terse && i > first && esp_line_is_closing (line->text, line->length)))
        start = i;
    }

  mark (lines, start, end, ESP_PASSAGE_SIGNATURE);
}

static void
mark_endings (Line *lines, guint n_lines)
{
  for (guint first = 0, end; first < n_lines; first = end + 1)
    {
      for (end = first; end < n_lines && lines[end].kind != ESP_PASSAGE_HEADERS;)
        end++;
      mark_notices (lines, first, end);
      mark_signature (lines, first, end);
    }
}

GArray *
esp_passages_find (const char *text, gssize length)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  g_autoptr (GArray) array = split_lines (text, size);
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (EspPassage));
  Line *lines = (Line *) array->data;
  EspPassage *last = NULL;

  mark_earlier_messages (lines, array->len);
  mark_endings (lines, array->len);

  for (guint i = 0; i < array->len; i++)
    {
      /* An empty line goes with what is above it. */
      if (last == NULL || (lines[i].length > 0 && lines[i].kind != last->kind))
        {
          EspPassage passage = { lines[i].offset, 0, lines[i].kind };

          g_array_append_val (passages, passage);
          last = &g_array_index (passages, EspPassage, passages->len - 1);
        }
      last->end = i + 1 < array->len ? lines[i + 1].offset : size;
    }

  return passages;
}

char *
esp_passages_dup_text (const char *text, gssize length, EspPassageKind kinds)
{
  g_autoptr (GArray) passages = esp_passages_find (text, length);
  GString *kept = g_string_new (NULL);

  for (guint i = 0; i < passages->len; i++)
    {
      const EspPassage *passage = &g_array_index (passages, EspPassage, i);

      if ((passage->kind & kinds) == 0)
        continue;
      if (kept->len > 0 && !g_str_has_suffix (kept->str + kept->len - MIN (kept->len, 2), "\n\n"))
        g_string_append_c (kept, '\n');
      g_string_append_len (kept, text + passage->start, (gssize) (passage->end - passage->start));
    }

  return g_string_free (kept, FALSE);
}
