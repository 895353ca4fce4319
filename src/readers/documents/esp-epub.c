/* EPUB: the chapters of a book's spine, in order. */

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-markup.h"
#include "readers/esp-html.h"
#include "readers/esp-lack.h"

#define CONTAINER "META-INF/container.xml"
#define ENCRYPTION "META-INF/encryption.xml"

typedef struct
{
  EspZip *zip;
  char *package;
  GHashTable *items; /* Id to member, for the chapters not yet in the spine. */
  GPtrArray *spine;
  gboolean locked;
} Book;

static gboolean
open_container (EspXml *xml, const char *name, gpointer data)
{
  Book *book = data;
  g_autofree char *path = esp_xml_dup_attribute (xml, "full-path");

  if (book->package == NULL && path != NULL)
    book->package = esp_zip_resolve ("", path);

  return TRUE;
}

static gboolean
open_package (EspXml *xml, const char *name, gpointer data)
{
  Book *book = data;
  g_autofree char *id = esp_xml_dup_attribute (xml, g_str_equal (name, "item") ? "id" : "idref");
  g_autofree char *href = esp_xml_dup_attribute (xml, "href");
  g_autofree char *type = esp_xml_dup_attribute (xml, "media-type");
  const char *member;

  if (id == NULL)
    return TRUE;

  if (href != NULL && (type == NULL || !g_str_has_prefix (type, "image/")))
    g_hash_table_insert (book->items, g_steal_pointer (&id), esp_zip_resolve (book->package, href));
  else if ((member = g_hash_table_lookup (book->items, id)) != NULL
           && esp_zip_has (book->zip, member))
    {
      g_ptr_array_add (book->spine, g_strdup (member));
      g_hash_table_remove (book->items, id);
    }

  return TRUE;
}

/* Many free books encrypt their fonts, and only their fonts. */
static gboolean
open_encryption (EspXml *xml, const char *name, gpointer data)
{
  Book *book = data;
  g_autofree char *uri = esp_xml_dup_attribute (xml, "URI");

  book->locked |= uri != NULL && g_str_equal (name, "CipherReference")
                  && (strstr (uri, "htm") != NULL || g_str_has_suffix (uri, ".xml"));

  return TRUE;
}

static gboolean
read_book (Book *book, EspDraft *draft, GError **error)
{
  static const EspXmlHandlers package = { .open = open_package };
  static const EspXmlHandlers encryption = { .open = open_encryption };

  if (!esp_xml_parse_member (book->zip, book->package, &package, book, error))
    return FALSE;

  esp_markup_read_properties (book->zip, book->package, draft);
  esp_xml_parse_member (book->zip, ENCRYPTION, &encryption, book, NULL);
  if (book->locked)
    {
      esp_draft_set_lack (draft, ESP_LACK_LOCKED);
      return TRUE;
    }

  if (!esp_zip_prefetch (book->zip, book->spine, error))
    return FALSE;

  for (guint i = 0; i < book->spine->len && !esp_draft_is_full (draft); i++)
    {
      g_autoptr (GBytes) page = esp_zip_read (book->zip, book->spine->pdata[i], error);
      g_autoptr (GString) text = g_string_new (NULL);

      if (page == NULL)
        return FALSE;

      esp_html_append (text, NULL, NULL, g_bytes_get_data (page, NULL), g_bytes_get_size (page),
                       "UTF-8");
      esp_draft_add_gap (draft, ESP_GAP_PARAGRAPH);
      esp_draft_append (draft, g_strchomp (text->str), -1);
    }

  return TRUE;
}

gboolean
esp_epub_read (EspZip *zip, EspDraft *draft, const char **kind, GError **error)
{
  static const EspXmlHandlers container = { .open = open_container };
  g_autoptr (GHashTable) items = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) spine = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *package = NULL;
  Book book = { .zip = zip, .items = items, .spine = spine };

  esp_xml_parse_member (zip, CONTAINER, &container, &book, NULL);
  package = book.package;
  if (package == NULL)
    return TRUE;

  *kind = "epub";

  return read_book (&book, draft, error);
}
