/* Links: the entries of feeds and of bookmark exports. A link's identity is its URL, so that one
 * page found in several files is one object. */

#pragma once

#include "readers/esp-record.h"

/* Links in one file. */
#define ESP_LINKS_MAX 200000

/* As holds_links and read_links in esp-documents-module.h. */
gboolean esp_links_detect (const char *head, gsize length);
GPtrArray *esp_links_read (GBytes *bytes, GError **error);

/* Makes @record, whose other fields are filled in, the link to @url and adds it to @links; or frees
 * it, if @url is NULL or leads to no host. Fails only past the limit. */
gboolean esp_links_add (GPtrArray *links, EspRecord *record, const char *url, GError **error);

/* What a fragment of HTML in UTF-8 says. Free the result. */
char *esp_links_strip_html (const char *html, gssize length);

gboolean esp_feed_read (GBytes *bytes, GPtrArray *links, GError **error);
gboolean esp_bookmarks_read (GBytes *bytes, GPtrArray *links, GError **error);
