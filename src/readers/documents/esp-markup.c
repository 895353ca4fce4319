#include "readers/documents/esp-markup.h"

typedef struct
{
  EspGap gap;
  EspMarkupFlags flags; /* Its own, and those that it inherits. */
} Level;

typedef struct
{
  const EspMarkupRule *rules;
  EspDraft *draft;
  Level levels[ESP_XML_DEPTH_MAX + 1];
  Level *level;
  guint joined; /* Paragraph gaps still to be dropped. */
} Walk;

/* The last rule, which has no name, does nothing. */
static const EspMarkupRule *
find_rule (const EspMarkupRule *rule, const char *name)
{
  while (rule->name != NULL && (*rule->name != *name || !g_str_equal (rule->name, name)))
    rule++;

  return rule;
}

static void
add_gap (Walk *walk, EspGap gap)
{
  if (gap == ESP_GAP_PARAGRAPH && walk->joined > 0)
    walk->joined--;
  else if (walk->level->flags & ESP_MARKUP_CELL)
    esp_draft_add_gap (walk->draft, MIN (gap, ESP_GAP_SPACE));
  else
    esp_draft_add_gap (walk->draft, gap);
}

static gboolean
open_text (EspXml *xml, const char *name, gpointer data)
{
  Walk *walk = data;
  const EspMarkupRule *rule = find_rule (walk->rules, name);
  EspMarkupFlags inherited = walk->level->flags;

  if (rule->flags & ESP_MARKUP_SKIP)
    return FALSE;

  if (rule->flags & ESP_MARKUP_HYPHEN)
    esp_draft_append (walk->draft, "-", 1);
  if (rule->flags & ESP_MARKUP_JOIN)
    {
      g_autofree char *drop = esp_xml_dup_attribute (xml, "dropCap");

      /* The end of the initial's paragraph, and the start of the next. */
      walk->joined = drop != NULL && !g_str_equal (drop, "none") ? 2 : 0;
    }

  add_gap (walk, rule->gap);
  if (rule->flags & (ESP_MARKUP_NOTE | ESP_MARKUP_FRAME))
    inherited &= ESP_MARKUP_NOTE;
  *++walk->level = (Level){ rule->gap, inherited | rule->flags };
  esp_draft_set_aside (walk->draft, walk->level->flags & ESP_MARKUP_NOTE);

  if (rule->flags & ESP_MARKUP_PICTURE)
    {
      g_autofree char *description = esp_xml_dup_attribute (xml, "descr");

      esp_draft_append (walk->draft, description != NULL ? description : "", -1);
    }

  return TRUE;
}

static void
close_text (EspXml *xml, const char *name, gpointer data)
{
  Walk *walk = data;
  EspGap gap = walk->level->gap;

  walk->level--;
  esp_draft_set_aside (walk->draft, walk->level->flags & ESP_MARKUP_NOTE);
  add_gap (walk, gap);
}

/* A line end in the XML is only a space: these formats have elements for true ones. */
static void
take_text (EspXml *xml, const char *text, gsize length, gpointer data)
{
  Walk *walk = data;
  const char *end = text + length, *line_end;

  if (!(walk->level->flags & ESP_MARKUP_TEXT))
    return;

  for (; (line_end = memchr (text, '\n', end - text)) != NULL; text = line_end + 1)
    {
      esp_draft_append (walk->draft, text, line_end - text);
      esp_draft_add_gap (walk->draft, ESP_GAP_SPACE);
    }
  esp_draft_append (walk->draft, text, end - text);
}

gboolean
esp_markup_read_text (EspZip *zip, const GPtrArray *members, const EspMarkupRule *rules,
                      EspDraft *draft, GError **error)
{
  static const EspXmlHandlers handlers = { open_text, close_text, take_text };
  Walk walk = { .rules = rules, .draft = draft };

  if (!esp_zip_prefetch (zip, members, error))
    return FALSE;

  walk.level = walk.levels;
  for (guint i = 0; i < members->len && !esp_draft_is_full (draft); i++)
    {
      esp_draft_add_gap (draft, ESP_GAP_PARAGRAPH);
      if (!esp_xml_parse_member (zip, members->pdata[i], &handlers, &walk, error))
        return FALSE;
    }

  return TRUE;
}

typedef struct
{
  EspDraft *draft;
  char *first_author; /* OpenDocument's "creator" is whoever saved last. */
  GPtrArray *creators;
  char *other_date;
} Properties;

static void
close_property (EspXml *xml, const char *name, gpointer data)
{
  Properties *properties = data;
  const char *content = esp_xml_get_content (xml);

  if (g_ascii_strcasecmp (name, "title") == 0)
    esp_draft_offer_title (properties->draft, content);
  else if (g_ascii_strcasecmp (name, "creator") == 0)
    g_ptr_array_add (properties->creators, g_strdup (content));
  else if (g_str_equal (name, "initial-creator") && properties->first_author == NULL && *content)
    properties->first_author = g_strdup (content);
  else if (g_str_equal (name, "created") || g_str_equal (name, "creation-date")
           || g_str_equal (name, "CreateDate"))
    esp_draft_offer_iso_date (properties->draft, content);
  else if ((g_str_equal (name, "date") || g_str_equal (name, "modified"))
           && properties->other_date == NULL)
    properties->other_date = g_strdup (content);
}

void
esp_markup_parse_properties (GBytes *bytes, EspDraft *draft)
{
  static const EspXmlHandlers handlers = { .close = close_property };
  g_autoptr (GPtrArray) creators = g_ptr_array_new_with_free_func (g_free);
  Properties properties = { .draft = draft, .creators = creators };

  esp_xml_parse (bytes, &handlers, &properties, NULL);

  esp_draft_add_author (draft, properties.first_author);
  for (guint i = 0; properties.first_author == NULL && i < creators->len; i++)
    esp_draft_add_author (draft, creators->pdata[i]);
  esp_draft_offer_iso_date (draft, properties.other_date);

  g_free (properties.first_author);
  g_free (properties.other_date);
}

void
esp_markup_read_properties (EspZip *zip, const char *member, EspDraft *draft)
{
  g_autoptr (GBytes) bytes = esp_zip_read (zip, member, NULL);

  if (bytes != NULL)
    esp_markup_parse_properties (bytes, draft);
}
