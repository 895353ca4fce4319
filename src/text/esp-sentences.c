#include "text/esp-sentences.h"

#include <string.h>

/* Bytes. A line shorter than this was ended by its writer; a longer one may have been wrapped. */
#define SHORT_LINE 40

/* A full stop after one of these ends nothing. */
static const char *const abbreviations[] = {
  "bzw", "ca", "cf",  "co", "corp", "dr", "fig", "hr", "inc",  "jr", "ltd", "mlle",
  "mme", "mr", "mrs", "ms", "no",   "nr", "pp",  "st", "prof", "sr", "vgl", "vs",
};

/* These end a sentence even with no space after them. */
static const char *const wide_stops[] = { "。", "！", "？", "؟", "۔", "।" };

/* They belong to the sentence whose stop they follow. */
static const char *const closers[] = { ".", "!", "?", "\"", "'", ")", "]", "”", "’", "»", "」" };

typedef struct
{
  const char *text;
  gsize length;
} Text;

/* The length of whichever of @marks stands at @offset, or 0. */
static gsize
match (const Text *self, gsize offset, const char *const *marks, gsize n_marks)
{
  for (gsize i = 0; i < n_marks && offset < self->length; i++)
    if (self->text[offset] == marks[i][0] && strlen (marks[i]) <= self->length - offset
        && memcmp (self->text + offset, marks[i], strlen (marks[i])) == 0)
      return strlen (marks[i]);

  return 0;
}

static gsize
skip_closers (const Text *self, gsize offset)
{
  for (gsize length; (length = match (self, offset, closers, G_N_ELEMENTS (closers))) > 0;)
    offset += length;

  return offset;
}

static gsize
skip_space (const Text *self, gsize offset)
{
  while (offset < self->length && g_ascii_isspace (self->text[offset]))
    offset++;

  return offset;
}

static gunichar
character_at (const Text *self, gsize offset)
{
  return offset < self->length ? g_utf8_get_char (self->text + offset) : 0;
}

static gboolean
follows_abbreviation (const Text *self, gsize stop)
{
  gsize start = stop;

  while (start > 0 && g_ascii_isalpha (self->text[start - 1]))
    start--;
  if (start > 0 && ((guchar) self->text[start - 1] >= 0x80 || self->text[start - 1] == '\''))
    return FALSE;
  if (stop - start == 1)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (abbreviations); i++)
    if (strlen (abbreviations[i]) == stop - start
        && g_ascii_strncasecmp (self->text + start, abbreviations[i], stop - start) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
stop_ends_sentence (const Text *self, gsize stop, gsize after)
{
  if (after < self->length && !g_ascii_isspace (self->text[after]))
    return FALSE;
  if (self->text[stop] == '.')
    return !follows_abbreviation (self, stop);

  /* "Really?" she asked. */
  return !g_unichar_islower (character_at (self, skip_space (self, after)));
}

static gboolean
line_ends_sentence (const Text *self, gsize line_start, gsize line_end)
{
  gsize next = skip_space (self, line_end + 1);
  gunichar first = character_at (self, next);

  if (memchr (self->text + line_end + 1, '\n', next - line_end - 1) != NULL)
    return TRUE;
  if ((first == '-' || first == '*') && character_at (self, next + 1) == ' ')
    return TRUE;

  return first == 0x2022 || (line_end - line_start < SHORT_LINE && !g_unichar_islower (first));
}

/* The last space before @limit, or else the last boundary of characters. */
static gsize
cut_before (const Text *self, gsize start, gsize limit)
{
  const char *space = memrchr (self->text + start, ' ', limit - start);

  if (space != NULL)
    return space - self->text;
  while ((self->text[limit] & 0xC0) == 0x80 && limit > start + 1)
    limit--;

  return limit;
}

static gsize
find_end (const Text *self, gsize start, gsize *line_start)
{
  gsize limit = MIN (self->length, start + ESP_SENTENCE_MAX);

  for (gsize offset = start; offset < limit; offset++)
    {
      guchar byte = self->text[offset];
      gsize length;

      if (byte == '\n')
        {
          if (line_ends_sentence (self, *line_start, offset))
            return offset;
          *line_start = offset + 1;
        }
      else if (byte == '.' || byte == '!' || byte == '?')
        {
          gsize after = skip_closers (self, offset);

          if (stop_ends_sentence (self, offset, after))
            return after;
          offset = after - 1;
        }
      else if (byte >= 0xD8
               && (length = match (self, offset, wide_stops, G_N_ELEMENTS (wide_stops))) > 0)
        return skip_closers (self, offset + length);
    }

  return limit == self->length ? limit : cut_before (self, start, limit);
}

GArray *
esp_sentences_split (const char *text, gssize length)
{
  Text self = { text, length < 0 ? strlen (text) : (gsize) length };
  GArray *sentences = g_array_new (FALSE, FALSE, sizeof (EspSentence));
  gsize line_start = 0;

  for (gsize offset = 0, start; (start = skip_space (&self, offset)) < self.length;)
    {
      EspSentence sentence = { start, 0 };

      if (memchr (text + offset, '\n', start - offset) != NULL)
        line_start = start;
      offset = sentence.end = find_end (&self, start, &line_start);
      while (g_ascii_isspace (text[sentence.end - 1]))
        sentence.end--;
      g_array_append_val (sentences, sentence);
    }

  return sentences;
}
