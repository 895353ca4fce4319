#include "readers/esp-mbox.h"

#include "readers/esp-headers.h"
#include "text/esp-cues.h"

#define FROM "From "
#define FROM_LENGTH (sizeof FROM - 1)

/* The date on the first line of every patch from git, which is often pasted into a body. */
#define GIT_DATE " Mon Sep 17 00:00:00 2001"

/* Bytes of a separator: an address and a date. */
#define SEPARATOR_MAX 512

/* Bytes after a separator in which mail headers must show. */
#define LOOKAHEAD ((gsize) 32 << 10)

/* Bytes read at a time: system calls against the processor's cache. */
#define CHUNK ((gsize) 128 << 10)

/* Empty lines and stray separators that may stand between two messages. */
#define GAP_MAX 8

struct _EspMbox
{
  EspReadFunc read;
  gpointer source;
  GError *error;
  gboolean ended;

  char *buffer;
  gsize capacity;
  guint64 base, filled; /* The stream's offsets of the buffer's start and of its last byte's end. */
  guint64 kept;         /* What lies before this offset is no longer needed. */
  guint64 next;         /* Where the next message's separator stands. */
};

static gboolean
has_time (EspSlice line)
{
  return esp_line_has_time (line.start, esp_slice_length (line));
}

/* "From SENDER DATE", where SENDER may be a dash or a name, and some writers give no DATE. */
static gboolean
looks_like_separator (EspSlice line)
{
  EspSlice sender, date;

  line = esp_lines_skip_empty (line);
  if (!esp_slice_has_prefix (line, FROM) || esp_slice_length (line) > SEPARATOR_MAX)
    return FALSE;

  while (line.end > line.start + FROM_LENGTH && g_ascii_isspace (line.end[-1]))
    line.end--;
  sender = (EspSlice){ line.start + FROM_LENGTH, line.start + FROM_LENGTH };
  while (sender.end < line.end && *sender.end != ' ')
    sender.end++;
  date = (EspSlice){ sender.end, line.end };

  if (date.start == date.end)
    return sender.start == sender.end || *sender.start == '-'
           || esp_slice_has_prefix (sender, "MAILER-DAEMON")
           || (esp_slice_find (sender, "@") != NULL && g_ascii_isalnum (sender.end[-1]));

  /* "From 9:00 to 17:00" is prose. */
  return has_time (date) && !has_time (sender)
         && (esp_slice_find (date, " 19") != NULL || esp_slice_find (date, " 20") != NULL
             || esp_slice_find (sender, "@") != NULL || *sender.start == '-');
}

EspSlice
esp_mbox_skip_separators (EspSlice message)
{
  for (int i = 0; i < GAP_MAX; i++)
    {
      EspSlice rest = message = esp_lines_skip_empty (message);
      EspSlice line = esp_lines_take (&rest);

      /* "From : alice" is an old way to write a header. */
      if (!(esp_slice_has_prefix (line, FROM) || esp_slice_has_prefix (line, ">" FROM))
          || esp_slice_has_prefix (line, FROM ":"))
        break;
      message = rest;
    }

  return message;
}

static gboolean
is_separator (EspSlice ahead)
{
  EspSlice rest = ahead;
  EspHeaders headers;

  if (!looks_like_separator (esp_lines_take (&rest)))
    return FALSE;

  esp_headers_scan (&headers, esp_mbox_skip_separators (rest));

  return headers.n_known >= (headers.starts_well ? 1 : 2)
         || (headers.starts_well && headers.longest > LOOKAHEAD / 2);
}

gboolean
esp_mbox_sniff (EspSlice head)
{
  EspHeaders headers;

  head = esp_lines_skip_empty (head);
  if (!esp_slice_has_prefix (head, FROM) || esp_slice_has_prefix (head, FROM ":"))
    return FALSE;

  esp_headers_scan (&headers, esp_mbox_skip_separators (head));

  return headers.n_known >= 2 || is_separator (head);
}

EspMbox *
esp_mbox_new (EspReadFunc read, gpointer source, guint64 offset, EspSlice head)
{
  EspMbox *self = g_new0 (EspMbox, 1);

  self->read = read;
  self->source = source;
  self->capacity = esp_slice_length (head) + 2 * CHUNK;
  self->buffer = g_malloc (self->capacity);
  self->base = self->kept = self->next = offset;
  self->filled = offset + esp_slice_length (head);
  if (head.start != NULL)
    memcpy (self->buffer, head.start, esp_slice_length (head));

  return self;
}

void
esp_mbox_free (EspMbox *self)
{
  g_clear_error (&self->error);
  g_free (self->buffer);
  g_free (self);
}

static void
make_room (EspMbox *self)
{
  gsize needed = self->filled - self->kept;

  if (self->filled - self->base + CHUNK <= self->capacity)
    return;

  memmove (self->buffer, self->buffer + (self->kept - self->base), needed);
  self->base = self->kept;
  self->capacity = needed + needed / 4 + 2 * CHUNK;
  self->buffer = g_realloc (self->buffer, self->capacity);
}

/* The stream from @from, for @length bytes or to its end. Valid until the next call. */
static EspSlice
peek (EspMbox *self, guint64 from, gsize length)
{
  while (!self->ended && self->filled < from + length)
    {
      gssize count;

      make_room (self);
      count = self->read (self->source, self->buffer + (self->filled - self->base), CHUNK,
                          &self->error);
      self->ended = count <= 0;
      self->filled += MAX (count, 0);
    }

  return (EspSlice){ self->buffer + (MIN (from, self->filled) - self->base),
                     self->buffer + (MIN (from + length, self->filled) - self->base) };
}

