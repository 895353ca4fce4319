/* HTML as the text that a person would read. For modules: it needs libxml2. It fetches nothing. Any
 * thread may call these. */

#pragma once

#include "readers/esp-rich-text.h"

/* What a page says of itself. Each string is NULL when it does not say, and the caller's to free.
 */
typedef struct
{
  char *title, *author, *date;
} EspHtmlHead;

/* Appends the page's text to @text: a blank line between paragraphs, "> " before quoted lines, a
 * tab between cells. @declared is as for esp_charset_append(); without it the page's own <meta>
 * counts. @styles, of EspStyle, gains the page's formatting. It and @head may be NULL. */
void esp_html_append (GString *text, GArray *styles, EspHtmlHead *head, const char *bytes,
                      gsize length, const char *declared);
