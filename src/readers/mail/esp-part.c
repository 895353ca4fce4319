#include "config.h"

#include "readers/mail/esp-part.h"

#include <glib/gi18n-lib.h>

#include "base/esp-error.h"
#include "readers/esp-mbox.h"
#include "readers/mail/esp-header-text.h"
#include "readers/mail/esp-signed-data.h"
#include "readers/mail/esp-transfer.h"

/* Bytes of a type or a disposition that are read: a long file name, encoded, has a thousand. */
#define PARAMETERS_MAX 8192

typedef struct
{
  guint n_parts;
  gsize decoded; /* Bytes, which encodings inside encodings could multiply. */
  GError **error;
} Parser;

static EspPart *parse_part (Parser *parser, EspSlice entity, const char *type, guint depth);

void
esp_part_free (EspPart *self)
{
  g_clear_pointer (&self->children, g_ptr_array_unref);
  g_free (self->type);
  g_free (self->charset);
  g_free (self->filename);
  g_free (self->boundary);
  g_free (self->decoded);
  g_free (self->unwrapped);
  g_free (self);
}

gboolean
esp_part_is (const EspPart *self, const char *prefix)
{
  return g_str_has_prefix (self->type, prefix);
}

gboolean
esp_part_is_message (const EspPart *self)
{
  return g_str_equal (self->type, "message/rfc822") || g_str_equal (self->type, "message/global")
         || g_str_equal (self->type, "message/news");
}

static char *
dup_parameters (EspSlice value)
{
  value.end = value.start + MIN (esp_slice_length (value), PARAMETERS_MAX);

  return esp_header_dup_line (value, NULL);
}

static gboolean
parameter_is (GMimeContentType *type, const char *name, const char *expected)
{
  const char *value = g_mime_content_type_get_parameter (type, name);

  return value != NULL && g_ascii_strcasecmp (value, expected) == 0;
}

static void
read_type (EspPart *self, EspSlice value)
{
  g_autofree char *line = dup_parameters (value);
  GMimeContentType *type = g_mime_content_type_parse (NULL, line);
  g_autofree char *name = g_mime_content_type_get_mime_type (type);

  /* GMime takes what makes no sense for binary data; RFC 2045 says plain text. */
  if (strchr (line, '/') != NULL)
    self->type = esp_header_tidy (g_ascii_strdown (name, -1));
  self->charset = g_strdup (g_mime_content_type_get_parameter (type, "charset"));
  self->boundary = g_strdup (g_mime_content_type_get_parameter (type, "boundary"));
  self->filename = esp_header_tidy (g_strdup (g_mime_content_type_get_parameter (type, "name")));
  self->flowed = parameter_is (type, "format", "flowed");
  self->delete_space = parameter_is (type, "delsp", "yes");
  g_object_unref (type);
}

static void
read_disposition (EspPart *self, EspSlice value)
{
  g_autofree char *line = dup_parameters (value);
  GMimeContentDisposition *disposition = g_mime_content_disposition_parse (NULL, line);
  const char *filename = g_mime_content_disposition_get_parameter (disposition, "filename");

  self->is_attachment = g_mime_content_disposition_is_attachment (disposition);
  if (filename != NULL)
    {
      g_free (self->filename);
      self->filename = esp_header_tidy (g_strdup (filename));
    }
  g_object_unref (disposition);
}

static void
decode (Parser *parser, EspPart *self, EspSlice value)
{
  g_autofree char *name = dup_parameters (value);
  GMimeContentEncoding encoding = g_mime_content_encoding_from_string (name);
  gsize length = esp_slice_length (self->content);

  if (length == 0
      || (encoding != GMIME_CONTENT_ENCODING_BASE64 && encoding != GMIME_CONTENT_ENCODING_UUENCODE
          && encoding != GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE))
    return;

  self->decoded = g_malloc (length + ESP_TRANSFER_SLACK);
  self->is_binary =
      encoding != GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE && !esp_part_is (self, "text/");
  length = esp_transfer_decode (encoding, self->content, self->decoded);
  self->content = (EspSlice){ self->decoded, self->decoded + length };
  parser->decoded += length;
}

static gboolean
add_child (Parser *parser, EspPart *self, EspSlice entity, guint depth)
{
  const char *type = esp_part_is (self, "multipart/digest") ? "message/rfc822" : "text/plain";
  EspPart *child = parse_part (parser, entity, type, depth + 1);

  if (child == NULL)
    return FALSE;

  if (self->children == NULL)
    self->children = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_part_free);
  g_ptr_array_add (self->children, child);

  return TRUE;
}

