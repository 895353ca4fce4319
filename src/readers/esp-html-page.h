/* Turns a page's elements, as they open and close, into text with styles laid over it. It builds no
 * tree, so depth costs little and loses no text. */

#pragma once

#include "readers/esp-html.h"

typedef struct _EspHtmlPage EspHtmlPage;

/* The arguments are those of esp_html_append(), and outlive the page. */
EspHtmlPage *esp_html_page_new (GString *text, GArray *styles, EspHtmlHead *head);

/* Closes what is still open, and frees the page. */
void esp_html_page_finish (EspHtmlPage *page);

/* Names are in lower case. @attributes is NULL, or names and values in turn up to a NULL name. */
void esp_html_page_open (EspHtmlPage *page, const char *name, const char *const *attributes);
void esp_html_page_close (EspHtmlPage *page);
void esp_html_page_add_text (EspHtmlPage *page, const char *characters, gsize length);

/* How many elements are open. */
guint esp_html_page_get_depth (const EspHtmlPage *page);
