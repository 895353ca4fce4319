#include "config.h"

#include "readers/documents/esp-links.h"

#include <glib/gi18n-lib.h>

#include "base/esp-error.h"
#include "readers/esp-charset.h"
#include "readers/esp-html.h"
#include "readers/esp-identity.h"

/* Bytes in which a file says what it is. */
#define HEAD_SIZE 4096

/* Keeps a link apart from a text file that holds just its URL. */
#define IDENTITY_PREFIX "espalier link 1\n"

#define PROLOGUE "^\\s*+(?><\\?.*?\\?>\\s*|<!--.*?-->\\s*|<!DOCTYPE [^[>]*(\\[.*?\\])?\\s*>\\s*)*+"

static gboolean
head_matches (const char *pattern, const char *bytes, gsize length)
{
  g_autofree char *head = esp_charset_decode (bytes, MIN (length, HEAD_SIZE), "windows-1252");

  return g_regex_match_simple (pattern, head, G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
}

static gboolean
holds_bookmarks (const char *head, gsize length)
{
  return head_matches ("^\\s*<!DOCTYPE NETSCAPE-Bookmark-file", head, length);
}

gboolean
esp_links_detect (const char *head, gsize length)
{
  /* Most files are let go without being decoded. Blank lines or a byte order mark may come first.
   */
  if (length == 0 || memchr (head, '<', MIN (length, 64)) == NULL)
    return FALSE;

  return holds_bookmarks (head, length)
         || head_matches (PROLOGUE "<(rss\\b|(\\w+:)?feed\\b[^>]*atom|rdf:RDF\\b[^>]*/rss/)", head,
                          length);
}

GPtrArray *
esp_links_read (GBytes *bytes, GError **error)
{
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_record_free);
  gboolean read = holds_bookmarks (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                      ? esp_bookmarks_read (bytes, links, error)
                      : esp_feed_read (bytes, links, error);

  return read ? g_steal_pointer (&links) : NULL;
}

/* Without the parameters that only tell the site where a visitor came from. */
static char *
dup_plain_query (const char *query)
{
  g_auto (GStrv) parameters = g_strsplit (query != NULL ? query : "", "&", -1);
  g_autoptr (GString) kept = g_string_new (NULL);

  for (char **parameter = parameters; *parameter != NULL; parameter++)
    if (**parameter != '\0' && !g_str_has_prefix (*parameter, "utm_"))
      g_string_append_printf (kept, "%s%s", kept->len > 0 ? "&" : "", *parameter);

  return kept->len > 0 ? g_strdup (kept->str) : NULL;
}

static char *
normalise_url (const char *url)
{
  GUriFlags flags = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE;
  g_autoptr (GUri) uri = url != NULL ? g_uri_parse (url, flags, NULL) : NULL;
  g_autoptr (GUri) plain = NULL;
  g_autofree char *host = NULL;
  g_autofree char *query = NULL;
  g_autofree char *joined = NULL;

  if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0')
    return NULL;

  host = g_ascii_strdown (g_uri_get_host (uri), -1);
  query = dup_plain_query (g_uri_get_query (uri));
  plain = g_uri_build (flags, g_uri_get_scheme (uri), NULL, host, g_uri_get_port (uri),
                       g_uri_get_path (uri), query, g_uri_get_fragment (uri));
  joined = g_uri_to_string (plain);

  return g_utf8_make_valid (joined, -1);
}

gboolean
esp_links_add (GPtrArray *links, EspRecord *record, const char *url, GError **error)
{
  g_autoptr (EspRecord) link = record;
  g_autofree char *summary = g_steal_pointer (&link->text);
  EspIdentity identity;

  if (links->len == ESP_LINKS_MAX)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("has more than the limit of %d links"),
                   ESP_LINKS_MAX);
      return FALSE;
    }

  link->url = normalise_url (url);
  if (link->url == NULL)
    return TRUE;

  esp_identity_init (&identity);
  esp_identity_add (&identity, IDENTITY_PREFIX, strlen (IDENTITY_PREFIX));
  esp_identity_add (&identity, link->url, strlen (link->url));
  esp_identity_finish (&identity, link->identity);

  /* The address is part of the text, so that a site's name finds its pages. */
  link->text =
      summary != NULL ? g_strconcat (summary, "\n\n", link->url, NULL) : g_strdup (link->url);
  link->size = strlen (link->text);
  link->kind = g_strdup ("link");
  if (link->title == NULL)
    link->title = g_strdup (link->url);
  g_ptr_array_add (links, g_steal_pointer (&link));

  return TRUE;
}

char *
esp_links_strip_html (const char *html, gssize length)
{
  gsize size = length < 0 ? strlen (html) : (gsize) length;
  GString *text = g_string_new (NULL);

  if (memchr (html, '<', size) != NULL || memchr (html, '&', size) != NULL)
    esp_html_append (text, NULL, NULL, html, size, "UTF-8");
  else
    g_string_append_len (text, html, size);

  return g_strstrip (g_string_free (text, FALSE));
}
