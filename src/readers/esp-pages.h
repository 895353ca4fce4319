/* A PDF or a picture, opened in a child process with limits on time and memory so that a bad file
 * costs only itself. Children are kept for the next file. It belongs to one thread at a time, and
 * its errors do not name the file. */

#pragma once

#include "base/esp-error.h"

#define ESP_PAGES_MEMORY_MAX ((gsize) 768 << 20)

/* Seconds of processor time: to open a file or to read or draw one page, and for a whole text. */
#define ESP_PAGES_STEP_SECONDS 10
#define ESP_PAGES_TEXT_SECONDS 120

#define ESP_PAGES_MAX 100000

typedef struct _EspPages EspPages;

typedef struct
{
  gboolean locked; /* It wants a password, and so has no pages. */
  guint n_pages;
  char *title, *author; /* "" when the file does not say. */
  char *metadata;       /* XMP, or "". */
  gint64 date;          /* Or 0. */
} EspPagesInfo;

/* In points for a PDF, and in pixels for a picture. Both are above 0. */
typedef struct
{
  double width, height;
} EspPageSize;

/* Opaque pixels, each a native guint32 0xFFRRGGBB, row after row with no padding. */
typedef struct
{
  guint width, height;
  GBytes *pixels;
} EspRaster;

/* "pdf" or "image" for what can be opened here, told by content; else NULL. */
const char *esp_pages_detect (GBytes *bytes);

EspPages *esp_pages_open (GBytes *bytes, GCancellable *cancellable, GError **error);
void esp_pages_free (EspPages *self);
const EspPagesInfo *esp_pages_get_info (const EspPages *self);

/* Pages count from 0. After a page has failed, the others can still be asked for. */

/* @scanned is set if the page is a picture with next to no text. Free the result. */
char *esp_pages_read_text (EspPages *self, guint page, gboolean *scanned, GCancellable *cancellable,
                           GError **error);

/* An EspPageSize for each page. Unref the result. */
GArray *esp_pages_measure (EspPages *self, GCancellable *cancellable, GError **error);

/* The page about @width pixels wide, or less if it would be too large to show. */
EspRaster *esp_pages_render (EspPages *self, guint page, const EspPageSize *size, guint width,
                             GCancellable *cancellable, GError **error);
void esp_raster_free (EspRaster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPages, esp_pages_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRaster, esp_raster_free)
