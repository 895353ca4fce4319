#include "app/esp-chooser.h"

#define ASKING_KEY "esp-asking"

typedef struct
{
  GtkFileChooserNative *dialog;
  EspChosenFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Asking;

static void
asking_free (Asking *self)
{
  g_clear_object (&self->dialog);
  if (self->free_data != NULL)
    self->free_data (self->data);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Asking, asking_free)

static void
give_up (GObject *owner)
{
  g_object_set_data (owner, ASKING_KEY, NULL);
}

static void
take_answer (GtkFileChooser *dialog, int response, GObject *owner)
{
  g_autoptr (Asking) asking = g_object_steal_data (owner, ASKING_KEY);
  g_autoptr (GListModel) chosen = NULL;
  g_autoslist (GFile) files = NULL;

  if (asking == NULL || response != GTK_RESPONSE_ACCEPT)
    return;

  chosen = gtk_file_chooser_get_files (dialog);
  for (guint i = g_list_model_get_n_items (chosen); i > 0; i--)
    files = g_slist_prepend (files, g_list_model_get_item (chosen, i - 1));
  if (files != NULL)
    asking->func (owner, files, asking->data);
}

static GtkFileChooserNative *
dialog_new (const EspChooser *self, GtkWindow *parent)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (self->title, parent, self->action, self->verb, NULL);

  g_object_set (dialog, "modal", TRUE, "select-multiple", self->several, NULL);
  if (self->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), self->name);
  if (self->suffix != NULL)
    {
      g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

      gtk_file_filter_set_name (filter, self->kind);
      gtk_file_filter_add_suffix (filter, self->suffix);
      gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), filter);
    }

  return dialog;
}

void
esp_chooser_run (const EspChooser *self, gpointer owner, EspChosenFunc func, gpointer data,
                 GDestroyNotify free_data)
{
  g_autoptr (Asking) asking = g_memdup2 (&(Asking){ NULL, func, data, free_data }, sizeof (Asking));
  GtkFileChooserNative *dialog;

  if (g_object_get_data (owner, ASKING_KEY) != NULL)
    return;

  dialog = asking->dialog = dialog_new (self, GTK_WINDOW (gtk_widget_get_root (owner)));
  g_object_set_data_full (owner, ASKING_KEY, g_steal_pointer (&asking),
                          (GDestroyNotify) asking_free);
  g_signal_connect_object (owner, "unrealize", G_CALLBACK (give_up), dialog, 0);
  g_signal_connect_object (dialog, "response", G_CALLBACK (take_answer), owner, 0);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
