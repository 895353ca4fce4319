#include "readers/esp-headers.h"

#define NAME(text)          \
  {                         \
    text, sizeof (text) - 1 \
  }

static const struct
{
  const char *text;
  gsize length;
} names[ESP_N_HEADERS] = {
  [ESP_HEADER_FROM] = NAME ("from"),
  [ESP_HEADER_TO] = NAME ("to"),
  [ESP_HEADER_CC] = NAME ("cc"),
  [ESP_HEADER_SUBJECT] = NAME ("subject"),
  [ESP_HEADER_DATE] = NAME ("date"),
  [ESP_HEADER_MESSAGE_ID] = NAME ("message-id"),
  [ESP_HEADER_REFERENCES] = NAME ("references"),
  [ESP_HEADER_IN_REPLY_TO] = NAME ("in-reply-to"),
  [ESP_HEADER_REPLY_TO] = NAME ("reply-to"),
  [ESP_HEADER_LIST_ID] = NAME ("list-id"),
  [ESP_HEADER_RECEIVED] = NAME ("received"),
  [ESP_HEADER_RETURN_PATH] = NAME ("return-path"),
  [ESP_HEADER_CONTENT_TYPE] = NAME ("content-type"),
  [ESP_HEADER_CONTENT_TRANSFER_ENCODING] = NAME ("content-transfer-encoding"),
  [ESP_HEADER_CONTENT_DISPOSITION] = NAME ("content-disposition"),
  [ESP_HEADER_CONTENT_ID] = NAME ("content-id"),
  [ESP_HEADER_CONTENT_LENGTH] = NAME ("content-length"),
  [ESP_HEADER_GMAIL_LABELS] = NAME ("x-gmail-labels"),
  [ESP_HEADER_KEYWORDS] = NAME ("x-keywords"),
  [ESP_HEADER_LABEL] = NAME ("x-label"),
  [ESP_HEADER_MOZILLA_KEYS] = NAME ("x-mozilla-keys"),
  [ESP_HEADER_MOZILLA_STATUS] = NAME ("x-mozilla-status"),
  [ESP_HEADER_MOZILLA_STATUS2] = NAME ("x-mozilla-status2"),
};

G_STATIC_ASSERT (ESP_N_HEADERS <= 32);

static gboolean
is_blank (char byte)
{
  return byte == ' ' || byte == '\t';
}

static EspHeaderName
look_up (const char *name, gsize length)
{
  for (int i = ESP_HEADER_OTHER + 1; i < ESP_N_HEADERS; i++)
    if (names[i].length == length && names[i].text[0] == (name[0] | 0x20)
        && g_ascii_strncasecmp (name, names[i].text, length) == 0)
      return i;

  return ESP_HEADER_OTHER;
}

/* If @line is a header, takes its folded lines off @rest. */
static gboolean
take_header (EspSlice line, EspSlice *rest, EspHeaderName *name, EspSlice *value)
{
  const char *at = line.start;
  gsize length;

  while (at < line.end && *at != ':' && (guchar) (*at - '!') <= '~' - '!')
    at++;
  length = at - line.start;
  while (at < line.end && is_blank (*at))
    at++;
  if (length == 0 || at == line.end || *at != ':')
    return FALSE;

  *name = look_up (line.start, length);
  *value = (EspSlice){ at + 1, line.end };
  while (rest->start < rest->end && is_blank (*rest->start))
    value->end = esp_lines_take (rest).end;

  return TRUE;
}

void
esp_headers_scan (EspHeaders *self, EspSlice entity)
{
  EspSlice rest = entity;
  const char *stray = NULL; /* The first line that is no header, since the last that is. */

  memset (self, 0, sizeof *self);
  while (rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);
      EspHeaderName name;
      EspSlice value;

      if (line.start == line.end)
        break;
      if (!take_header (line, &rest, &name, &value))
        {
          stray = stray != NULL ? stray : line.start;
          continue;
        }

      self->starts_well |= line.start == entity.start;
      self->longest = MAX (self->longest, esp_slice_length (value));
      if (name == ESP_HEADER_OTHER && self->n_known == 0)
        continue;

      stray = NULL;
      if (self->first[name].start != NULL)
        self->repeated |= 1U << name;
      else
        {
          self->first[name] = value;
          self->n_known += name != ESP_HEADER_OTHER;
        }
    }

  self->body = (EspSlice){ stray != NULL ? stray : rest.start, entity.end };
}

gboolean
esp_headers_next (const EspHeaders *self, EspHeaderName name, EspSlice *value)
{
  EspSlice rest = { value->end, self->body.start };

  if (value->start == NULL)
    {
      *value = self->first[name];
      return value->start != NULL;
    }

  while ((self->repeated & (1U << name)) != 0 && rest.start < rest.end)
    {
      EspSlice line = esp_lines_take (&rest);
      EspHeaderName found;

      if (take_header (line, &rest, &found, value) && found == name)
        return TRUE;
    }

  return FALSE;
}

guint64
esp_header_to_number (EspSlice value, guint base)
{
  char digits[32] = "";

  if (value.start != NULL)
    memcpy (digits, value.start, MIN (esp_slice_length (value), sizeof digits - 1));

  return g_ascii_strtoull (digits, NULL, base);
}

void
esp_header_unfold (GString *line, EspSlice value)
{
  gsize start = line->len;
  char *kept = g_string_set_size (line, start + esp_slice_length (value))->str + start;
  gboolean apart = FALSE;

  for (const char *at = value.start; at < value.end; at++)
    if ((guchar) *at <= ' ' && (*at == '\0' || g_ascii_isspace (*at)))
      apart = kept > line->str + start;
    else
      {
        if (apart)
          *kept++ = ' ';
        *kept++ = *at;
        apart = FALSE;
      }
  g_string_truncate (line, kept - line->str);
}
