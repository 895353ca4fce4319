/* Reads any text as each form of labels, and as a folder's name. Only clean keywords may result. */

#include "fuzz.h"

#include "readers/esp-disk-file.h"
#include "readers/esp-folder.h"
#include "readers/esp-labels.h"
#include "text/esp-keyword.h"

static void
check_keyword (gpointer keyword, gpointer unused)
{
  g_autofree char *cleaned = NULL;

  g_assert_true (g_utf8_validate (keyword, -1, NULL));
  cleaned = esp_keyword_clean (keyword, NULL);
  g_assert_cmpstr (cleaned, ==, keyword);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *bytes = g_strndup ((const char *) data, size);
  g_autofree char *text = esp_file_name_to_utf8 (bytes);
  g_autofree char *folder = esp_folder_get_name (bytes, size % 2 == 0);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) names = esp_labels_read_mozilla_names (text);
  char *label = esp_folder_get_label (folder);

  g_assert_true (g_utf8_validate (folder, -1, NULL));
  esp_folder_is_trash (folder);
  if (label != NULL)
    g_ptr_array_add (labels, label);

  esp_labels_add_gmail (labels, text);
  esp_labels_add_keywords (labels, text);
  esp_labels_add_mozilla (labels, text, names);
  esp_labels_add_dovecot (labels, "abz", text);
  g_ptr_array_foreach (labels, check_keyword, NULL);

  return 0;
}
