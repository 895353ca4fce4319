#include "config.h"

#include "readers/esp-pages.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/esp-paths.h"
#include "readers/esp-child.h"
#include "readers/esp-pages-protocol.h"

/* The format lets anything stand in this many bytes before its header. */
#define PDF_PREAMBLE 1024

/* Pixels of one rendered page: A4 at 500 dots an inch, in 96 MB. */
#define PIXELS_MAX 24e6
#define REPLY_MAX ((guint64) 128 << 20)

struct _EspPages
{
  GBytes *bytes;
  EspChild *child; /* NULL after a failure, until the next request. */
  EspPagesInfo info;
  double text_seconds;
};

/* Starting a child costs as much as reading twenty small files. They end when this process does. */
G_LOCK_DEFINE_STATIC (idle_children);
static GQueue idle_children = G_QUEUE_INIT;

/* A text that merely mentions the header does not begin a line with it and end as a PDF does. */
static gboolean
is_pdf (const char *data, gsize size)
{
  const char *header = memmem (data, MIN (size, PDF_PREAMBLE), "%PDF-", 5);
  gsize tail = MIN (size, PDF_PREAMBLE);

  return header == data || (header != NULL && memmem (data + size - tail, tail, "startxref", 9));
}

const char *
esp_pages_detect (GBytes *bytes)
{
  static const struct
  {
    gsize offset, length;
    const char *bytes;
  } pictures[] = {
    { 0, 4, "\x89PNG" }, { 0, 3, "\xFF\xD8\xFF" }, { 0, 6, "GIF87a" },  { 0, 6, "GIF89a" },
    { 0, 4, "II*\0" },   { 0, 4, "MM\0*" },        { 8, 7, "WEBPVP8" },
  };
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size < 16)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (pictures); i++)
    if (memcmp (data + pictures[i].offset, pictures[i].bytes, pictures[i].length) == 0)
      return "image";
  if (memcmp (data, "BM", 2) == 0 && memcmp (data + 6, "\0\0\0\0", 4) == 0)
    return "image";

  return is_pdf (data, size) ? "pdf" : NULL;
}

static EspChild *
take_child (GError **error)
{
  g_autofree char *program = NULL;

  for (;;)
    {
      EspChild *child;

      G_LOCK (idle_children);
      child = g_queue_pop_head (&idle_children);
      G_UNLOCK (idle_children);

      if (child == NULL)
        break;
      if (esp_child_is_idle (child))
        return child;
      esp_child_free (child);
    }

  program = esp_paths_get_module ("espalier-pages");

  return esp_child_new ((const char *[]){ program, NULL }, NULL, ESP_PAGES_MEMORY_MAX, error);
}

static GVariant *
receive_reply (EspChild *child, const char *type, GCancellable *cancellable, GError **error)
{
  g_autofree char *data = NULL;
  g_autoptr (GBytes) reply = NULL;
  guint64 length;

  if (!esp_child_receive (child, &length, sizeof length, cancellable, error))
    return NULL;
  if (length > REPLY_MAX)
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("has a page that is too large"));
      return NULL;
    }

  data = g_malloc (length);
  if (!esp_child_receive (child, data, length, cancellable, error))
    return NULL;
  reply = g_bytes_new_take (g_steal_pointer (&data), length);

  return g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (type), reply, FALSE));
}

static GVariant *
exchange (EspPages *self, EspPagesRequest request, const char *type, GCancellable *cancellable,
          GError **error)
{
  gsize attached = request.verb == ESP_PAGES_OPEN ? request.size : 0;
  GVariant *reply = NULL;

  esp_child_allow (self->child, ESP_PAGES_STEP_SECONDS);
  if (esp_child_send (self->child, &request, sizeof request, cancellable, error)
      && esp_child_send (self->child, g_bytes_get_data (self->bytes, NULL), attached, cancellable,
                         error))
    reply = receive_reply (self->child, type, cancellable, error);

  if (reply == NULL)
    g_clear_pointer (&self->child, esp_child_free);

  return reply;
}

static GVariant *
open_in_child (EspPages *self, GCancellable *cancellable, GError **error)
{
  EspPagesRequest request = { ESP_PAGES_OPEN, 0, g_bytes_get_size (self->bytes) };

  self->child = take_child (error);

  return self->child != NULL ? exchange (self, request, "(sbusssx)", cancellable, error) : NULL;
}

static GVariant *
ask (EspPages *self, EspPagesRequest request, const char *type, GCancellable *cancellable,
     GError **error)
{
  g_autoptr (GVariant) reopened = NULL;

  if (esp_cancelled (cancellable, error))
    return NULL;
  if (self->child == NULL && (reopened = open_in_child (self, cancellable, error)) == NULL)
    return NULL;

  return exchange (self, request, type, cancellable, error);
}

