/* A PDF's text and properties, by way of the child process. */

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-markup.h"
#include "readers/esp-lack.h"
#include "readers/esp-pages.h"

/* A document waits for OCR when one page in this many is a scan: a contract with a signed page
 * does, and a book with a picture on its cover does not. */
#define PAGES_PER_SCAN 10

static void
offer_properties (const EspPagesInfo *info, EspDraft *draft)
{
  g_autoptr (GBytes) metadata = g_bytes_new_static (info->metadata, strlen (info->metadata));

  esp_draft_offer_title (draft, info->title);
  esp_draft_add_author (draft, info->author);
  esp_draft_offer_date (draft, info->date);
  if (*info->author == '\0' && *info->metadata != '\0')
    esp_markup_parse_properties (metadata, draft);
}

gboolean
esp_pdf_read (GBytes *bytes, EspDraft *draft, GError **error)
{
  g_autoptr (EspPages) pages = esp_pages_open (bytes, NULL, error);
  const EspPagesInfo *info;
  gboolean has_text = FALSE;
  guint n_scans = 0;

  if (pages == NULL)
    return FALSE;

  info = esp_pages_get_info (pages);
  offer_properties (info, draft);

  for (guint i = 0; i < info->n_pages && !esp_draft_is_full (draft); i++)
    {
      gboolean scanned;
      g_autofree char *text = esp_pages_read_text (pages, i, &scanned, NULL, error);

      if (text == NULL)
        return FALSE;

      esp_draft_add_gap (draft, ESP_GAP_PARAGRAPH);
      esp_draft_append (draft, g_strstrip (text), -1);
      has_text |= *text != '\0';
      n_scans += scanned;
    }

  if (info->locked)
    esp_draft_set_lack (draft, ESP_LACK_LOCKED);
  else if (!has_text || n_scans * PAGES_PER_SCAN >= info->n_pages)
    esp_draft_set_lack (draft, ESP_LACK_NEEDS_OCR);

  return TRUE;
}
