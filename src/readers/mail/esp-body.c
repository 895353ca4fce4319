#include "readers/mail/esp-body.h"

#include "readers/esp-document-file.h"
#include "readers/esp-html.h"
#include "readers/mail/esp-header-text.h"
#include "readers/mail/esp-plain-text.h"

/* A plain alternative says the same as the HTML if half of a sample of its words is there. Short
 * words would be found by chance. */
#define SAMPLED_WORDS 8
#define SAMPLED_WORD_MIN 4
#define SAMPLED_WORD_MAX 40

/* Bytes of text after which no more attachments are read. */
#define TEXT_MAX ((gsize) 32 << 20)

static void add_part (EspBody *self, const EspPart *part);

static void
trim_end (EspBody *self)
{
  gsize length = self->text->len;

  while (length > 0 && g_ascii_isspace (self->text->str[length - 1]))
    length--;
  g_string_truncate (self->text, length);

  for (; self->styles != NULL && self->n_trimmed < self->styles->len; self->n_trimmed++)
    {
      EspStyle *style = &g_array_index (self->styles, EspStyle, self->n_trimmed);

      style->start = MIN (style->start, length);
      style->end = MIN (style->end, length);
    }
}

static void
begin_paragraph (EspBody *self)
{
  trim_end (self);
  if (self->text->len > 0)
    g_string_append (self->text, "\n\n");
}

static gboolean
is_html (const EspPart *part)
{
  return g_str_equal (part->type, "text/html") || g_str_equal (part->type, "application/xhtml+xml");
}

/* What mail programs show in line. */
static gboolean
is_prose (const EspPart *part)
{
  static const char *const types[] = { "text/plain",
                                       "text/enriched",
                                       "text/richtext",
                                       "text/markdown",
                                       "text/rfc822-headers",
                                       "message/delivery-status",
                                       "message/disposition-notification",
                                       "application/pgp",
                                       NULL };

  return is_html (part) || g_strv_contains (types, part->type);
}

static void
add_text (EspBody *self, const EspPart *part, GArray *styles)
{
  begin_paragraph (self);
  if (is_html (part) || esp_part_is (part, "text/enriched") || esp_part_is (part, "text/richtext"))
    esp_html_append (self->text, styles, NULL, part->content.start,
                     esp_slice_length (part->content), part->charset);
  else
    self->encrypted |= esp_plain_text_append (self->text, part);
}

static void
add_forwarded (EspBody *self, const EspPart *message)
{
  static const struct
  {
    EspHeaderName name;
    const char *label; /* Not translated: the kept text is the same in every locale. */
  } shown[] = {
    { ESP_HEADER_FROM, "From" }, { ESP_HEADER_TO, "To" },           { ESP_HEADER_CC, "Cc" },
    { ESP_HEADER_DATE, "Date" }, { ESP_HEADER_SUBJECT, "Subject" },
  };

  begin_paragraph (self);
  for (gsize i = 0; i < G_N_ELEMENTS (shown); i++)
    {
      g_autofree char *value =
          esp_header_dup_text (message->headers.first[shown[i].name], message->charset);

      if (value != NULL)
        g_string_append_printf (self->text, "%s: %s\n", shown[i].label, value);
    }
  add_part (self, message);
}

/* Whether most of the words of @plain, sampled evenly, are in @rich. */
static gboolean
says_the_same (EspSlice plain, EspSlice rich)
{
  gsize step = esp_slice_length (plain) / SAMPLED_WORDS;
  guint n_sampled = 0, n_found = 0;

  for (const char *at = plain.start; at < plain.end && n_sampled < 2 * SAMPLED_WORDS;)
    {
      const char *word = at;
      gsize length;

      while (at < plain.end && (g_ascii_isalpha (*at) || (guchar) *at >= 0x80))
        at++;
      length = at++ - word;

      /* Words within a link's address are not shown in the HTML. */
      if (length < SAMPLED_WORD_MIN || (word > plain.start && !g_ascii_isspace (word[-1]))
          || esp_slice_has_prefix ((EspSlice){ word, plain.end }, "http"))
        continue;
      n_sampled++;
      n_found += memmem (rich.start, esp_slice_length (rich), word, MIN (length, SAMPLED_WORD_MAX))
                 != NULL;
      at = MIN (at + step, plain.end);
    }

  return rich.start < rich.end && 2 * n_found >= n_sampled;
}

