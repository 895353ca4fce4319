/* Reads any bytes as RTF. Whatever comes of them is valid UTF-8. */

#include "fuzz.h"

#include "readers/documents/esp-formats.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (EspRecord) record = esp_record_new ();
  g_autoptr (EspDraft) draft = esp_draft_new (record);
  g_autoptr (GError) error = NULL;
  gboolean read = esp_rtf_read (bytes, draft, &error);

  g_assert_true (read == (error == NULL));
  esp_draft_finish (draft);
  g_assert_true (record->text == NULL || g_utf8_validate (record->text, -1, NULL));
  g_assert_true (record->title == NULL || g_utf8_validate (record->title, -1, NULL));

  return 0;
}
