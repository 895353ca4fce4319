/* The pages of an object that is a PDF or a picture, for showing. */

#pragma once

#include "archive/esp-archive.h"
#include "readers/esp-pages.h"

/* Counted by reference. Its fields never change, but only one thread at a time may render. */
typedef struct
{
  EspPages *pages;
  GArray *sizes; /* Of EspPageSize; never empty. */
  gboolean is_picture;
} EspPaged;

/* Fails if the original is out of reach, is locked, or has no pages. */
EspPaged *esp_archive_open_pages (EspArchive *self, guint32 id, GCancellable *cancellable,
                                  GError **error);
EspPaged *esp_paged_ref (EspPaged *self);
void esp_paged_unref (EspPaged *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPaged, esp_paged_unref)
