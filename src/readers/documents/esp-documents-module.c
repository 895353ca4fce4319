/* The documents module: tells a file's format, by content first and then by name, and hands it to
 * that format's reader. */

#include "config.h"

#include "readers/esp-documents-module.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

#include "readers/documents/esp-formats.h"
#include "readers/documents/esp-links.h"
#include "readers/esp-charset.h"
#include "readers/esp-html.h"
#include "readers/esp-identity.h"
#include "readers/esp-lack.h"
#include "readers/esp-lines.h"
#include "readers/esp-pages.h"

/* Bytes that decide whether a file is text. */
#define SNIFF_SIZE 2048

/* A smaller picture is an icon, which is not worth starting the OCR program for. */
#define ICON_BYTES 512

/* Bytes hashed at a time: system calls against the processor's cache. */
#define READ_SIZE ((gsize) 64 << 10)

#define OLE_MAGIC "\xD0\xCF\x11\xE0"
#define OLE_LOCKED_STREAM "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"

#define ZIPPED " docx xlsx pptx odt ods odp epub "

typedef struct
{
  GBytes *bytes;
  const char *data;
  gsize size;
  char *extension; /* In lower case, between spaces. */
  const char *kind;
  EspDraft *draft;
} File;

__attribute__ ((constructor)) static void
prepare_for_threads (void)
{
  xmlInitParser ();
}

/* @extensions has a space before and after each. */
static gboolean
is_named (const File *file, const char *extensions)
{
  return strstr (extensions, file->extension) != NULL;
}

static gboolean
begins_with (const File *file, const char *magic)
{
  return file->size >= strlen (magic) && memcmp (file->data, magic, strlen (magic)) == 0;
}

static const char *
get_kind_by_name (const File *file)
{
  static const char *const kinds[][2] = {
    { "image", " png jpg jpeg gif tif tiff bmp webp svg heic avif ico eps psd xcf cr2 nef dng " },
    { "audio", " mp3 m4a ogg opus flac wav aac wma " },
    { "video", " mp4 m4v mkv webm avi mov mpg mpeg wmv " },
    { "archive", " zip tar gz tgz bz2 xz zst 7z rar " },
    { "pdf", " pdf " },
    { "docx", " docx " },
    { "xlsx", " xlsx " },
    { "pptx", " pptx " },
    { "odt", " odt " },
    { "ods", " ods " },
    { "odp", " odp " },
    { "epub", " epub " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (is_named (file, kinds[i][1]))
      return kinds[i][0];

  return NULL;
}

static gboolean
looks_like_text (const File *file)
{
  gsize size = MIN (file->size, SNIFF_SIZE), controls = 0;

  if (begins_with (file, "\xFF\xFE") || begins_with (file, "\xFE\xFF"))
    return TRUE;

  for (gsize i = 0; i < size; i++)
    controls += (guchar) file->data[i] < ' ' && !g_ascii_isspace (file->data[i]);

  return controls * 32 <= size && memchr (file->data, '\0', size) == NULL;
}

/* Some programs write a byte order mark or blank lines before anything. */
static gboolean
opens_with (const File *file, const char *opening)
{
  g_autofree char *head = esp_charset_decode (file->data, MIN (file->size, 64), "windows-1252");

  return g_ascii_strncasecmp (g_strchug (head), opening, strlen (opening)) == 0;
}

static void
read_html (File *file)
{
  g_autoptr (GString) text = g_string_new (NULL);
  EspHtmlHead head = { 0 };

  file->kind = "html";
  esp_html_append (text, NULL, &head, file->data, file->size, NULL);
  esp_draft_append (file->draft, text->str, text->len);
  esp_draft_offer_title (file->draft, head.title);
  esp_draft_add_author (file->draft, head.author);
  esp_draft_offer_iso_date (file->draft, head.date);
  g_free (head.date);
  g_free (head.title);
  g_free (head.author);
}

static void
read_text (File *file)
{
  g_autofree char *text =
      esp_charset_decode (file->data, MIN (file->size, ESP_DRAFT_TEXT_MAX), NULL);
  gboolean markdown = is_named (file, " md markdown mdown mkd ");

  file->kind = markdown ? "markdown" : "text";
  text[esp_lines_normalise (text, strlen (text))] = '\0';
  if (markdown)
    esp_markdown_read (text, file->draft);
  else
    esp_draft_append (file->draft, text, -1);
}

/* Leaves the kind NULL for a zip that is no document. */
static gboolean
read_zip (File *file, GError **error)
{
  g_autoptr (EspZip) zip = esp_zip_new (file->bytes, is_named (file, ZIPPED) ? error : NULL);

  if (zip == NULL)
    return !is_named (file, ZIPPED);

  return esp_office_read (zip, file->draft, &file->kind, error)
         && (file->kind != NULL || esp_opendocument_read (zip, file->draft, &file->kind, error))
         && (file->kind != NULL || esp_epub_read (zip, file->draft, &file->kind, error));
}

/* Leaves the kind NULL if the content is none of the formats. */
static gboolean
read_content (File *file, GError **error)
{
  const char *paged;

  /* A zip comes first, since it may hold a PDF without compressing it. */
  if (begins_with (file, "PK\3\4"))
    return read_zip (file, error);

  if ((paged = esp_pages_detect (file->bytes)) != NULL)
    {
      file->kind = paged;
      if (g_str_equal (paged, "pdf"))
        return esp_pdf_read (file->bytes, file->draft, error);
      esp_draft_set_lack (file->draft,
                          file->size < ICON_BYTES ? ESP_LACK_NO_WORDS : ESP_LACK_NEEDS_OCR);
    }
  else if (opens_with (file, "{\\rtf"))
    {
      gsize start = (const char *) memchr (file->data, '{', file->size) - file->data;
      g_autoptr (GBytes) rtf = g_bytes_new_from_bytes (file->bytes, start, file->size - start);

      file->kind = "rtf";
      return esp_rtf_read (rtf, file->draft, error);
    }
  else if (is_named (file, " html htm xhtml ") || opens_with (file, "<!doctype html")
           || opens_with (file, "<html"))
    read_html (file);
  else if (is_named (file, " txt text md markdown ")
           || (get_kind_by_name (file) == NULL && looks_like_text (file)))
    read_text (file);

  return TRUE;
}

/* Office keeps a document with a password in a container of its older format. */
static gboolean
explain_lack (File *file, GError **error)
{
  gboolean old_office = begins_with (file, OLE_MAGIC);

  file->kind = get_kind_by_name (file);
  if (file->bytes == NULL)
    esp_draft_set_lack (file->draft, ESP_LACK_TOO_LARGE);
  else if (old_office
           && memmem (file->data, file->size, OLE_LOCKED_STREAM, sizeof OLE_LOCKED_STREAM) != NULL)
    esp_draft_set_lack (file->draft, ESP_LACK_LOCKED);
  else if (old_office || file->size == 0 || !is_named (file, ZIPPED "pdf "))
    esp_draft_set_lack (file->draft, ESP_LACK_UNSUPPORTED);
  else
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                   _ ("is damaged, or is not the .%s file that its name says"), file->kind);
      return FALSE;
    }

  return TRUE;
}

