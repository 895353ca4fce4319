#include "readers/esp-rich-text.h"

static void
style_clear (gpointer data)
{
  EspStyle *style = data;

  g_free (style->target);
}

static void
attachment_free (gpointer data)
{
  EspAttachment *attachment = data;

  g_free (attachment->name);
  g_free (attachment->type);
  g_free (attachment->content_id);
  g_bytes_unref (attachment->bytes);
  g_free (attachment);
}

EspRichText *
esp_rich_text_new (void)
{
  EspRichText *self = g_new0 (EspRichText, 1);

  self->styles = g_array_new (FALSE, FALSE, sizeof (EspStyle));
  g_array_set_clear_func (self->styles, style_clear);
  self->attachments = g_ptr_array_new_with_free_func (attachment_free);

  return self;
}

void
esp_rich_text_free (EspRichText *self)
{
  g_free (self->text);
  g_array_unref (self->styles);
  g_ptr_array_unref (self->attachments);
  g_free (self);
}
