#include "archive/esp-archive-scans.h"

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "readers/esp-lack.h"
#include "readers/esp-ocr.h"
#include "store/esp-index.h"
#include "store/esp-intake.h"
#include "store/esp-objects.h"

static EspIdSet *
find_by_value (EspStore *store, EspField field, const char *value)
{
  g_autofree char *term = esp_term_new_value (field, value);

  return esp_index_lookup (store, term);
}

/* Documents come before pictures, which are mostly photographs without a word. */
static GArray *
list_waiting (EspArchive *self, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  g_autoptr (EspIdSet) waiting = find_by_value (visit->store, ESP_FIELD_LACK, ESP_LACK_NEEDS_OCR);
  g_autoptr (EspIdSet) pictures = find_by_value (visit->store, ESP_FIELD_KIND, "image");
  g_autoptr (GArray) ids = NULL;
  g_autoptr (GArray) later = NULL;

  roaring_bitmap_andnot_inplace (waiting, esp_objects_get_missing (visit->store));
  roaring_bitmap_and_inplace (pictures, waiting);
  roaring_bitmap_andnot_inplace (waiting, pictures);
  ids = esp_id_set_to_array (waiting);
  later = esp_id_set_to_array (pictures);
  g_array_append_vals (ids, later->data, later->len);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&ids) : NULL;
}

/* OCR takes long, and the object may have been forgotten or saved over since @before was loaded. */
static gboolean
replace_text (EspArchive *self, const EspItem *before, const char *text, const char *lack,
              GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, NULL);
  g_autoptr (EspRecord) record = esp_objects_load (visit->store, before->id);
  g_autoptr (EspPrepared) prepared = NULL;
  g_autoptr (EspIntake) intake = NULL;

  if (record == NULL || memcmp (record->identity, before->record->identity, ESP_IDENTITY_SIZE) != 0)
    return esp_store_check (visit->store, error);

  if (text != NULL && *text != '\0')
    {
      g_free (record->text);
      record->text = g_strdup (text);
    }
  g_free (record->lack);
  record->lack = record->text == NULL ? g_strdup (lack) : NULL;

  prepared = esp_prepared_new (record);
  intake = esp_intake_new (visit->store);
  esp_intake_replace (intake, before->id, prepared);
  esp_intake_flush (intake, FALSE);

  return esp_visit_commit (visit, NULL, error);
}

/* An object whose original is out of reach goes on waiting. */
static gboolean
read_scan (EspArchive *self, guint32 id, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspItem) item = esp_archive_load (self, id, ESP_LOAD_HEAD, NULL);
  gboolean waits = item != NULL && g_strcmp0 (item->record->lack, ESP_LACK_NEEDS_OCR) == 0;
  g_autoptr (GBytes) original = waits ? esp_archive_read_original (self, id, NULL) : NULL;
  g_autoptr (GError) fault = NULL;
  g_autofree char *text = original != NULL ? esp_ocr_read (original, cancellable, &fault) : NULL;

  if (original == NULL)
    return TRUE;
  if (text != NULL)
    return replace_text (self, item, text, ESP_LACK_NO_WORDS, error);
  if (g_error_matches (fault, ESP_ERROR, ESP_ERROR_LIMIT))
    return replace_text (self, item, NULL, ESP_LACK_TOO_LARGE, error);
  if (g_error_matches (fault, ESP_ERROR, ESP_ERROR_UNREADABLE))
    return replace_text (self, item, NULL, ESP_LACK_DAMAGED, error);

  g_propagate_error (error, g_steal_pointer (&fault));

  return FALSE;
}

gboolean
esp_archive_read_scans (EspArchive *self, const EspObserver *observer, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GArray) ids = list_waiting (self, error);

  if (ids == NULL || ids->len == 0 || !esp_ocr_is_available ())
    return ids != NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      if (observer != NULL && observer->progress != NULL)
        observer->progress (NULL, (double) i / ids->len, observer->data);
      if (esp_cancelled (cancellable, error)
          || !read_scan (self, g_array_index (ids, guint32, i), cancellable, error))
        return FALSE;
    }

  return TRUE;
}
