/* What the documents module, espalier-documents.so, offers: everything that is not mail. It defines
 *
 *   ESP_MODULE_EXPORT const EspDocumentsModule esp_documents_module = { … };
 *
 * Any number of threads may call its functions at once. */

#pragma once

#include "base/esp-module.h"
#include "readers/esp-record.h"
#include "readers/esp-stream.h"

/* Bytes. A larger file is not loaded into memory. */
#define ESP_DOCUMENT_MAX ((gsize) 256 << 20)

typedef struct
{
  const char *name; /* UTF-8, without folders; "" for an attachment that has none. */
  GBytes *bytes;    /* All of it; NULL for a file past ESP_DOCUMENT_MAX. */
} EspDocument;

typedef struct
{
  /* @record comes with the kind "file", the name as its title and, unless it is for an attachment,
   * its identity, size, filenames and the file's date. Replaces whatever the document tells better:
   * kind, title, from, date, text, lack. The caller puts the file's name before an error. */
  gboolean (*read) (const EspDocument *document, EspRecord *record, GError **error);

  /* The identity of a document, which is that of its bytes. */
  gboolean (*identify) (EspReadFunc read, gpointer source, guint8 identity[ESP_IDENTITY_SIZE],
                        GError **error);

  /* Whether a file that begins with @head, some thousand bytes, is a feed or bookmarks. */
  gboolean (*holds_links) (const char *head, gsize length);

  /* The whole EspRecord of each link, in the file's order. Errors are as above. */
  GPtrArray *(*read_links) (GBytes *bytes, GError **error);
} EspDocumentsModule;

static inline const EspDocumentsModule *
esp_documents_module_get (GError **error)
{
  static gpointer cache;

  return esp_module_load ("documents", &cache, error);
}
