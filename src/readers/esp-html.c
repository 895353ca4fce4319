/* Gives a page to libxml2's HTML parser, and its events to esp-html-page.c. */

#include "readers/esp-html.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <string.h>

#include "readers/esp-charset.h"
#include "readers/esp-html-entities.h"
#include "readers/esp-html-page.h"

/* Bytes in which a page may declare its charset. */
#define META_REACH 2048

/* libxml2 searches all open elements for each stray end tag. After this many steps of that, about a
 * second's worth, the rest of the page is left unread. */
#define RECOVERY_STEPS_MAX 200000000

typedef struct
{
  htmlParserCtxtPtr parser;
  EspHtmlPage *page;
  guint64 recovery_steps;
} Parsing;

static void
on_start (void *data, const xmlChar *name, const xmlChar **attributes)
{
  esp_html_page_open (((Parsing *) data)->page, (const char *) name,
                      (const char *const *) attributes);
}

static void
on_end (void *data, const xmlChar *name)
{
  esp_html_page_close (((Parsing *) data)->page);
}

static void
on_characters (void *data, const xmlChar *characters, int length)
{
  esp_html_page_add_text (((Parsing *) data)->page, (const char *) characters, length);
}

static void
on_error (void *data, const char *format, ...)
{
  Parsing *self = data;

  self->recovery_steps += esp_html_page_get_depth (self->page);
  if (self->recovery_steps > RECOVERY_STEPS_MAX)
    xmlStopParser (self->parser);
}

static void
parse (Parsing *self, const GString *html)
{
  static gsize initialised;

  if (g_once_init_enter (&initialised))
    {
      xmlInitParser ();
      g_once_init_leave (&initialised, TRUE);
    }

  self->parser = htmlCreateMemoryParserCtxt (html->str, (int) MIN (html->len, G_MAXINT));
  if (self->parser == NULL)
    return;

  htmlCtxtUseOptions (self->parser, HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC
                                        | XML_PARSE_HUGE);
  xmlSwitchEncoding (self->parser, XML_CHAR_ENCODING_UTF8);
  self->parser->userData = self;
  *self->parser->sax = (htmlSAXHandler){ .startElement = on_start,
                                         .endElement = on_end,
                                         .characters = on_characters,
                                         .ignorableWhitespace = on_characters,
                                         .error = on_error };
  htmlParseDocument (self->parser);
  htmlFreeParserCtxt (self->parser);
}

/* From <meta charset=…>, its http-equiv form, or an XML declaration. */
static char *
find_declared_charset (const char *bytes, gsize length)
{
  g_autofree char *head = g_strndup (bytes, MIN (length, META_REACH));
  const char *at = strcasestr (head, "charset=");

  if (at == NULL && g_str_has_prefix (head, "<?xml"))
    at = strstr (head, "encoding=");
  if (at == NULL)
    return NULL;

  at = strchr (at, '=') + 1;
  at += strspn (at, "\"' ");

  /* A page that can be searched as ASCII is not in UTF-16. */
  return g_ascii_strncasecmp (at, "utf-16", 6) != 0 ? g_strndup (at, strcspn (at, "\"' ;/>"))
                                                    : NULL;
}

/* Word and Outlook write <![if !supportLists]> and <![endif]>. Browsers pass over them, and libxml2
 * takes them for text. The "<![endif]-->" that ends a comment must stay. */
static void
remove_conditions (GString *html)
{
  const char *copied = html->str;
  char *kept = html->str;

  for (const char *at = html->str, *end;
       (at = strstr (at, "<![")) != NULL && (end = strchr (at, '>')) != NULL; at = end)
    if (end[-1] == ']' && g_ascii_islower (at[3]))
      {
        memmove (kept, copied, at - copied);
        kept += at - copied;
        copied = end + 1;
      }

  g_string_erase (html, kept - html->str, copied - kept);
}

void
esp_html_append (GString *text, GArray *styles, EspHtmlHead *head, const char *bytes, gsize length,
                 const char *declared)
{
  g_autoptr (GString) html = g_string_sized_new (length);
  g_autofree char *own = NULL;
  Parsing parsing = { NULL };

  if (head != NULL)
    *head = (EspHtmlHead){ NULL };
  if (length == 0)
    return;

  if (declared == NULL || g_ascii_strcasecmp (declared, "us-ascii") == 0)
    declared = own = find_declared_charset (bytes, length);
  esp_charset_append (html, bytes, length, declared);
  esp_html_entities_replace (html);
  remove_conditions (html);

  parsing.page = esp_html_page_new (text, styles, head);
  parse (&parsing, html);
  esp_html_page_finish (parsing.page);
}
