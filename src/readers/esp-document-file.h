/* A file that is not mail, on its way to the documents module. No error names the file. */

#pragma once

#include "readers/esp-documents-module.h"

EspRecord *esp_document_file_read (const char *path, GError **error);

/* The EspRecord of each link in a feed or in bookmarks. */
GPtrArray *esp_document_file_read_links (const char *path, GError **error);

GBytes *esp_document_file_load (const char *path, GError **error);

/* The text of an attachment, or NULL if it has none that can be read. Free it. */
char *esp_document_file_read_attached (const char *name, GBytes *bytes);
