/* One pass over XML, building no tree. Names are without their prefixes. No DTD is read and no
 * declared entity is expanded, so a file can neither reach outside itself nor blow itself up. */

#pragma once

#include "readers/documents/esp-zip.h"

/* Elements inside one another. */
#define ESP_XML_DEPTH_MAX 200

typedef struct _EspXml EspXml;

/* Any of them may be NULL. */
typedef struct
{
  /* Returns FALSE to skip the element, with all in it and its closing. */
  gboolean (*open) (EspXml *xml, const char *name, gpointer data);
  void (*close) (EspXml *xml, const char *name, gpointer data);
  /* Without this one, text is kept for esp_xml_get_content(). */
  void (*text) (EspXml *xml, const char *text, gsize length, gpointer data);
} EspXmlHandlers;

gboolean esp_xml_parse (GBytes *bytes, const EspXmlHandlers *handlers, gpointer data,
                        GError **error);
gboolean esp_xml_parse_member (EspZip *zip, const char *name, const EspXmlHandlers *handlers,
                               gpointer data, GError **error);

/* While opening: the attribute, or NULL. A @name that begins with ':' wants one that has a prefix.
 * Free the result. */
char *esp_xml_dup_attribute (EspXml *self, const char *name);

/* While closing: all the text in the element, good until the handler returns. */
const char *esp_xml_get_content (EspXml *self);

/* The current element is 0, its parent 1, and so on; "" past the root. */
const char *esp_xml_get_ancestor (EspXml *self, guint generation);

/* Adds a line end to the content of the open elements. */
void esp_xml_end_line (EspXml *self);
