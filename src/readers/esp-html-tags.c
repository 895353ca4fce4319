#include "readers/esp-html-tags.h"

#include <stdlib.h>
#include <string.h>

/* Sorted by name. A few are those of text/enriched, which reads well enough as HTML. */
static const EspTag tags[] = {
  { "a", ESP_TAG_LINK },
  { "address", ESP_TAG_PLAIN, 1 },
  { "article", ESP_TAG_PLAIN, 1 },
  { "aside", ESP_TAG_PLAIN, 1 },
  { "b", ESP_TAG_STYLED, 0, ESP_STYLE_STRONG },
  { "blockquote", ESP_TAG_QUOTE, 2 },
  { "bold", ESP_TAG_STYLED, 0, ESP_STYLE_STRONG },
  { "br", ESP_TAG_BREAK },
  { "caption", ESP_TAG_PLAIN, 1 },
  { "center", ESP_TAG_PLAIN, 1 },
  { "cite", ESP_TAG_STYLED, 0, ESP_STYLE_EMPHASIS },
  { "code", ESP_TAG_STYLED, 0, ESP_STYLE_CODE },
  { "dd", ESP_TAG_PLAIN, 1 },
  { "del", ESP_TAG_STYLED, 0, ESP_STYLE_STRIKE },
  { "div", ESP_TAG_PLAIN, 1 },
  { "dl", ESP_TAG_PLAIN, 2 },
  { "dt", ESP_TAG_PLAIN, 1 },
  { "em", ESP_TAG_STYLED, 0, ESP_STYLE_EMPHASIS },
  { "fieldset", ESP_TAG_PLAIN, 1 },
  { "figcaption", ESP_TAG_PLAIN, 1 },
  { "figure", ESP_TAG_PLAIN, 2 },
  { "footer", ESP_TAG_PLAIN, 1 },
  { "form", ESP_TAG_PLAIN, 1 },
  { "h1", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 1 },
  { "h2", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 2 },
  { "h3", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 3 },
  { "h4", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 4 },
  { "h5", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 5 },
  { "h6", ESP_TAG_STYLED, 2, ESP_STYLE_HEADING, .level = 6 },
  { "header", ESP_TAG_PLAIN, 1 },
  { "hr", ESP_TAG_PLAIN, 2 },
  { "i", ESP_TAG_STYLED, 0, ESP_STYLE_EMPHASIS },
  { "img", ESP_TAG_IMAGE },
  { "ins", ESP_TAG_STYLED, 0, ESP_STYLE_UNDERLINE },
  { "italic", ESP_TAG_STYLED, 0, ESP_STYLE_EMPHASIS },
  { "kbd", ESP_TAG_STYLED, 0, ESP_STYLE_CODE },
  { "legend", ESP_TAG_PLAIN, 1 },
  { "li", ESP_TAG_ITEM, 1 },
  { "main", ESP_TAG_PLAIN, 1 },
  { "meta", ESP_TAG_META },
  { "nav", ESP_TAG_PLAIN, 1 },
  { "ol", ESP_TAG_LIST, 1, .level = 1 },
  { "option", ESP_TAG_PLAIN, 1 },
  { "p", ESP_TAG_PLAIN, 2 },
  { "param", ESP_TAG_HIDDEN },
  { "pre", ESP_TAG_PREFORMATTED, 2 },
  { "s", ESP_TAG_STYLED, 0, ESP_STYLE_STRIKE },
  { "samp", ESP_TAG_STYLED, 0, ESP_STYLE_CODE },
  { "script", ESP_TAG_HIDDEN },
  { "section", ESP_TAG_PLAIN, 1 },
  { "strike", ESP_TAG_STYLED, 0, ESP_STYLE_STRIKE },
  { "strong", ESP_TAG_STYLED, 0, ESP_STYLE_STRONG },
  { "style", ESP_TAG_HIDDEN },
  { "summary", ESP_TAG_PLAIN, 1 },
  { "table", ESP_TAG_TABLE, 2 },
  { "td", ESP_TAG_CELL },
  { "template", ESP_TAG_HIDDEN },
  { "textarea", ESP_TAG_PLAIN, 1 },
  { "th", ESP_TAG_CELL, .level = 1 },
  { "title", ESP_TAG_TITLE },
  { "tr", ESP_TAG_ROW, 1 },
  { "tt", ESP_TAG_STYLED, 0, ESP_STYLE_CODE },
  { "u", ESP_TAG_STYLED, 0, ESP_STYLE_UNDERLINE },
  { "ul", ESP_TAG_LIST, 1 },
  { "xml", ESP_TAG_HIDDEN },
};

static int
compare_name (const void *name, const void *tag)
{
  return strcmp (name, ((const EspTag *) tag)->name);
}

const EspTag *
esp_tag_look_up (const char *name)
{
  static const EspTag unknown = { "", ESP_TAG_PLAIN };
  const EspTag *tag = bsearch (name, tags, G_N_ELEMENTS (tags), sizeof *tags, compare_name);

  return tag != NULL ? tag : &unknown;
}
