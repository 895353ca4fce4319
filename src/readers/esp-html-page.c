#include "readers/esp-html-page.h"

#include <string.h>

#include "readers/esp-html-tags.h"
#include "readers/esp-text-flow.h"

#define LIST_INDENT_MAX 8
#define EMPTY_CELLS_MAX 32
#define NO_STYLE G_MAXUINT

typedef struct
{
  const EspTag *tag;
  guint style; /* Its place among the styles, or NO_STYLE. */
  gboolean hides;
  guint outer;     /* For a list or a table: what the page's list or table was before it. */
  guint count;     /* A list's items; a table's rows that have several cells. */
  guint row_line;  /* For a table: how many lines there were when its row began. */
  guint row_cells; /* Likewise, how many cells that row has had. */
  gboolean layout; /* A table with tables or paragraphs in its cells only arranges the page. */
} Element;

struct _EspHtmlPage
{
  EspTextFlow flow;
  GArray *elements;  /* Those that are open. */
  guint list, table; /* The innermost of each, as its place among the elements plus one; or 0. */
  guint list_depth, hidden, links;

  GArray *styles;
  guint first_style;
  guint unplaced; /* The styles from this one on have had no word yet. */
  EspHtmlHead *head;
  GString *title; /* While it is being read. */
};

static const char *
get_attribute (const char *const *attributes, const char *name)
{
  for (; attributes != NULL && attributes[0] != NULL; attributes += 2)
    if (attributes[0][0] == name[0] && strcmp (attributes[0], name) == 0)
      return attributes[1] != NULL ? attributes[1] : "";

  return NULL;
}

static Element *
get_element (const EspHtmlPage *page, guint place)
{
  return place > 0 ? &g_array_index (page->elements, Element, place - 1) : NULL;
}

static gboolean
is_hidden (const char *const *attributes)
{
  const char *style = get_attribute (attributes, "style");

  return get_attribute (attributes, "hidden") != NULL
         || (style != NULL
             && (strstr (style, "display:none") != NULL
                 || strstr (style, "display: none") != NULL));
}

/* A style starts where its first word does, after the white space that was owed. */
static void
add_characters (EspHtmlPage *page, const char *characters, gsize length)
{
  page->flow.first_word = G_MAXSIZE;
  esp_text_flow_add (&page->flow, characters, length);
  if (page->styles == NULL || page->flow.first_word == G_MAXSIZE)
    return;

  for (; page->unplaced < page->styles->len; page->unplaced++)
    {
      EspStyle *style = &g_array_index (page->styles, EspStyle, page->unplaced);

      style->start = style->end = page->flow.first_word;
    }
}

static guint
begin_style (EspHtmlPage *page, EspStyleType type, guint level, const char *target)
{
  EspStyle style = { type, level, page->flow.text->len, page->flow.text->len };

  if (page->styles == NULL)
    return NO_STYLE;

  style.target = target != NULL ? g_strstrip (g_utf8_make_valid (target, -1)) : NULL;
  g_array_append_val (page->styles, style);

  return page->styles->len - 1;
}

static void
begin_item (EspHtmlPage *page, Element *item)
{
  Element *list = get_element (page, page->list);
  int indent = 2 * (int) MIN (MAX (page->list_depth, 1) - 1, LIST_INDENT_MAX);
  EspTextFlow *flow = &page->flow;

  if (list != NULL && list->tag->level > 0)
    g_snprintf (flow->marker, sizeof flow->marker, "%*s%u. ", indent, "", ++list->count);
  else
    g_snprintf (flow->marker, sizeof flow->marker, "%*s• ", indent, "");
  item->style = begin_style (page, ESP_STYLE_ITEM, MAX (page->list_depth, 1), NULL);
  flow->joins = TRUE;
}

static void
add_image (EspHtmlPage *page, const char *const *attributes)
{
  const char *source = get_attribute (attributes, "src");
  const char *description = get_attribute (attributes, "alt");

  /* A linked picture is mostly a button, and its description is the button's label. */
  if (source != NULL && g_ascii_strncasecmp (source, "cid:", 4) == 0)
    {
      g_autofree char *content_id = g_uri_unescape_string (source + 4, NULL);

      begin_style (page, ESP_STYLE_IMAGE, 0, content_id != NULL ? content_id : source + 4);
    }
  else if (description != NULL && page->links > 0)
    {
      page->flow.space = TRUE;
      add_characters (page, description, strlen (description));
      page->flow.space = TRUE;
    }
}