/* What the reader has found replaces what the record came with. */
static void
take_over (EspRecord *record, EspRecord *found, const char *kind)
{
  char **to[] = { &record->kind, &record->title, &record->text, &record->lack };
  char **from[] = { &found->kind, &found->title, &found->text, &found->lack };

  found->kind = g_strdup (kind);
  for (guint i = 0; i < G_N_ELEMENTS (to); i++)
    if (*from[i] != NULL)
      {
        g_free (*to[i]);
        *to[i] = g_steal_pointer (from[i]);
      }

  for (guint i = 0; i < found->from->len; i++)
    esp_record_add_person (record->from, ((EspPerson *) found->from->pdata[i])->name, NULL);
  if (found->date != ESP_NO_DATE)
    record->date = found->date;
}

static gboolean
read_document (const EspDocument *document, EspRecord *record, GError **error)
{
  g_autoptr (EspRecord) found = esp_record_new ();
  g_autoptr (EspDraft) draft = esp_draft_new (found);
  const char *dot = strrchr (document->name, '.');
  g_autofree char *spaced = g_strconcat (" ", dot != NULL ? dot + 1 : "", " ", NULL);
  g_autofree char *extension = g_ascii_strdown (spaced, -1);
  File file = { .bytes = document->bytes, .extension = extension, .draft = draft };
  gboolean read;

  if (file.bytes != NULL)
    file.data = g_bytes_get_data (file.bytes, &file.size);

  read = (file.size == 0 || read_content (&file, error))
         && (file.kind != NULL || explain_lack (&file, error));
  if (read)
    esp_draft_finish (draft);
  take_over (record, found, file.kind);

  return read;
}

static gboolean
identify (EspReadFunc read, gpointer source, guint8 identity[ESP_IDENTITY_SIZE], GError **error)
{
  g_autofree char *buffer = g_malloc (READ_SIZE);
  EspIdentity hash;
  gssize count;

  esp_identity_init (&hash);
  while ((count = read (source, buffer, READ_SIZE, error)) > 0)
    esp_identity_add (&hash, buffer, count);
  esp_identity_finish (&hash, identity);

  return count == 0;
}

ESP_MODULE_EXPORT const EspDocumentsModule esp_documents_module = {
  .read = read_document,
  .identify = identify,
  .holds_links = esp_links_detect,
  .read_links = esp_links_read,
};
