#include "readers/mail/esp-mail-identity.h"

#include "readers/esp-identity.h"

#define VERSION "espalier mail 1\n"

static void
add_headers (EspIdentity *identity, const EspHeaders *headers)
{
  static const EspHeaderName names[] = { ESP_HEADER_MESSAGE_ID, ESP_HEADER_FROM, ESP_HEADER_DATE,
                                         ESP_HEADER_SUBJECT };
  g_autoptr (GString) lines = g_string_sized_new (256);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      esp_header_unfold (lines, headers->first[names[i]]);
      g_string_append_c (lines, '\n');
    }
  esp_identity_add (identity, lines->str, lines->len);
}

/* Leaves out every ">" before "From ", not only at a line's start: quoted-printable may join an
 * escaped line to the one before. Returns how many bytes it added. */
static guint64
add_lines (EspIdentity *identity, EspSlice rest)
{
  guint64 length = 0;

  while (rest.end > rest.start && rest.end[-1] == '\n')
    rest.end--;

  while (rest.start < rest.end)
    {
      const char *escape = esp_slice_find_escape (rest);
      const char *end = escape != NULL ? escape : rest.end;

      while (escape != NULL && end > rest.start && end[-1] == '>')
        end--;
      esp_identity_add (identity, rest.start, end - rest.start);
      length += end - rest.start;
      rest.start = escape != NULL ? escape + 1 : rest.end;
    }

  return length;
}

static void
add_content (EspIdentity *identity, const EspPart *part)
{
  EspSlice content = part->content;
  guint64 length = esp_slice_length (content);
  g_autofree char *copy = NULL;

  if (part->is_binary)
    esp_identity_add (identity, content.start, length);
  else
    {
      if (memchr (content.start, '\r', length) != NULL)
        {
          copy = g_memdup2 (content.start, length);
          content = (EspSlice){ copy, copy + esp_lines_normalise (copy, length) };
        }
      length = add_lines (identity, content);
    }

  /* Without this, text could move from one part to the next unseen. */
  length = GUINT64_TO_LE (length);
  esp_identity_add (identity, &length, sizeof length);
}

static void
add_part (EspIdentity *identity, const EspPart *part)
{
  if (part->children == NULL)
    add_content (identity, part);

  for (guint i = 0; part->children != NULL && i < part->children->len; i++)
    {
      const EspPart *child = part->children->pdata[i];

      if (esp_part_is_message (part))
        add_headers (identity, &child->headers);
      add_part (identity, child);
    }
}

void
esp_mail_identify (const EspPart *message, guint8 identity[ESP_IDENTITY_SIZE])
{
  EspIdentity hash;

  esp_identity_init (&hash);
  esp_identity_add (&hash, VERSION, strlen (VERSION));
  add_headers (&hash, &message->headers);
  add_part (&hash, message);
  esp_identity_finish (&hash, identity);
}
