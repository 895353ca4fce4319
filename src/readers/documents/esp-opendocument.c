/* ODT, ODS, ODP and ODG, which all keep their text in the same elements. */

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-markup.h"
#include "readers/esp-lack.h"

#define MANIFEST "META-INF/manifest.xml"
#define MEDIA_PREFIX "application/vnd.oasis.opendocument."

static const EspMarkupRule rules[] = {
  { "span" },
  { "p", ESP_GAP_PARAGRAPH, ESP_MARKUP_TEXT },
  { "h", ESP_GAP_PARAGRAPH, ESP_MARKUP_TEXT },
  { "s", ESP_GAP_SPACE },
  { "tab", ESP_GAP_TAB },
  { "line-break", ESP_GAP_LINE },
  { "table-cell", ESP_GAP_TAB, ESP_MARKUP_CELL },
  { "table-row", ESP_GAP_LINE },
  { "math", ESP_GAP_PARAGRAPH, ESP_MARKUP_TEXT },
  { "mi", ESP_GAP_SPACE },
  { "frame", ESP_GAP_SPACE, ESP_MARKUP_FRAME },
  { "note", ESP_GAP_NONE, ESP_MARKUP_NOTE },
  { "annotation", ESP_GAP_NONE, ESP_MARKUP_NOTE },
  { "tracked-changes", ESP_GAP_NONE, ESP_MARKUP_SKIP }, /* What was deleted. */
  { "ruby-text", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { "page-number", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { "automatic-styles", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { "styles", ESP_GAP_NONE, ESP_MARKUP_SKIP },
  { NULL },
};

typedef struct
{
  EspZip *zip;
  char *media_type;
  gboolean locked;
  GPtrArray *parts; /* The body, and then formulas and charts. */
} Manifest;

static gboolean
open_manifest (EspXml *xml, const char *name, gpointer data)
{
  Manifest *manifest = data;
  g_autofree char *path = esp_xml_dup_attribute (xml, "full-path");

  manifest->locked |= g_str_equal (name, "encryption-data");
  if (path != NULL && g_str_has_suffix (path, "/content.xml") && esp_zip_has (manifest->zip, path))
    g_ptr_array_add (manifest->parts, g_strdup (path));
  if (manifest->media_type == NULL
      && (g_strcmp0 (path, "/") == 0 || g_strcmp0 (path, "encrypted-package") == 0))
    manifest->media_type = esp_xml_dup_attribute (xml, "media-type");

  return TRUE;
}

static const char *
get_kind (const char *media_type)
{
  static const char *const kinds[][2] = {
    { MEDIA_PREFIX "text", "odt" },
    { MEDIA_PREFIX "spreadsheet", "ods" },
    { MEDIA_PREFIX "presentation", "odp" },
    { MEDIA_PREFIX "graphics", "odg" },
  };

  for (guint i = 0; media_type != NULL && i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_prefix (media_type, kinds[i][0]))
      return kinds[i][1];

  return NULL;
}

gboolean
esp_opendocument_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error)
{
  static const EspXmlHandlers handlers = { .open = open_manifest };
  g_autoptr (GBytes) mimetype = esp_zip_read (zip, "mimetype", NULL);
  g_autofree char *media_type = NULL;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  Manifest manifest = { .zip = zip, .parts = parts };

  g_ptr_array_add (parts, g_strdup ("content.xml"));
  if (mimetype != NULL)
    manifest.media_type =
        g_strndup (g_bytes_get_data (mimetype, NULL), g_bytes_get_size (mimetype));
  esp_xml_parse_member (zip, MANIFEST, &handlers, &manifest, NULL);
  media_type = manifest.media_type;
  if (get_kind (media_type) == NULL)
    return TRUE;

  *kind = get_kind (media_type);
  if (manifest.locked)
    {
      esp_draft_set_lack (draft, ESP_LACK_LOCKED);
      return TRUE;
    }

  /* A letter's head and foot are with its styles. Those of sheets and slides are placeholders. */
  if (g_str_equal (*kind, "odt") && esp_zip_has (zip, "styles.xml"))
    g_ptr_array_add (parts, g_strdup ("styles.xml"));
  esp_markup_read_properties (zip, "meta.xml", draft);

  return esp_markup_read_text (zip, parts, rules, draft, error);
}
