/* The readers inside the documents module, one for each format. Their errors do not name the file.
 */

#pragma once

#include "readers/documents/esp-draft.h"
#include "readers/documents/esp-zip.h"

/* RTF groups inside one another. */
#define ESP_RTF_DEPTH_MAX 1000

gboolean esp_pdf_read (GBytes *bytes, EspDraft *draft, GError **error);
gboolean esp_rtf_read (GBytes *bytes, EspDraft *draft, GError **error);
void esp_markdown_read (const char *text, EspDraft *draft);

/* Each sets @kind, a static string, or leaves it alone if the container is none of its formats. */
gboolean esp_office_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error);
gboolean esp_opendocument_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error);
gboolean esp_epub_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error);