static void
begin_cell (EspHtmlPage *page, Element *cell)
{
  Element *table = get_element (page, page->table);
  EspTextFlow *flow = &page->flow;

  if (cell->tag->level > 0)
    cell->style = begin_style (page, ESP_STYLE_STRONG, 0, NULL);
  if (table == NULL)
    {
      flow->space = TRUE;
      return;
    }

  if (flow->n_lines == table->row_line)
    {
      /* Empty cells keep their places in a table of figures, and are padding in any other. */
      if (!table->layout && (cell->tag->level > 0 || table->count > 0))
        flow->indent = MIN (table->row_cells, EMPTY_CELLS_MAX);
    }
  else if (flow->n_lines == table->row_line + 1 && !table->layout)
    {
      flow->breaks = 0;
      flow->tabs = MIN (flow->tabs + 1, EMPTY_CELLS_MAX);
    }
  else
    esp_text_flow_break (flow, 1);

  flow->joins = TRUE;
  table->row_cells++;
}

static void
end_row (EspHtmlPage *page)
{
  Element *table = get_element (page, page->table);
  EspTextFlow *flow = &page->flow;

  flow->joins = FALSE;
  flow->tabs = flow->indent = 0;
  if (table == NULL || flow->n_lines == table->row_line)
    return;

  table->layout |= flow->n_lines > table->row_line + 1;
  table->count += table->row_cells > 1;
  if (!table->layout)
    flow->breaks = 1;
}

static void
begin_table (EspHtmlPage *page, Element *table)
{
  if (page->table > 0)
    get_element (page, page->table)->layout = TRUE;

  page->flow.joins = FALSE;
  esp_text_flow_break (&page->flow, table->tag->breaks);
  table->style = begin_style (page, ESP_STYLE_TABLE, 0, NULL);
  table->row_line = page->flow.n_lines;
  table->outer = page->table;
  page->table = page->elements->len;
}

static void
read_meta (EspHtmlPage *page, const char *const *attributes)
{
  static const char *const dates[] = {
    "date", "created", "dc.date", "dcterms.date", "dcterms.created", "article:published_time"
  };
  const char *name = get_attribute (attributes, "name");
  const char *content = get_attribute (attributes, "content");

  if (page->head != NULL && page->head->author == NULL && name != NULL && content != NULL
      && *content != '\0' && g_ascii_strcasecmp (name, "author") == 0)
    page->head->author = g_utf8_make_valid (content, -1);

  name = name != NULL ? name : get_attribute (attributes, "property");
  for (gsize i = 0; page->head != NULL && name != NULL && i < G_N_ELEMENTS (dates); i++)
    if (page->head->date == NULL && content != NULL && g_ascii_strcasecmp (name, dates[i]) == 0)
      page->head->date = g_utf8_make_valid (content, -1);
}

static void
begin_role (EspHtmlPage *page, Element *element, const char *const *attributes)
{
  const EspTag *tag = element->tag;
  Element *table = get_element (page, page->table);
  const char *value;

  switch (tag->role)
    {
    case ESP_TAG_STYLED:
      element->style = begin_style (page, tag->style, tag->level, NULL);
      break;
    case ESP_TAG_BREAK:
      esp_text_flow_break (&page->flow, MIN (page->flow.breaks + 1, 2));
      break;
    case ESP_TAG_QUOTE:
      page->flow.quote_depth++;
      break;
    case ESP_TAG_PREFORMATTED:
      element->style = begin_style (page, ESP_STYLE_CODE, 0, NULL);
      page->flow.preformatted++;
      break;
    case ESP_TAG_LIST:
      if ((value = get_attribute (attributes, "start")) != NULL)
        element->count = CLAMP (g_ascii_strtoll (value, NULL, 10), 1, G_MAXUINT16) - 1;
      esp_text_flow_break (&page->flow, page->list_depth++ == 0 ? 2 : 1);
      element->outer = page->list;
      page->list = page->elements->len;
      break;
    case ESP_TAG_ITEM:
      begin_item (page, element);
      break;
    case ESP_TAG_LINK:
      if (page->styles != NULL && (value = get_attribute (attributes, "href")) != NULL)
        element->style = begin_style (page, ESP_STYLE_LINK, 0, value);
      page->links++;
      break;
    case ESP_TAG_IMAGE:
      add_image (page, attributes);
      break;
    case ESP_TAG_TABLE:
      begin_table (page, element);
      break;
    case ESP_TAG_ROW:
      if (table != NULL)
        table->row_line = page->flow.n_lines, table->row_cells = 0;
      break;
    case ESP_TAG_CELL:
      begin_cell (page, element);
      break;
    case ESP_TAG_META:
      read_meta (page, attributes);
      break;
    default:
      break;
    }
}