EspPages *
esp_pages_open (GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspPages) self = g_new0 (EspPages, 1);
  g_autoptr (GVariant) reply = NULL;
  EspPagesInfo *info = &self->info;
  const char *fault;

  self->bytes = g_bytes_ref (bytes);
  reply = open_in_child (self, cancellable, error);
  if (reply == NULL)
    return NULL;

  g_variant_get (reply, "(&sbusssx)", &fault, &info->locked, &info->n_pages, &info->title,
                 &info->author, &info->metadata, &info->date);
  if (*fault != '\0')
    g_set_error (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("cannot be read (%s)"), fault);
  else if (info->n_pages > ESP_PAGES_MAX)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT, _ ("has more than the limit of %d pages"),
                 ESP_PAGES_MAX);
  else
    return g_steal_pointer (&self);

  return NULL;
}

void
esp_pages_free (EspPages *self)
{
  static const EspPagesRequest request = { .verb = ESP_PAGES_CLOSE };

  if (self->child != NULL && esp_child_send (self->child, &request, sizeof request, NULL, NULL))
    {
      G_LOCK (idle_children);
      g_queue_push_head (&idle_children, g_steal_pointer (&self->child));
      G_UNLOCK (idle_children);
    }

  g_clear_pointer (&self->child, esp_child_free);
  g_bytes_unref (self->bytes);
  g_free (self->info.title);
  g_free (self->info.author);
  g_free (self->info.metadata);
  g_free (self);
}

const EspPagesInfo *
esp_pages_get_info (const EspPages *self)
{
  return &self->info;
}

char *
esp_pages_read_text (EspPages *self, guint page, gboolean *scanned, GCancellable *cancellable,
                     GError **error)
{
  double before = self->child != NULL ? esp_child_get_seconds (self->child) : 0;
  g_autoptr (GVariant) reply = NULL;
  char *text;

  if (self->text_seconds > ESP_PAGES_TEXT_SECONDS)
    {
      g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                   _ ("takes more than the limit of %d s to read"), ESP_PAGES_TEXT_SECONDS);
      return NULL;
    }

  reply = ask (self, (EspPagesRequest){ ESP_PAGES_TEXT, page }, "(sb)", cancellable, error);
  if (reply == NULL)
    return NULL;

  self->text_seconds += esp_child_get_seconds (self->child) - before;
  g_variant_get (reply, "(sb)", &text, scanned);

  return text;
}

GArray *
esp_pages_measure (EspPages *self, GCancellable *cancellable, GError **error)
{
  static const EspPageSize a4 = { 595, 842 };
  g_autoptr (GVariant) reply =
      ask (self, (EspPagesRequest){ ESP_PAGES_MEASURE }, "a(dd)", cancellable, error);
  const EspPageSize *given;
  GArray *sizes;
  gsize n_given;

  if (reply == NULL)
    return NULL;

  given = g_variant_get_fixed_array (reply, &n_given, sizeof *given);
  sizes = g_array_sized_new (FALSE, FALSE, sizeof *given, self->info.n_pages);
  for (guint i = 0; i < self->info.n_pages; i++)
    {
      gboolean sound = i < n_given && given[i].width > 0 && given[i].height > 0
                       && isnormal (given[i].height / given[i].width);

      g_array_append_vals (sizes, sound ? &given[i] : &a4, 1);
    }

  return sizes;
}

EspRaster *
esp_pages_render (EspPages *self, guint page, const EspPageSize *size, guint width,
                  GCancellable *cancellable, GError **error)
{
  double shape = size->height / size->width;
  double widest = MIN (sqrt (PIXELS_MAX / shape), ESP_PAGES_SIDE_MAX / MAX (shape, 1));
  EspRaster raster = { .width = (guint) MAX (1, MIN (width, widest)) };
  EspPagesRequest request = { ESP_PAGES_RENDER, page, raster.width };
  g_autoptr (GVariant) reply = ask (self, request, "(uay)", cancellable, error);
  g_autoptr (GVariant) pixels = NULL;

  if (reply == NULL)
    return NULL;

  g_variant_get (reply, "(u@ay)", &raster.height, &pixels);
  if (raster.height == 0 || g_variant_get_size (pixels) != (gsize) 4 * raster.width * raster.height)
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE, _ ("has a damaged page"));
      return NULL;
    }

  raster.pixels = g_variant_get_data_as_bytes (pixels);

  return g_memdup2 (&raster, sizeof raster);
}

void
esp_raster_free (EspRaster *self)
{
  g_bytes_unref (self->pixels);
  g_free (self);
}