/* Takes all up to the next delimiter's line, and that line, off @rest. Returns where the line
 * starts, or NULL if there is none. */
static const char *
take_to_delimiter (EspSlice *rest, const char *delimiter, gboolean *closes)
{
  const char *start = rest->start;

  for (const char *found; (found = esp_slice_find (*rest, delimiter)) != NULL;)
    {
      EspSlice tail;

      rest->start = found + strlen (delimiter);
      tail = esp_lines_take (rest);
      if (found > start && !esp_is_line_end (found[-1]))
        continue;

      if ((*closes = esp_slice_has_prefix (tail, "--")))
        tail.start += 2;
      while (tail.start < tail.end && g_ascii_isspace (*tail.start))
        tail.start++;
      if (tail.start == tail.end)
        return found;
    }

  return NULL;
}

static gboolean
split (Parser *parser, EspPart *self, guint depth)
{
  g_autofree char *delimiter = g_strconcat ("--", self->boundary, NULL);
  EspSlice rest = self->content;
  gboolean closed = FALSE;

  if (self->boundary == NULL || take_to_delimiter (&rest, delimiter, &closed) == NULL)
    return TRUE;

  while (!closed && esp_lines_skip_empty (rest).start < rest.end)
    {
      EspSlice entity = rest;
      const char *end = take_to_delimiter (&rest, delimiter, &closed);

      if (end != NULL)
        entity = esp_lines_chomp ((EspSlice){ entity.start, end });
      closed |= end == NULL;
      if (!add_child (parser, self, entity, depth))
        return FALSE;
    }

  return TRUE;
}

static gboolean
parse_children (Parser *parser, EspPart *self, guint depth)
{
  gsize length;

  if (esp_part_is_message (self))
    return add_child (parser, self, esp_mbox_skip_separators (self->content), depth);

  if (g_str_has_suffix (self->type, "pkcs7-mime")
      && (self->unwrapped = esp_signed_data_unwrap (self->content, &length)) != NULL)
    {
      parser->decoded += length;
      return add_child (parser, self, (EspSlice){ self->unwrapped, self->unwrapped + length },
                        depth);
    }

  if (!esp_part_is (self, "multipart/"))
    return TRUE;
  if (!split (parser, self, depth))
    return FALSE;

  /* Where the boundary never shows, a person can still read what is there. */
  if (self->children == NULL)
    {
      g_free (self->type);
      self->type = g_strdup ("text/plain");
    }

  return TRUE;
}

static gboolean
check_limits (const Parser *parser, const EspPart *self, guint depth)
{
  GError **error = parser->error;

  if (depth > ESP_PART_DEPTH_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                 _ ("A message has parts nested more than %d deep"), ESP_PART_DEPTH_MAX);
  else if (parser->n_parts > ESP_PARTS_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("A message has more than %d parts"),
                 ESP_PARTS_MAX);
  else if (self->headers.longest > ESP_HEADER_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("A message has a header longer than %u MB"),
                 (guint) (ESP_HEADER_MAX >> 20));
  else if (parser->decoded > ESP_MESSAGE_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("A message is larger than %u MB"),
                 (guint) (ESP_MESSAGE_MAX >> 20));
  else
    return TRUE;

  return FALSE;
}

static EspPart *
parse_part (Parser *parser, EspSlice entity, const char *type, guint depth)
{
  g_autoptr (EspPart) self = g_new0 (EspPart, 1);
  const EspSlice *headers = self->headers.first;

  esp_headers_scan (&self->headers, entity);
  self->content = self->headers.body;
  parser->n_parts++;
  if (!check_limits (parser, self, depth))
    return NULL;

  if (headers[ESP_HEADER_CONTENT_TYPE].start != NULL)
    read_type (self, headers[ESP_HEADER_CONTENT_TYPE]);
  if (self->type == NULL)
    self->type = g_strdup (type);
  if (headers[ESP_HEADER_CONTENT_DISPOSITION].start != NULL)
    read_disposition (self, headers[ESP_HEADER_CONTENT_DISPOSITION]);

  /* A multipart has no encoding of its own, whatever it says. */
  if (headers[ESP_HEADER_CONTENT_TRANSFER_ENCODING].start != NULL
      && !esp_part_is (self, "multipart/"))
    decode (parser, self, headers[ESP_HEADER_CONTENT_TRANSFER_ENCODING]);

  return parse_children (parser, self, depth) ? g_steal_pointer (&self) : NULL;
}

EspPart *
esp_part_parse (EspSlice message, GError **error)
{
  return parse_part (&(Parser){ .error = error }, message, "text/plain", 0);
}