static void
end_role (EspHtmlPage *page, Element *element)
{
  switch (element->tag->role)
    {
    case ESP_TAG_QUOTE:
      page->flow.quote_depth--;
      break;
    case ESP_TAG_PREFORMATTED:
      page->flow.preformatted--;
      page->flow.breaks = MIN (page->flow.breaks, 2);
      break;
    case ESP_TAG_LIST:
      esp_text_flow_break (&page->flow, --page->list_depth == 0 ? 2 : 1);
      page->list = element->outer;
      break;
    case ESP_TAG_ITEM:
      page->flow.marker[0] = '\0';
      page->flow.joins = FALSE;
      break;
    case ESP_TAG_LINK:
      page->links--;
      break;
    case ESP_TAG_TABLE:
      page->flow.joins = FALSE;
      page->table = element->outer;
      if (element->layout || element->count < 2)
        element->style = NO_STYLE;
      break;
    case ESP_TAG_ROW:
      end_row (page);
      break;
    default:
      break;
    }
}

void
esp_html_page_open (EspHtmlPage *page, const char *name, const char *const *attributes)
{
  const EspTag *tag = esp_tag_look_up (name);
  Element element = { tag, NO_STYLE };

  element.hides = page->hidden > 0 || tag->role == ESP_TAG_HIDDEN || tag->role == ESP_TAG_TITLE
                  || (is_hidden (attributes) && !g_str_equal (name, "body"));
  page->hidden += element.hides;
  g_array_append_val (page->elements, element);
  if (tag->role == ESP_TAG_TITLE && page->head != NULL && page->title == NULL)
    page->title = g_string_new (NULL);
  if (element.hides)
    return;

  esp_text_flow_break (&page->flow, tag->breaks);
  begin_role (page, get_element (page, page->elements->len), attributes);
}

static void
end_title (EspHtmlPage *page)
{
  g_autoptr (GString) raw = g_steal_pointer (&page->title);
  EspTextFlow flow;

  if (raw == NULL || page->head->title != NULL)
    return;

  esp_text_flow_init (&flow, g_string_new (NULL));
  esp_text_flow_add (&flow, raw->str, raw->len);
  page->head->title = g_string_free (flow.text, flow.text->len == 0);
}

void
esp_html_page_close (EspHtmlPage *page)
{
  Element *element = get_element (page, page->elements->len);

  if (element == NULL)
    return;

  if (element->tag->role == ESP_TAG_TITLE)
    end_title (page);
  if (element->hides)
    page->hidden--;
  else
    {
      end_role (page, element);
      esp_text_flow_break (&page->flow, element->tag->breaks);
    }
  if (element->style < page->unplaced)
    g_array_index (page->styles, EspStyle, element->style).end = page->flow.text->len;
  g_array_set_size (page->elements, page->elements->len - 1);
}

void
esp_html_page_add_text (EspHtmlPage *page, const char *characters, gsize length)
{

  if (page->title != NULL)
    g_string_append_len (page->title, characters, (gssize) length);
  else if (page->hidden == 0)
    add_characters (page, characters, length);
}

/* Styles that never got a word are dropped; a picture needs none. */
static void
drop_empty_styles (GArray *styles, guint first)
{
  guint kept = first;

  for (guint i = first; i < styles->len; i++)
    {
      EspStyle style = g_array_index (styles, EspStyle, i);

      g_array_index (styles, EspStyle, i).target = NULL;
      if (style.start < style.end || style.type == ESP_STYLE_IMAGE)
        g_array_index (styles, EspStyle, kept++) = style;
      else
        g_free (style.target);
    }
  g_array_set_size (styles, kept);
}

EspHtmlPage *
esp_html_page_new (GString *text, GArray *styles, EspHtmlHead *head)
{
  EspHtmlPage *page = g_new0 (EspHtmlPage, 1);

  esp_text_flow_init (&page->flow, text);
  page->elements = g_array_sized_new (FALSE, FALSE, sizeof (Element), 32);
  page->styles = styles;
  page->first_style = page->unplaced = styles != NULL ? styles->len : 0;
  page->head = head;

  return page;
}

guint
esp_html_page_get_depth (const EspHtmlPage *page)
{
  return page->elements->len;
}

void
esp_html_page_finish (EspHtmlPage *page)
{
  while (page->elements->len > 0)
    esp_html_page_close (page);
  if (page->styles != NULL)
    drop_empty_styles (page->styles, page->first_style);

  g_array_unref (page->elements);
  g_free (page);
}
