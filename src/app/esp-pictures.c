#include "app/esp-pictures.h"

#include "readers/esp-lines.h"

/* Pictures of one conversation: the wait before its text shows, against seeing them all. */
#define PICTURES_MAX 16

/* Pixels. A picture is kept no wider or higher than the first, and not decoded past the second. */
#define SIDE_MAX 1600
#define AREA_MAX ((gint64) 64 << 20)

/* By content, and only these: other formats may refer to files or to the network. */
static const char *
get_format (GBytes *bytes)
{
  const char *start = g_bytes_get_data (bytes, NULL);
  EspSlice head = { start, start != NULL ? start + g_bytes_get_size (bytes) : NULL };

  if (esp_slice_has_prefix (head, "\x89PNG"))
    return "png";
  if (esp_slice_has_prefix (head, "\xff\xd8\xff"))
    return "jpeg";

  return esp_slice_has_prefix (head, "GIF8") ? "gif" : NULL;
}

static void
limit_size (GdkPixbufLoader *loader, int width, int height)
{
  double scale = (double) SIDE_MAX / MAX (width, height);

  if ((gint64) width * height > AREA_MAX)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else if (scale < 1)
    gdk_pixbuf_loader_set_size (loader, MAX (1, (int) (width * scale)),
                                MAX (1, (int) (height * scale)));
}

static GdkTexture *
decode (GBytes *bytes)
{
  const char *format = get_format (bytes);
  g_autoptr (GdkPixbufLoader) loader =
      format != NULL ? gdk_pixbuf_loader_new_with_type (format, NULL) : NULL;
  g_autoptr (GdkPixbuf) upright = NULL;
  gboolean written;

  if (loader == NULL)
    return NULL;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (limit_size), NULL);
  written = gdk_pixbuf_loader_write_bytes (loader, bytes, NULL);
  if (!gdk_pixbuf_loader_close (loader, NULL) || !written
      || gdk_pixbuf_loader_get_pixbuf (loader) == NULL)
    return NULL;

  upright = gdk_pixbuf_apply_embedded_orientation (gdk_pixbuf_loader_get_pixbuf (loader));

  return upright != NULL ? gdk_texture_new_for_pixbuf (upright) : NULL;
}

static void
add_pictures (GHashTable *pictures, const EspRichText *rich, GCancellable *cancellable)
{
  for (guint i = 0; i < rich->attachments->len && g_hash_table_size (pictures) < PICTURES_MAX
                    && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      EspAttachment *attachment = rich->attachments->pdata[i];
      GdkTexture *texture = decode (attachment->bytes);

      if (texture != NULL)
        g_hash_table_insert (pictures, attachment, texture);
    }
}

GHashTable *
esp_pictures_decode (const EspConversation *conversation, GCancellable *cancellable)
{
  GHashTable *pictures = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);

  add_pictures (pictures, conversation->current->rich, cancellable);
  for (guint i = 0; i < conversation->posts->len; i++)
    if (conversation->posts->pdata[i] != conversation->current)
      add_pictures (pictures, ((EspPost *) conversation->posts->pdata[i])->rich, cancellable);

  return pictures;
}
