/* The pages of a PDF, or a picture, one below another. Only those in sight are rendered, by the
 * child process and off the main thread. It scrolls by itself in a GtkScrolledWindow.
 *
 *   moved ()   Another page is in the middle of the view, or the zoom is another.
 */

#pragma once

#include "archive/esp-archive-pages.h"

#include <gtk/gtk.h>

#define ESP_TYPE_PAGE_STRIP (esp_page_strip_get_type ())
G_DECLARE_FINAL_TYPE (EspPageStrip, esp_page_strip, ESP, PAGE_STRIP, GtkWidget)

GtkWidget *esp_page_strip_new (EspArchive *archive);

/* Takes a reference to @document, which may be NULL. */
void esp_page_strip_show (EspPageStrip *self, EspPaged *document);

/* Pages count from 0. */
guint esp_page_strip_get_page (EspPageStrip *self);
void esp_page_strip_go_to (EspPageStrip *self, guint page);

/* At 1 a page fits the width. */
double esp_page_strip_get_zoom (EspPageStrip *self);
void esp_page_strip_set_zoom (EspPageStrip *self, double zoom);
