/* The entries of RSS 0.9 to 2.0 and of Atom. */

#include "readers/documents/esp-draft.h"
#include "readers/documents/esp-links.h"
#include "readers/documents/esp-xml.h"
#include "readers/esp-mail-module.h"

typedef struct
{
  GPtrArray *links;
  GError *error;

  /* Of the entry being read; the record is NULL outside one. */
  EspRecord *record;
  EspDraft *draft;
  char *url, *id, *summary, *updated;
  gboolean is_html; /* The text of the entry's current child. */
} Feed;

static gboolean
is_entry (const char *name)
{
  return g_str_equal (name, "item") || g_str_equal (name, "entry");
}

static void
replace (char **field, char *value)
{
  g_free (*field);
  *field = value;
}

static void
clear_entry (Feed *feed)
{
  g_clear_pointer (&feed->draft, esp_draft_free);
  g_clear_pointer (&feed->record, esp_record_free);
  g_clear_pointer (&feed->url, g_free);
  g_clear_pointer (&feed->id, g_free);
  g_clear_pointer (&feed->summary, g_free);
  g_clear_pointer (&feed->updated, g_free);
}

static void
open_field (Feed *feed, EspXml *xml, const char *name)
{
  g_autofree char *type = esp_xml_dup_attribute (xml, "type");
  g_autofree char *relation = esp_xml_dup_attribute (xml, "rel");
  gboolean atom = g_str_equal (esp_xml_get_ancestor (xml, 1), "entry");

  feed->is_html = atom ? g_strcmp0 (type, "html") == 0 : !g_str_equal (name, "title");
  if (g_str_equal (name, "link") && feed->url == NULL
      && (relation == NULL || g_str_equal (relation, "alternate")))
    feed->url = esp_xml_dup_attribute (xml, "href");
}

static gboolean
open_element (EspXml *xml, const char *name, gpointer data)
{
  Feed *feed = data;

  if (feed->record == NULL && is_entry (name))
    {
      feed->record = esp_record_new ();
      feed->draft = esp_draft_new (feed->record);
    }
  else if (feed->record != NULL && is_entry (esp_xml_get_ancestor (xml, 1)))
    open_field (feed, xml, name);

  /* An Atom entry's source has a title and authors of its own. */
  return feed->error == NULL && !g_str_equal (name, "source");
}

static void
offer_mail_date (EspDraft *draft, const char *text)
{
  const EspMailModule *mail = esp_mail_module_get (NULL);

  esp_draft_offer_iso_date (draft, text);
  if (mail != NULL)
    esp_draft_offer_date (draft, mail->parse_date ((EspSlice){ text, strchr (text, '\0') }));
}

/* Of a summary and a whole article, the longer stands. */
static void
offer_summary (Feed *feed, char *text)
{
  if (feed->summary == NULL || strlen (text) > strlen (feed->summary))
    replace (&feed->summary, text);
  else
    g_free (text);
}

static void
close_field (Feed *feed, const char *name, const char *content)
{
  static const char *const bodies[] = { "description", "summary", "content", "encoded", NULL };
  gboolean is_title = g_str_equal (name, "title"), is_body = g_strv_contains (bodies, name);
  g_autofree char *text = feed->is_html && (is_title || is_body)
                              ? esp_links_strip_html (content, -1)
                              : g_strstrip (g_strdup (content));

  if (is_title)
    esp_draft_offer_title (feed->draft, text);
  else if (is_body)
    offer_summary (feed, g_steal_pointer (&text));
  else if (g_str_equal (name, "link") && feed->url == NULL && *text != '\0')
    feed->url = g_steal_pointer (&text);
  else if (g_str_equal (name, "guid") || g_str_equal (name, "id"))
    replace (&feed->id, g_steal_pointer (&text));
  else if (g_str_equal (name, "updated"))
    replace (&feed->updated, g_steal_pointer (&text));
  else if (g_str_equal (name, "pubDate"))
    offer_mail_date (feed->draft, text);
  else if (g_str_equal (name, "published") || g_str_equal (name, "date"))
    esp_draft_offer_iso_date (feed->draft, text);
  else if (g_str_equal (name, "creator") || (g_str_equal (name, "author") && feed->is_html))
    esp_draft_add_author (feed->draft, text); /* Atom's author has parts instead. */
}

static void
close_entry (Feed *feed)
{
  esp_draft_offer_iso_date (feed->draft, feed->updated);
  esp_draft_append (feed->draft, feed->summary != NULL ? feed->summary : "", -1);
  esp_draft_finish (feed->draft);
  esp_links_add (feed->links, g_steal_pointer (&feed->record),
                 feed->url != NULL ? feed->url : feed->id, &feed->error);
  clear_entry (feed);
}

static void
close_element (EspXml *xml, const char *name, gpointer data)
{
  static const char *const blocks[] = { "p",  "div", "li", "br", "tr",         "td",
                                        "h1", "h2",  "h3", "h4", "blockquote", NULL };
  Feed *feed = data;
  const char *parent = esp_xml_get_ancestor (xml, 1);

  if (feed->record == NULL)
    return;

  if (is_entry (name))
    close_entry (feed);
  else if (is_entry (parent))
    close_field (feed, name, esp_xml_get_content (xml));
  else if (g_str_equal (name, "name") && g_str_equal (parent, "author"))
    esp_draft_add_author (feed->draft, esp_xml_get_content (xml));
  else if (g_strv_contains (blocks, name))
    esp_xml_end_line (xml); /* Atom's content may be XHTML. */
}

gboolean
esp_feed_read (GBytes *bytes, GPtrArray *links, GError **error)
{
  static const EspXmlHandlers handlers = { .open = open_element, .close = close_element };
  Feed feed = { .links = links };
  gboolean parsed = esp_xml_parse (bytes, &handlers, &feed, error);
  g_autoptr (GError) limit = feed.error;

  clear_entry (&feed);
  if (!parsed || limit == NULL)
    return parsed;

  g_propagate_error (error, g_steal_pointer (&limit));

  return FALSE;
}