static gboolean
is_plain_alternative (const EspPart *part)
{
  return g_str_equal (part->type, "text/plain") && !part->is_attachment;
}

/* The richest form is the one that its sender saw. A plain one stays too if it says something else,
 * since either may be a mere stub or a list's footer. */
static void
add_alternatives (EspBody *self, GPtrArray *parts)
{
  const EspPart *richest = NULL;
  gsize start = self->text->len;

  for (guint i = 0; i < parts->len; i++)
    {
      const EspPart *part = parts->pdata[i];

      if (is_html (part) || esp_part_is (part, "multipart/"))
        richest = part;
    }
  if (richest != NULL)
    add_part (self, richest);

  for (guint i = 0; i < parts->len; i++)
    {
      const EspPart *part = parts->pdata[i];
      gsize end;

      if (part != richest && !is_prose (part) && !esp_part_is (part, "multipart/"))
        add_part (self, part);
      if (part == richest || !is_prose (part)
          || (self->text->len > start && !is_plain_alternative (part)))
        continue;

      trim_end (self);
      end = self->text->len;
      add_text (self, part, NULL);
      if (says_the_same ((EspSlice){ self->text->str + end, self->text->str + self->text->len },
                         (EspSlice){ self->text->str + MIN (start, end), self->text->str + end }))
        g_string_truncate (self->text, end);
    }
}

static void
add_leaf (EspBody *self, const EspPart *part)
{
  gboolean named = part->is_attachment || (part->filename != NULL && self->text->len > 0);

  if (g_str_has_suffix (part->type, "pkcs7-mime"))
    self->encrypted = TRUE;
  else if (is_prose (part) && !named)
    add_text (self, part, self->styles);
  else if (!g_str_has_suffix (part->type, "pgp-signature")
           && !g_str_has_suffix (part->type, "pkcs7-signature"))
    g_ptr_array_add (self->attachments, (gpointer) part);
}

static void
add_part (EspBody *self, const EspPart *part)
{
  if (part->children == NULL)
    add_leaf (self, part);
  else if (esp_part_is (part, "multipart/encrypted"))
    self->encrypted = TRUE;
  else if (esp_part_is (part, "multipart/alternative"))
    add_alternatives (self, part->children);
  else if (esp_part_is_message (part))
    {
      if (part->is_attachment || part->filename != NULL)
        g_ptr_array_add (self->attachments, (gpointer) part);
      add_forwarded (self, part->children->pdata[0]);
    }
  else
    for (guint i = 0; i < part->children->len; i++)
      add_part (self, part->children->pdata[i]);
}

void
esp_body_init (EspBody *self, const EspPart *message, GArray *styles)
{
  *self = (EspBody){ g_string_new (NULL), styles, g_ptr_array_new () };
  add_part (self, message);
  trim_end (self);
}

void
esp_body_clear (EspBody *self)
{
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
  g_clear_pointer (&self->attachments, g_ptr_array_unref);
}

static gboolean
may_be_document (const EspPart *part)
{
  return part->children == NULL && part->content.start < part->content.end
         && !esp_part_is (part, "image/") && !esp_part_is (part, "audio/")
         && !esp_part_is (part, "video/");
}

static void
add_document (EspBody *self, const EspPart *part)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_static (part->content.start, esp_slice_length (part->content));
  g_autofree char *text =
      esp_document_file_read_attached (part->filename != NULL ? part->filename : "", bytes);

  if (text != NULL)
    {
      begin_paragraph (self);
      g_string_append (self->text, text);
    }
}

gsize
esp_body_append_attached (EspBody *self)
{
  gsize own = self->text->len;
  gboolean encrypted = self->encrypted;

  for (guint i = 0; i < self->attachments->len && self->text->len < TEXT_MAX; i++)
    {
      const EspPart *part = self->attachments->pdata[i];

      if (esp_part_is (part, "text/") && !esp_part_is (part, "text/rtf"))
        add_text (self, part, NULL);
      else if (may_be_document (part))
        add_document (self, part);
    }
  trim_end (self);
  self->encrypted = encrypted;

  return self->text->len - own;
}
