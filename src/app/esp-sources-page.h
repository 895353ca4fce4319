/* Each source's state, the inputs that failed and why, and the keywords that it brought. */

#pragma once

#include "app/esp-importer.h"
#include "app/esp-pane.h"

#define ESP_TYPE_SOURCES_PAGE (esp_sources_page_get_type ())
G_DECLARE_FINAL_TYPE (EspSourcesPage, esp_sources_page, ESP, SOURCES_PAGE, EspPane)

GtkWidget *esp_sources_page_new (EspSession *session, EspImporter *importer);
