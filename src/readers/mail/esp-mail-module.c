/* The mail module: one message's bytes as a record for the archive, or as rich text to be shown. */

#include "config.h"

#include "readers/esp-mail-module.h"

#include <glib/gi18n-lib.h>
#include <gmime/gmime.h>

#include "base/esp-error.h"
#include "readers/esp-labels.h"
#include "readers/esp-lack.h"
#include "readers/mail/esp-body.h"
#include "readers/mail/esp-header-text.h"
#include "readers/mail/esp-mail-identity.h"

/* g_mime_init() must come before any other call of GMime, and is not safe between threads. */
static void
initialise (void)
{
  static gsize initialised;

  if (g_once_init_enter (&initialised))
    {
      g_mime_init ();
      g_once_init_leave (&initialised, TRUE);
    }
}

static EspPart *
parse (EspSlice bytes, GError **error)
{
  g_autoptr (EspPart) message = NULL;

  initialise ();
  message = esp_part_parse (bytes, error);
  if (message != NULL && message->headers.n_known == 0)
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                           _ ("This is not a message: it has no mail headers"));
      return NULL;
    }

  return g_steal_pointer (&message);
}

/* Raw 8-bit headers are most likely in the charset of the first text. */
static const char *
find_charset (const EspPart *part)
{
  while (part->charset == NULL && part->children != NULL)
    part = part->children->pdata[0];

  return part->charset;
}

static void
read_labels (GPtrArray *labels, const EspHeaders *headers, EspSideLabels *side)
{
  for (EspHeaderName name = ESP_HEADER_GMAIL_LABELS; name <= ESP_HEADER_MOZILLA_KEYS; name++)
    for (EspSlice value = { NULL }; esp_headers_next (headers, name, &value);)
      {
        g_autofree char *text = esp_header_dup_text (value, NULL);

        if (text == NULL)
          continue;
        if (name == ESP_HEADER_GMAIL_LABELS)
          esp_labels_add_gmail (labels, text);
        else if (name == ESP_HEADER_MOZILLA_KEYS)
          esp_labels_add_mozilla (labels, text, esp_side_labels_get_mozilla_names (side));
        else
          esp_labels_add_keywords (labels, text);
      }
}

static void
read_headers (EspRecord *record, const EspHeaders *headers, const char *charset)
{
  record->title = esp_header_dup_text (headers->first[ESP_HEADER_SUBJECT], charset);
  record->message_id = esp_header_dup_id (headers->first[ESP_HEADER_MESSAGE_ID]);
  record->list = esp_header_dup_id (headers->first[ESP_HEADER_LIST_ID]);
  record->date = esp_header_get_date (headers);
  esp_header_add_people (record->from, headers, ESP_HEADER_FROM, charset);
  esp_header_add_people (record->to, headers, ESP_HEADER_TO, charset);
  esp_header_add_people (record->cc, headers, ESP_HEADER_CC, charset);
  esp_header_add_references (record->references, headers, record->message_id);
}

static void
read_body (EspRecord *record, const EspPart *message)
{
  g_auto (EspBody) body = { NULL };

  esp_body_init (&body, message, NULL);
  for (guint i = 0; i < body.attachments->len; i++)
    {
      const EspPart *part = body.attachments->pdata[i];

      if (part->filename != NULL || part->is_attachment)
        g_ptr_array_add (record->filenames, esp_attachment_make_name (part->filename, part->type));
    }

  record->attached = esp_body_append_attached (&body);
  record->lack = body.encrypted ? g_strdup (ESP_LACK_ENCRYPTED) : NULL;
  if (body.text->len > 0)
    record->text = g_string_free (g_steal_pointer (&body.text), FALSE);
}

static EspRecord *
read_message (EspSlice bytes, EspSideLabels *side, GError **error)
{
  g_autoptr (EspPart) message = parse (bytes, error);
  EspRecord *record;

  if (message == NULL)
    return NULL;

  record = esp_record_new ();
  record->kind = g_strdup ("mail");
  record->size = esp_slice_length (bytes);
  esp_mail_identify (message, record->identity);
  read_headers (record, &message->headers, find_charset (message));
  read_body (record, message);
  if (side != NULL)
    read_labels (record->labels, &message->headers, side);

  return record;
}

static EspAttachment *
attachment_new (const EspPart *part)
{
  EspAttachment *self = g_new0 (EspAttachment, 1);

  self->name = esp_attachment_make_name (part->filename, part->type);
  self->type = g_strdup (part->type);
  self->content_id = esp_header_dup_id (part->headers.first[ESP_HEADER_CONTENT_ID]);
  self->bytes = g_bytes_new (part->content.start, esp_slice_length (part->content));

  return self;
}

static EspRichText *
show_message (EspSlice bytes, GError **error)
{
  g_autoptr (EspPart) message = parse (bytes, error);
  g_auto (EspBody) body = { NULL };
  EspRichText *rich;

  if (message == NULL)
    return NULL;

  rich = esp_rich_text_new ();
  esp_body_init (&body, message, rich->styles);
  for (guint i = 0; i < body.attachments->len; i++)
    g_ptr_array_add (rich->attachments, attachment_new (body.attachments->pdata[i]));
  rich->text = g_string_free (g_steal_pointer (&body.text), FALSE);
  esp_header_add_people (rich->reply_to, &message->headers, ESP_HEADER_REPLY_TO,
                         find_charset (message));

  return rich;
}

static char *
decode_header (EspSlice value)
{
  initialise ();

  return esp_header_dup_text (value, NULL);
}

static gint64
parse_date (EspSlice value)
{
  initialise ();

  return esp_header_parse_date (value);
}

ESP_MODULE_EXPORT const EspMailModule esp_mail_module = { read_message, show_message, decode_header,
                                                          parse_date };
