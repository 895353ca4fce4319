#include "readers/esp-document-file.h"

#include "readers/esp-disk-file.h"
#include "readers/esp-lines.h"

static GBytes *
read_bytes (EspDiskFile *file, GError **error)
{
  gsize length;
  char *bytes = esp_disk_file_read_all (file, ESP_DOCUMENT_MAX, &length, error);

  return bytes != NULL ? g_bytes_new_take (bytes, length) : NULL;
}

GBytes *
esp_document_file_load (const char *path, GError **error)
{
  g_auto (EspDiskFile) file = ESP_DISK_FILE_INIT;

  return esp_disk_file_open (&file, path, error) ? read_bytes (&file, error) : NULL;
}

/* From the very bytes that are read, where they fit in memory: the file may change meanwhile. */
static gboolean
identify (EspRecord *record, EspDiskFile *file, GBytes *bytes, GError **error)
{
  const EspDocumentsModule *documents = esp_documents_module_get (error);
  EspSlice rest;

  if (documents == NULL)
    return FALSE;
  if (bytes == NULL)
    return documents->identify (esp_disk_file_read, file, record->identity, error);

  rest.start = g_bytes_get_data (bytes, NULL);
  rest.end = rest.start + g_bytes_get_size (bytes);

  return documents->identify (esp_slice_read, &rest, record->identity, error);
}

static gboolean
read_document (const EspDocument *document, EspRecord *record, GError **error)
{
  const EspDocumentsModule *documents = esp_documents_module_get (error);

  record->kind = g_strdup ("file");
  record->title = g_strdup (document->name);

  return documents != NULL && documents->read (document, record, error);
}

EspRecord *
esp_document_file_read (const char *path, GError **error)
{
  g_auto (EspDiskFile) file = ESP_DISK_FILE_INIT;
  g_autoptr (EspRecord) record = esp_record_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *basename = g_path_get_basename (path);
  char *name = esp_file_name_to_utf8 (basename);

  g_ptr_array_add (record->filenames, name);
  if (!esp_disk_file_open (&file, path, error))
    return NULL;

  record->size = file.status.st_size;
  record->date = file.status.st_mtime;
  if (record->size <= ESP_DOCUMENT_MAX && (bytes = read_bytes (&file, error)) == NULL)
    return NULL;
  if (!identify (record, &file, bytes, error)
      || !read_document (&(EspDocument){ name, bytes }, record, error))
    return NULL;

  return g_steal_pointer (&record);
}

GPtrArray *
esp_document_file_read_links (const char *path, GError **error)
{
  const EspDocumentsModule *documents = esp_documents_module_get (error);
  g_autoptr (GBytes) bytes = documents != NULL ? esp_document_file_load (path, error) : NULL;

  return bytes != NULL ? documents->read_links (bytes, error) : NULL;
}

char *
esp_document_file_read_attached (const char *name, GBytes *bytes)
{
  g_autoptr (EspRecord) record = esp_record_new ();
  g_autoptr (GError) ignored = NULL; /* A damaged attachment does not spoil its message. */

  if (!read_document (&(EspDocument){ name, bytes }, record, &ignored))
    return NULL;

  return g_steal_pointer (&record->text);
}
