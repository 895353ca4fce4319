#include "config.h"

#include "readers/documents/esp-xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

typedef struct
{
  const char *name; /* In the parser's dictionary. */
  gsize start;      /* Of its text in the content. */
} Element;

struct _EspXml
{
  const EspXmlHandlers *handlers;
  gpointer data;
  xmlParserCtxt *parser;
  const char *input;
  gsize left;

  Element path[ESP_XML_DEPTH_MAX];
  guint depth;
  guint skipped; /* The depth of the element being skipped, or 0. */
  gboolean too_deep;
  GString *content;

  const xmlChar **attributes; /* Five pointers each: name, prefix, URI, value, the value's end. */
  int n_attributes;

  xmlEntity entity;
  char entity_text[8];
};

static void
on_open (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int n_spaces,
         const xmlChar **spaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  EspXml *self = data;

  if (self->depth == ESP_XML_DEPTH_MAX)
    {
      self->too_deep = TRUE;
      xmlStopParser (self->parser);
      return;
    }

  self->path[self->depth++] = (Element){ (const char *) name, self->content->len };
  self->attributes = attributes;
  self->n_attributes = n_attributes;

  if (self->skipped == 0 && self->handlers->open != NULL
      && !self->handlers->open (self, (const char *) name, self->data))
    self->skipped = self->depth;
}

static void
on_close (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
  EspXml *self = data;

  if (self->skipped == 0 && self->handlers->close != NULL)
    self->handlers->close (self, (const char *) name, self->data);
  if (self->skipped == self->depth)
    self->skipped = 0;
  self->depth--;
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  EspXml *self = data;

  if (self->skipped != 0)
    return;

  if (self->handlers->text != NULL)
    self->handlers->text (self, (const char *) text, length, self->data);
  else
    g_string_append_len (self->content, (const char *) text, length);
}

/* Feeds use HTML's entities without declaring them. Every other entity stands for a space. */
static xmlEntity *
on_entity (void *data, const xmlChar *name)
{
  EspXml *self = data;
  const htmlEntityDesc *known = htmlEntityLookup (name);
  int length = g_unichar_to_utf8 (known != NULL ? known->value : ' ', self->entity_text);

  self->entity_text[length] = '\0';
  self->entity = (xmlEntity){
    .type = XML_ENTITY_DECL,
    .etype = XML_INTERNAL_PREDEFINED_ENTITY,
    .name = name,
    .content = (xmlChar *) self->entity_text,
    .orig = (xmlChar *) self->entity_text, /* Or the parser would leave a copy here. */
    .length = length,
  };

  return &self->entity;
}

static int
on_read (void *data, char *buffer, int size)
{
  EspXml *self = data;
  gsize length = MIN (self->left, (gsize) size);

  if (length > 0)
    memcpy (buffer, self->input, length);
  self->input += length;
  self->left -= length;

  return (int) length;
}

static void
keep_quiet (void *data, const char *format, ...)
{
}

static gboolean
check_outcome (EspXml *self, GError **error)
{
  const xmlError *fault = xmlCtxtGetLastError (self->parser);

  if (self->too_deep)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                 _ ("is nested deeper than the limit of %d elements"), ESP_XML_DEPTH_MAX);
  else if (!self->parser->wellFormed)
    g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("the XML is broken at line %d"),
                 fault != NULL ? fault->line : 1);

  return !self->too_deep && self->parser->wellFormed;
}

gboolean
esp_xml_parse (GBytes *bytes, const EspXmlHandlers *handlers, gpointer data, GError **error)
{
  xmlSAXHandler callbacks = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_open,
    .endElementNs = on_close,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .getEntity = on_entity,
  };
  g_autoptr (GString) content = g_string_new (NULL);
  EspXml self = { .handlers = handlers, .data = data, .content = content };
  gboolean parsed;

  /* Blank lines before the declaration are common, and would be fatal. */
  self.input = g_bytes_get_data (bytes, &self.left);
  for (; self.left > 0 && g_ascii_isspace (*self.input); self.left--)
    self.input++;

  /* XML_PARSE_NOERROR does not reach faults of encoding. This setting is the thread's own. */
  xmlSetGenericErrorFunc (NULL, keep_quiet);

  self.parser =
      xmlCreateIOParserCtxt (&callbacks, &self, on_read, NULL, &self, XML_CHAR_ENCODING_NONE);
  xmlCtxtUseOptions (self.parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  xmlParseDocument (self.parser);
  parsed = check_outcome (&self, error);

  /* The parser makes a document of its own accord to hold declared entities. */
  xmlFreeDoc (self.parser->myDoc);
  xmlFreeParserCtxt (self.parser);

  return parsed;
}

gboolean
esp_xml_parse_member (EspZip *zip, const char *name, const EspXmlHandlers *handlers, gpointer data,
                      GError **error)
{
  g_autoptr (GBytes) bytes = esp_zip_read (zip, name, error);

  return bytes != NULL && esp_xml_parse (bytes, handlers, data, error);
}

char *
esp_xml_dup_attribute (EspXml *self, const char *name)
{
  gboolean prefixed = *name == ':';

  for (gsize i = 0; i < (gsize) self->n_attributes; i++)
    {
      const char **attribute = (const char **) self->attributes + 5 * i;
      g_autoptr (GString) value = NULL;

      if (!g_str_equal (attribute[0], name + prefixed) || (prefixed && attribute[1] == NULL))
        continue;

      /* The parser leaves this one reference for a tree builder to resolve. */
      value = g_string_new_len (attribute[3], attribute[4] - attribute[3]);
      g_string_replace (value, "&#38;", "&", 0);

      return g_utf8_make_valid (value->str, value->len);
    }

  return NULL;
}

const char *
esp_xml_get_content (EspXml *self)
{
  return self->content->str + self->path[self->depth - 1].start;
}

const char *
esp_xml_get_ancestor (EspXml *self, guint generation)
{
  return generation < self->depth ? self->path[self->depth - 1 - generation].name : "";
}

void
esp_xml_end_line (EspXml *self)
{
  g_string_append_c (self->content, '\n');
}
