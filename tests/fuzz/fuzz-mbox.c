/* Cuts any bytes as an mbox and reads each message. The messages must tile the stream, every string
 * must be UTF-8, and the text that is shown must be the text that is kept. */

#include "fuzz.h"

#include "readers/esp-mail-module.h"
#include "readers/esp-mbox.h"
#include "readers/esp-sniff.h"

/* Short reads put separators across the ends of the buffer. */
#define READ_MAX 777

extern const EspMailModule esp_mail_module;

static gssize
read_some (gpointer source, char *buffer, gsize size, GError **error)
{
  return esp_slice_read (source, buffer, MIN (size, READ_MAX), error);
}

static void
check_text (gpointer text, gpointer unused)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

static void
check_person (gpointer data, gpointer unused)
{
  check_text (((EspPerson *) data)->name, NULL);
  check_text (((EspPerson *) data)->address, NULL);
}

static void
check_shown (const EspRichText *rich, const EspRecord *record)
{
  const char *kept = record->text != NULL ? record->text : "";
  gsize length = strlen (rich->text);

  g_assert_cmpmem (rich->text, length, kept, strlen (kept) - record->attached);
  for (guint i = 0; i < rich->styles->len; i++)
    {
      const EspStyle *style = &g_array_index (rich->styles, EspStyle, i);

      g_assert_true (style->start <= style->end && style->end <= length);
      g_assert_true (
          g_utf8_validate_len (rich->text + style->start, style->end - style->start, NULL));
      check_text (style->target, NULL);
    }
  for (guint i = 0; i < rich->attachments->len; i++)
    {
      const EspAttachment *attachment = rich->attachments->pdata[i];

      g_assert_true (attachment->name[0] != '.' && strchr (attachment->name, '/') == NULL);
      check_text (attachment->name, NULL);
      check_text (attachment->type, NULL);
    }
}

static void
check_message (EspSlice message)
{
  static EspSideLabels *side;
  g_autoptr (EspRecord) record = NULL;
  g_autoptr (EspRichText) rich = NULL;

  if (side == NULL)
    side = esp_side_labels_new ("/");
  if ((record = esp_mail_module.read (message, side, NULL)) == NULL)
    return;

  check_text (record->title, NULL);
  check_text (record->text, NULL);
  check_text (record->message_id, NULL);
  g_ptr_array_foreach (record->from, check_person, NULL);
  g_ptr_array_foreach (record->to, check_person, NULL);
  g_ptr_array_foreach (record->references, check_text, NULL);
  g_ptr_array_foreach (record->labels, check_text, NULL);
  rich = esp_mail_module.show (message, NULL);
  check_shown (rich, record);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  EspSlice rest = { (const char *) data, (const char *) data + size };
  g_autoptr (EspMbox) mbox = esp_mbox_new (read_some, &rest, 0, (EspSlice){ NULL, NULL });
  guint64 end = 0;

  esp_sniff ("fuzzed", rest);
  for (EspMboxMessage message; esp_mbox_next (mbox, &message, NULL); g_free (message.bytes))
    {
      g_assert_true (message.offset >= end && message.size <= message.length);
      end = message.offset + message.length;
      g_assert_cmpuint (end, <=, size);
      check_message ((EspSlice){ message.bytes,
                                 message.bytes + esp_mbox_unescape (message.bytes, message.size) });
    }

  return 0;
}
