#include "readers/esp-text-flow.h"

#include <string.h>

#include "readers/esp-charset.h"

/* Quote marks on one line: deeper quotes look no different, and each line would pay for them. */
#define QUOTE_DEPTH_MAX 16

#define NO_BREAK_SPACE 0xa0

void
esp_text_flow_init (EspTextFlow *self, GString *text)
{
  *self = (EspTextFlow){ .text = text, .start = text->len, .first_word = G_MAXSIZE };
}

void
esp_text_flow_break (EspTextFlow *self, guint count)
{
  if (!self->joins)
    self->breaks = MAX (self->breaks, count);
}

static void
repeat (GString *text, char byte, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_c (text, byte);
}

static void
begin_line (EspTextFlow *self)
{
  guint depth = MIN (self->quote_depth, QUOTE_DEPTH_MAX);

  for (guint i = 0; self->text->len > self->start && i < self->breaks; i++)
    {
      repeat (self->text, '>', i > 0 ? MIN (depth, self->last_depth) : 0);
      g_string_append_c (self->text, '\n');
    }
  repeat (self->text, '>', depth);
  repeat (self->text, ' ', depth > 0);
  self->last_depth = depth;
  self->n_lines++;
}

static void
pay (EspTextFlow *self)
{
  gboolean new_line = self->breaks > 0 || self->text->len == self->start;

  if (new_line)
    begin_line (self);
  else if (self->tabs > 0)
    repeat (self->text, '\t', self->tabs);
  else if (self->space)
    g_string_append_c (self->text, ' ');

  self->first_word = MIN (self->first_word, self->text->len);
  if (new_line)
    repeat (self->text, '\t', self->indent);
  if (self->marker[0] != '\0')
    g_string_append (self->text, self->marker);

  self->breaks = self->tabs = self->indent = 0;
  self->space = self->joins = FALSE;
  self->marker[0] = '\0';
}

static void
add_word (EspTextFlow *self, const char *word, gsize length)
{
  pay (self);
  g_string_append_len (self->text, word, (gssize) length);
}

static void
add_space (EspTextFlow *self, char space)
{
  if (self->preformatted == 0)
    self->space = TRUE;
  else if (space == '\n')
    self->breaks++;
  else if (space != '\r')
    add_word (self, space == '\t' ? "\t" : " ", 1);
}

/* Newsletters pad their previews with these, and spam hides its words with them. */
static gboolean
is_invisible (gunichar character, gboolean in_word)
{
  return character == 0xad || character == 0x34f || character == 0x200b || character == 0xfeff
         || (character == 0x200c && !in_word);
}

static void
add_foreign (EspTextFlow *self, gunichar character)
{
  char bytes[8];

  if (character == NO_BREAK_SPACE)
    add_space (self, ' ');
  else if (g_unichar_validate (character)
           && !is_invisible (character, !self->space && self->breaks == 0))
    add_word (self, bytes, g_unichar_to_utf8 (esp_charset_repair (character), bytes));
}

void
esp_text_flow_add (EspTextFlow *self, const char *characters, gsize length)
{
  const char *end = characters + length;

  for (const char *at = characters; at < end;)
    {
      const char *run = at;

      /* Words with single spaces between them go in at once. */
      while (at < end
             && ((signed char) *at > ' '
                 || (*at == ' ' && at > run && at + 1 < end && (signed char) at[1] > ' ')))
        at++;

      if (at > run)
        add_word (self, run, at - run);
      else if ((guchar) *at <= ' ')
        add_space (self, *at++);
      else
        {
          add_foreign (self, g_utf8_get_char_validated (at, end - at));
          at = MIN (g_utf8_next_char (at), end);
        }
    }
}
