#include "readers/esp-rich-text.h"

#include <string.h>

#include "readers/esp-record.h"

/* Bytes of a name, and of an extension that survives its cutting. File systems allow 255. */
#define NAME_MAX_BYTES 200
#define EXTENSION_MAX_BYTES 12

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
  self->reply_to = esp_people_new ();

  return self;
}

void
esp_rich_text_free (EspRichText *self)
{
  g_free (self->text);
  g_array_unref (self->styles);
  g_ptr_array_unref (self->attachments);
  g_ptr_array_unref (self->reply_to);
  g_free (self);
}

static const char *
guess_extension (const char *type)
{
  static const char *const extensions[][2] = {
    { "text/plain", "txt" },     { "text/html", "html" },      { "text/calendar", "ics" },
    { "message/rfc822", "eml" }, { "application/pdf", "pdf" }, { "image/png", "png" },
    { "image/jpeg", "jpg" },     { "image/gif", "gif" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (g_str_equal (type, extensions[i][0]))
      return extensions[i][1];

  return "bin";
}

static void
shorten (GString *name)
{
  const char *dot = strrchr (name->str, '.');
  gsize kept = dot != NULL && strlen (dot) <= EXTENSION_MAX_BYTES ? strlen (dot) : 0;
  gsize cut;

  if (name->len <= NAME_MAX_BYTES)
    return;

  cut = g_utf8_find_prev_char (name->str, name->str + NAME_MAX_BYTES - kept) - name->str;
  g_string_erase (name, (gssize) cut, (gssize) (name->len - kept - cut));
}

char *
esp_attachment_make_name (const char *given, const char *type)
{
  GString *name = g_string_new (NULL);

  /* A mark that turns text round can make "fdp.exe" read as "exe.pdf". */
  for (const char *at = given; at != NULL && *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '/' || character == '\\')
        g_string_truncate (name, 0);
      else if (g_unichar_isprint (character) && (name->len > 0 || strchr (". ", *at) == NULL))
        g_string_append_unichar (name, character);
    }

  if (name->len == 0)
    g_string_printf (name, "attachment.%s", guess_extension (type));
  shorten (name);

  return g_string_free (name, FALSE);
}
