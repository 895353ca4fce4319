/* The child process behind esp-pages.h: the only place where poppler and the picture decoders see a
 * file. It answers the requests of esp-pages-protocol.h until its input ends. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <poll.h>
#include <poppler.h>
#include <stdio.h>
#include <unistd.h>

#include "readers/documents/esp-page-text.h"
#include "readers/esp-pages-protocol.h"
#include "readers/esp-pages.h"

/* Only later versions of poppler define this for their own name. */
typedef PopplerPage Page;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Page, g_object_unref)

typedef struct
{
  PopplerDocument *pdf;
  GdkPixbuf *picture;
} Opened;

static GVariant *
new_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text != NULL ? text : "", -1));
}

static GVariant *
describe_pdf (PopplerDocument *pdf)
{
  g_autofree char *title = poppler_document_get_title (pdf);
  g_autofree char *author = poppler_document_get_author (pdf);
  g_autofree char *metadata = poppler_document_get_metadata (pdf);
  g_autoptr (GDateTime) date = poppler_document_get_creation_date_time (pdf);

  if (date == NULL)
    date = poppler_document_get_modification_date_time (pdf);

  return g_variant_new ("(sbu@s@s@sx)", "", FALSE, poppler_document_get_n_pages (pdf),
                        new_text (title), new_text (author), new_text (metadata),
                        date != NULL ? g_date_time_to_unix (date) : 0);
}

static GdkPixbuf *
load_picture (GBytes *bytes, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GdkPixbuf) picture = gdk_pixbuf_new_from_stream (stream, NULL, error);

  return picture != NULL ? gdk_pixbuf_apply_embedded_orientation (picture) : NULL;
}

static GVariant *
open_file (Opened *opened, gsize size)
{
  char *data = g_malloc (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, fread (data, 1, size, stdin));
  g_autoptr (GError) error = NULL;
  gboolean locked;

  if (g_strcmp0 (esp_pages_detect (bytes), "image") == 0)
    opened->picture = load_picture (bytes, &error);
  else
    opened->pdf = poppler_document_new_from_bytes (bytes, NULL, &error);

  if (opened->pdf != NULL)
    return describe_pdf (opened->pdf);

  locked = g_error_matches (error, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED);

  return g_variant_new ("(@sbusssx)", new_text (error != NULL && !locked ? error->message : NULL),
                        locked, opened->picture != NULL, "", "", "", (gint64) 0);
}

static PopplerPage *
get_page (const Opened *opened, guint number)
{
  return opened->pdf != NULL ? poppler_document_get_page (opened->pdf, (int) number) : NULL;
}

static GVariant *
read_text (const Opened *opened, guint number)
{
  g_autoptr (Page) page = get_page (opened, number);
  gboolean scanned = opened->picture != NULL;
  g_autofree char *text = page != NULL ? esp_page_text_read (page, &scanned) : NULL;

  return g_variant_new ("(@sb)", new_text (text), scanned);
}

static EspPageSize
get_size (const Opened *opened, PopplerPage *page)
{
  EspPageSize size = { 0 };

  if (page != NULL)
    poppler_page_get_size (page, &size.width, &size.height);
  else if (opened->picture != NULL)
    size = (EspPageSize){ gdk_pixbuf_get_width (opened->picture),
                          gdk_pixbuf_get_height (opened->picture) };

  return size;
}

static GVariant *
measure (const Opened *opened)
{
  int n_pages = opened->pdf != NULL ? poppler_document_get_n_pages (opened->pdf) : 1;
  GVariantBuilder sizes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(dd)"));

  for (int i = 0; i < n_pages; i++)
    {
      g_autoptr (Page) page = get_page (opened, i);
      EspPageSize size = get_size (opened, page);

      g_variant_builder_add (&sizes, "(dd)", size.width, size.height);
    }

  return g_variant_builder_end (&sizes);
}

static void
draw_page (PopplerPage *page, double scale, guint32 *pixels, int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guint8 *) pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  cairo_t *cairo = cairo_create (surface);

  cairo_scale (cairo, scale, scale);
  poppler_page_render (page, cairo);

  /* The paper goes under last, so that blend modes see none. */
  cairo_set_operator (cairo, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_paint (cairo);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
}

static void
draw_picture (GdkPixbuf *picture, guint32 *pixels, int width, int height)
{
  g_autoptr (GdkPixbuf) scaled = gdk_pixbuf_composite_color_simple (
      picture, width, height, GDK_INTERP_BILINEAR, 0xFF, 1, 0xFFFFFF, 0xFFFFFF);
  gsize step = gdk_pixbuf_get_n_channels (scaled), stride = gdk_pixbuf_get_rowstride (scaled);

  for (int y = 0; y < height; y++)
    {
      const guint8 *rgb = gdk_pixbuf_read_pixels (scaled) + y * stride;

      for (int x = 0; x < width; x++, rgb += step)
        *pixels++ = 0xFF000000U | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
}

static GVariant *
render (const Opened *opened, guint number, int width)
{
  g_autoptr (Page) page = get_page (opened, number);
  EspPageSize size = get_size (opened, page);
  double scale = size.width > 0 ? width / size.width : 0;
  int height = scale > 0 ? (int) CLAMP (round (size.height * scale), 1, ESP_PAGES_SIDE_MAX) : 0;
  gsize length = (gsize) 4 * width * height;
  guint32 *pixels = g_malloc0 (length);

  if (height > 0 && page != NULL)
    draw_page (page, scale, pixels, width, height);
  else if (height > 0)
    draw_picture (opened->picture, pixels, width, height);

  return g_variant_new (
      "(u@ay)", height,
      g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, pixels, length, TRUE, g_free, pixels));
}

static void
reply (GVariant *floating)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (floating);
  guint64 length = g_variant_get_size (value);

  if (fwrite (&length, sizeof length, 1, stdout) != 1
      || (length > 0 && fwrite (g_variant_get_data (value), length, 1, stdout) != 1)
      || fflush (stdout) != 0)
    _exit (EXIT_FAILURE);
}

/* Nobody watches the limits once the parent is gone, so a file must not keep this process busy. */
static gpointer
exit_with_parent (gpointer data)
{
  struct pollfd input = { .fd = STDIN_FILENO, .events = POLLRDHUP };

  TEMP_FAILURE_RETRY (poll (&input, 1, -1));
  _exit (EXIT_SUCCESS);
}

int
main (void)
{
  EspPagesRequest request;
  Opened opened = { 0 };

  /* Poppler warns about many files that it goes on to read well. */
  g_log_set_always_fatal (G_LOG_LEVEL_ERROR);

  /* Under G_MESSAGES_DEBUG its remarks would go to standard output, among the replies. */
  g_log_writer_default_set_use_stderr (TRUE);

  g_thread_unref (g_thread_new ("parent", exit_with_parent, NULL));

  while (fread (&request, sizeof request, 1, stdin) == 1)
    switch ((EspPagesVerb) request.verb)
      {
      case ESP_PAGES_OPEN:
        reply (open_file (&opened, request.size));
        break;
      case ESP_PAGES_TEXT:
        reply (read_text (&opened, request.page));
        break;
      case ESP_PAGES_MEASURE:
        reply (measure (&opened));
        break;
      case ESP_PAGES_RENDER:
        reply (render (&opened, request.page, (int) request.size));
        break;
      case ESP_PAGES_CLOSE:
        g_clear_object (&opened.pdf);
        g_clear_object (&opened.picture);
        break;
      }

  _exit (EXIT_SUCCESS);
}
