/* DOCX and PPTX, and telling them from XLSX. */

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-markup.h"
#include "readers/documents/esp-package.h"

/* Word's elements, and those of the drawings that slides are made of, share their names. */
static const EspMarkupRule rules[] = {
  { "r" },
  { "t", ESP_GAP_NONE, ESP_MARKUP_TEXT },
  { "rPr", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { "p", ESP_GAP_PARAGRAPH },
  { "tc", ESP_GAP_TAB, ESP_MARKUP_CELL },
  { "tr", ESP_GAP_LINE },
  { "br", ESP_GAP_LINE },
  { "cr", ESP_GAP_LINE },
  { "tab", ESP_GAP_TAB },
  { "ptab", ESP_GAP_TAB },
  { "sym", ESP_GAP_SPACE },
  { "oMath", ESP_GAP_SPACE },
  { "noBreakHyphen", ESP_GAP_NONE, ESP_MARKUP_HYPHEN },
  { "framePr", ESP_GAP_NONE, ESP_MARKUP_JOIN },
  { "docPr", ESP_GAP_NONE, ESP_MARKUP_NOTE | ESP_MARKUP_PICTURE },
  { "txbxContent", ESP_GAP_NONE, ESP_MARKUP_NOTE },
  { "tabs", ESP_GAP_NONE, ESP_MARKUP_SKIP }, /* Tab stops. */
  { "del", ESP_GAP_NONE, ESP_MARKUP_SKIP },  /* Tracked changes count as accepted. */
  { "moveFrom", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { "Fallback", ESP_GAP_NONE, ESP_MARKUP_SKIP }, /* The same again, for older programs. */
  { "rt", ESP_GAP_NONE, ESP_MARKUP_SKIP },       /* A reading aid above a word. */
  { "fld", ESP_GAP_NONE, ESP_MARKUP_SKIP },      /* A slide's number or date. */
  { NULL },
};

static gboolean
read_word (EspZip *zip, const char *document, const EspRelations *relations, EspDraft *draft,
           GError **error)
{
  static const char *const others[] = { "diagramData", "footnotes", "endnotes",
                                        "comments",    "header",    "footer" };
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (parts, g_strdup (document));
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    esp_relations_collect (relations, others[i], parts);

  return esp_markup_read_text (zip, parts, rules, draft, error);
}

typedef struct
{
  const EspRelations *relations;
  GPtrArray *slides;
} Deck;

static gboolean
open_slide_id (EspXml *xml, const char *name, gpointer data)
{
  Deck *deck = data;
  g_autofree char *id = g_str_equal (name, "sldId") ? esp_xml_dup_attribute (xml, ":id") : NULL;
  const char *slide = esp_relations_find (deck->relations, id);

  if (slide != NULL)
    g_ptr_array_add (deck->slides, (gpointer) slide);

  return TRUE;
}

static gboolean
read_presentation (EspZip *zip, const char *presentation, const EspRelations *relations,
                   EspDraft *draft, GError **error)
{
  static const EspXmlHandlers handlers = { .open = open_slide_id };
  g_autoptr (GPtrArray) slides = g_ptr_array_new ();
  g_autoptr (GPtrArray) members = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  Deck deck = { relations, slides };

  if (!esp_xml_parse_member (zip, presentation, &handlers, &deck, error))
    return FALSE;

  for (guint i = 0; i < slides->len; i++)
    g_ptr_array_add (members, esp_relations_get_member (slides->pdata[i]));
  if (!esp_zip_prefetch (zip, members, error))
    return FALSE;

  for (guint i = 0; i < slides->len; i++)
    {
      g_autoptr (EspRelations) own = esp_relations_read (zip, slides->pdata[i], error);

      if (own == NULL)
        return FALSE;
      g_ptr_array_add (parts, g_strdup (slides->pdata[i]));
      esp_relations_collect (own, "diagramData", parts);
      esp_relations_collect (own, "notesSlide", parts);
    }

  return esp_markup_read_text (zip, parts, rules, draft, error);
}

gboolean
esp_office_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error)
{
  static const struct
  {
    const char *main_part, *kind;
    gboolean (*read) (EspZip *, const char *, const EspRelations *, EspDraft *, GError **);
  } formats[] = {
    { "word/*.xml", "docx", read_word },
    { "xl/*.xml", "xlsx", esp_workbook_read },
    { "ppt/*.xml", "pptx", read_presentation },
  };
  g_autoptr (EspRelations) package = esp_relations_read (zip, "", error);
  g_autoptr (EspRelations) relations = NULL;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  if (package == NULL)
    return FALSE;

  esp_relations_collect (package, "officeDocument", parts);
  for (guint i = 0; parts->len > 0 && i < G_N_ELEMENTS (formats); i++)
    if (g_pattern_match_simple (formats[i].main_part, parts->pdata[0]))
      {
        *kind = formats[i].kind;
        esp_relations_collect (package, "core-properties", parts);
        esp_markup_read_properties (zip, parts->len > 1 ? parts->pdata[1] : "docProps/core.xml",
                                    draft);
        relations = esp_relations_read (zip, parts->pdata[0], error);

        return relations != NULL && formats[i].read (zip, parts->pdata[0], relations, draft, error);
      }

  return TRUE;
}
