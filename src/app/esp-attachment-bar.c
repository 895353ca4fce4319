#include "config.h"

#include "app/esp-attachment-bar.h"

#include <glib/gi18n.h>

#include "app/esp-chooser.h"
#include "app/esp-launch.h"
#include "app/esp-widgets.h"
#include "app/esp-wrap-box.h"

/* Buttons. A message with more is better opened in a mail program. */
#define SHOWN_MAX 100

/* Pixels that the bar may take from the text before it scrolls. */
#define HEIGHT_MAX 96

struct _EspAttachmentBar
{
  AdwBin parent_instance;

  EspSession *session;
  EspConversation *conversation;
  EspWrapBox *buttons;
};

typedef struct
{
  GFile *file;
  GBytes *bytes;
} Saving;

G_DEFINE_FINAL_TYPE (EspAttachmentBar, esp_attachment_bar, ADW_TYPE_BIN)

static const EspAttachment *
get_attachment (EspAttachmentBar *self, GVariant *place)
{
  const GPtrArray *all =
      self->conversation != NULL ? self->conversation->current->rich->attachments : NULL;

  return all != NULL && g_variant_get_uint32 (place) < all->len
             ? all->pdata[g_variant_get_uint32 (place)]
             : NULL;
}

static void
open_attachment (GtkWidget *widget, const char *action, GVariant *place)
{
  EspAttachmentBar *self = ESP_ATTACHMENT_BAR (widget);
  const EspAttachment *attachment = get_attachment (self, place);

  if (attachment != NULL)
    esp_launch_attachment (self->session, widget, attachment->name, attachment->bytes);
}

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_object_unref (saving->file);
  g_bytes_unref (saving->bytes);
  g_free (saving);
}

static gpointer
write_file (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const Saving *saving = input;
  gsize size;
  const char *bytes = g_bytes_get_data (saving->bytes, &size);

  g_file_replace_contents (saving->file, size > 0 ? bytes : "", size, NULL, FALSE,
                           G_FILE_CREATE_PRIVATE, NULL, cancellable, error);

  return NULL;
}

static void
report_saved (gpointer session, gpointer result, gpointer input, const GError *error)
{
  if (!esp_session_report (session, error))
    esp_session_say (session, _ ("Attachment saved"));
}

static void
save_chosen (gpointer owner, const GSList *files, gpointer bytes)
{
  static const EspJob job = { write_file, report_saved, saving_free, NULL };
  EspSession *session = ESP_ATTACHMENT_BAR (owner)->session;
  Saving saving = { g_object_ref (files->data), g_bytes_ref (bytes) };

  esp_task_write (&job, esp_session_get_archive (session), session,
                  g_memdup2 (&saving, sizeof saving));
}

static void
save_attachment (GtkWidget *widget, const char *action, GVariant *place)
{
  EspAttachmentBar *self = ESP_ATTACHMENT_BAR (widget);
  const EspAttachment *attachment = get_attachment (self, place);

  if (attachment != NULL)
    esp_chooser_run (&(EspChooser){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save Attachment"),
                                    .name = attachment->name },
                     self, save_chosen, g_bytes_ref (attachment->bytes),
                     (GDestroyNotify) g_bytes_unref);
}

static GtkWidget *
make_face (const EspAttachment *attachment)
{
  GtkBox *face = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  g_autofree char *size = g_format_size (g_bytes_get_size (attachment->bytes));

  gtk_box_append (face, gtk_image_new_from_icon_name ("mail-attachment-symbolic"));
  gtk_box_append (face, g_object_new (GTK_TYPE_LABEL, "label", attachment->name, "ellipsize",
                                      PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL));
  gtk_box_append (face, esp_label_new (size, "dim-label"));

  return GTK_WIDGET (face);
}

static GtkWidget *
make_buttons (const EspAttachment *attachment, guint place)
{
  g_autofree char *open_name = g_strdup_printf (_ ("Open %s"), attachment->name);
  g_autofree char *save_name = g_strdup_printf (_ ("Save %s…"), attachment->name);
  GtkWidget *pair = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *opener = g_object_new (GTK_TYPE_BUTTON, "child", make_face (attachment),
                                    "tooltip-text", open_name, NULL);
  GtkWidget *saver = esp_icon_button_new ("document-save-symbolic", save_name);

  esp_widget_set_name (opener, open_name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (opener), "u", place);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (opener), "attachment.open");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (saver), "u", place);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (saver), "attachment.save");
  gtk_widget_remove_css_class (saver, "flat");
  gtk_widget_add_css_class (pair, "linked");
  gtk_box_append (GTK_BOX (pair), opener);
  gtk_box_append (GTK_BOX (pair), saver);

  return pair;
}

void
esp_attachment_bar_show (EspAttachmentBar *self, EspSession *session, EspConversation *conversation)
{
  const GPtrArray *all = conversation != NULL ? conversation->current->rich->attachments : NULL;
  guint n_shown = 0;

  g_set_object (&self->session, session);
  g_clear_pointer (&self->conversation, esp_conversation_unref);
  self->conversation = conversation != NULL ? esp_conversation_ref (conversation) : NULL;

  esp_widget_clear (self->buttons);
  for (guint i = 0; all != NULL && i < all->len && n_shown < SHOWN_MAX; i++, n_shown++)
    esp_wrap_box_append (self->buttons, make_buttons (all->pdata[i], i));
  gtk_widget_set_visible (GTK_WIDGET (self), n_shown > 0);
}

static void
esp_attachment_bar_dispose (GObject *object)
{
  EspAttachmentBar *self = ESP_ATTACHMENT_BAR (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->conversation, esp_conversation_unref);

  G_OBJECT_CLASS (esp_attachment_bar_parent_class)->dispose (object);
}

static void
esp_attachment_bar_class_init (EspAttachmentBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_attachment_bar_dispose;
  gtk_widget_class_set_css_name (widget_class, "attachments");
  gtk_widget_class_install_action (widget_class, "attachment.open", "u", open_attachment);
  gtk_widget_class_install_action (widget_class, "attachment.save", "u", save_attachment);
}

static void
esp_attachment_bar_init (EspAttachmentBar *self)
{
  self->buttons = g_object_new (ESP_TYPE_WRAP_BOX, NULL);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->buttons,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "vscrollbar-policy",
                                   GTK_POLICY_EXTERNAL, "propagate-natural-height", TRUE,
                                   "max-content-height", HEIGHT_MAX, NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