/* Where the line begins whose "From " is at @at, or 0 if that is not at a line's start. */
static guint64
find_line_start (EspMbox *self, guint64 at)
{
  const gsize mark = strlen (ESP_BYTE_ORDER_MARK);
  const char *from = self->buffer + (at - self->base);

  if (esp_is_line_end (from[-1]))
    return at;

  /* Files that were joined keep their byte order marks. */
  if (at > self->kept + mark && memcmp (from - mark, ESP_BYTE_ORDER_MARK, mark) == 0)
    return at - mark;

  return 0;
}

/* The first separator from @from on, or the stream's end. */
static guint64
find_separator (EspMbox *self, guint64 from, gboolean among_patches)
{
  for (;;)
    {
      EspSlice ahead = peek (self, from, CHUNK / 4);
      const char *found = esp_slice_find_rare (ahead, FROM);
      guint64 line;

      if (found == NULL && esp_slice_length (ahead) < CHUNK / 4)
        return self->filled;

      from += (found != NULL ? found : ahead.end - FROM_LENGTH) - ahead.start;
      if (from - self->next > ESP_MESSAGE_MAX)
        self->kept = from - SEPARATOR_MAX;
      if (found == NULL)
        continue;

      if ((line = find_line_start (self, from)) != 0 && is_separator (peek (self, from, LOOKAHEAD)))
        {
          ahead = peek (self, from, SEPARATOR_MAX);
          if (among_patches || esp_slice_find (esp_lines_take (&ahead), GIT_DATE) == NULL)
            return line;
        }
      from += FROM_LENGTH;
    }
}

/* Where the message that seems to end at @end does end, if it has a Content-Length that reaches
 * further and leads exactly to a separator or to the stream's end. */
static guint64
apply_content_length (EspMbox *self, guint64 end)
{
  EspSlice message = peek (self, self->next, end - self->next);
  EspSlice ahead, rest;
  EspHeaders headers;
  guint64 length, claimed;

  esp_headers_scan (&headers, esp_mbox_skip_separators (message));
  length = esp_header_to_number (headers.first[ESP_HEADER_CONTENT_LENGTH], 10);
  if (length <= esp_slice_length (headers.body) || length > ESP_MESSAGE_MAX)
    return end;

  claimed = self->next + (headers.body.start - message.start) + length;
  ahead = peek (self, claimed, LOOKAHEAD);
  rest = esp_lines_skip_empty (ahead);
  if (claimed > self->filled || !(rest.start == rest.end || is_separator (rest)))
    return end;

  return claimed + (rest.start - ahead.start);
}

/* @message without the empty line and any stray separators that follow it. */
static EspSlice
trim_gap (EspSlice message, gboolean *has_gap)
{
  EspSlice kept = message;

  for (int i = 0; i < GAP_MAX; i++)
    {
      EspSlice line = esp_lines_chomp (message);

      line.start = line.end;
      while (line.start > message.start && !esp_is_line_end (line.start[-1])
             && esp_slice_length (line) <= SEPARATOR_MAX)
        line.start--;
      if (i == 0)
        *has_gap = line.start == line.end;

      if (line.start != line.end && !(looks_like_separator (line) && has_time (line)))
        break;
      if (line.start != line.end || i == 0)
        kept.end = line.start;
      message.end = line.start;
    }

  return kept;
}

static gboolean
cut_message (EspMbox *self, EspMboxMessage *message)
{
  EspSlice head = peek (self, self->next, LOOKAHEAD);
  EspSlice rest = esp_lines_skip_empty (head);
  gboolean among_patches = esp_slice_find (esp_lines_take (&rest), GIT_DATE) != NULL;
  gsize skipped = esp_mbox_skip_separators (head).start - head.start;
  guint64 end = find_separator (self, self->next + MAX (skipped, 1), among_patches);
  gboolean has_gap = TRUE;

  *message = (EspMboxMessage){ .offset = self->next };
  if (end - self->next <= ESP_MESSAGE_MAX)
    {
      EspSlice bytes;

      end = apply_content_length (self, end);
      bytes = trim_gap (peek (self, self->next + skipped, end - self->next - skipped), &has_gap);
      message->size = esp_slice_length (bytes);
      message->bytes = g_memdup2 (bytes.start, message->size);
    }

  message->length = end - self->next;
  message->cut_short = !has_gap && self->ended && end == self->filled;
  self->next = self->kept = end;

  return message->bytes != NULL || message->length > ESP_MESSAGE_MAX;
}

gboolean
esp_mbox_next (EspMbox *self, EspMboxMessage *message, GError **error)
{
  gboolean found = FALSE;

  while (!found && esp_slice_length (peek (self, self->next, 1)) > 0)
    found = cut_message (self, message);

  /* The message in which reading failed is not whole. */
  if (self->error != NULL && self->next == self->filled)
    {
      if (found)
        g_clear_pointer (&message->bytes, g_free);
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }

  return found;
}

gsize
esp_mbox_unescape (char *bytes, gsize length)
{
  EspSlice rest = { bytes, bytes + length };
  const char *copied = bytes;
  char *kept = bytes;

  for (const char *found; (found = esp_slice_find_escape (rest)) != NULL;
       rest.start = found + 1 + FROM_LENGTH)
    {
      const char *line = found;

      while (line > rest.start && line[-1] == '>')
        line--;
      if (line > bytes && (line == rest.start || !esp_is_line_end (line[-1])))
        continue;

      memmove (kept, copied, found - copied);
      kept += found - copied;
      copied = found + 1;
    }
  if (kept != copied)
    memmove (kept, copied, rest.end - copied);

  return length - (copied - kept);
}
