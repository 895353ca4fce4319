/* libxml2 knows only HTML 4's named characters. These are the later ones that mail does use. */

#pragma once

#include <glib.h>

/* Puts each one's character in its place. */
void esp_html_entities_replace (GString *html);
