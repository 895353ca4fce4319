/* An item's pages, with a page number and zoom floating over them.
 *
 *   failed ()   The pages cannot be shown, as when the original is missing.
 */

#pragma once

#include "app/esp-session.h"

#define ESP_TYPE_PAGES_VIEW (esp_pages_view_get_type ())
G_DECLARE_FINAL_TYPE (EspPagesView, esp_pages_view, ESP, PAGES_VIEW, AdwBin)

GtkWidget *esp_pages_view_new (EspArchive *archive);

/* Whether an object with this record may have pages. */
gboolean esp_pages_view_suits (const EspRecord *record);

/* With 0, nothing. Showing the same object again keeps the place in it. */
void esp_pages_view_show (EspPagesView *self, guint32 id);
