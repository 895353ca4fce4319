/* Saving the diagram as it is when the owner asks, wherever they then choose. */

#include "config.h"

#include "app/esp-lattice-export.h"

#include "app/esp-task.h"
#include "archive/esp-archive-lattice.h"

#include <glib/gi18n.h>

typedef struct
{
  EspLatticeView *view;
  EspArchive *archive;
  EspPicture *picture;
  EspPictureFormat format;
  GdkTexture *image; /* For PNG, in the place of a format. */
  GFile *file;
} Export;

static void
export_free (gpointer data)
{
  Export *self = data;

  g_object_unref (self->view);
  g_clear_pointer (&self->archive, esp_archive_unref);
  esp_picture_unref (self->picture);
  g_clear_object (&self->image);
  g_clear_object (&self->file);
  g_free (self);
}

static gpointer
write_file (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Export *self = input;
  GString *text = self->image == NULL
                      ? esp_archive_export_picture (archive, self->picture, self->format, error)
                      : NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (self->image == NULL && text == NULL)
    return NULL;

  bytes =
      text != NULL ? g_string_free_to_bytes (text) : gdk_texture_save_to_png_bytes (self->image);
  g_file_replace_contents (self->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                           NULL, FALSE, G_FILE_CREATE_PRIVATE, NULL, NULL, error);

  return NULL;
}

static void
report (gpointer view, gpointer result, gpointer input, const GError *error)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (view, ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *path = g_file_get_parse_name (((Export *) input)->file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *markup = error != NULL ? g_markup_escape_text (error->message, -1)
                                          : g_markup_printf_escaped (_ ("Saved %s"), name);

  if (overlay != NULL)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), adw_toast_new (markup));
}

static void
take_answer (GtkFileChooser *chooser, int response, Export *self)
{
  static const EspJob job = { write_file, report, export_free, NULL };

  self->file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  if (self->file != NULL)
    esp_task_write (&job, self->archive, self->view, self);
  else
    export_free (self);
  g_object_unref (chooser);
}

static void
activate_export (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  const char *extension = g_variant_get_string (parameter, NULL);
  EspArchive *archive = g_object_get_data (G_OBJECT (action), "archive");
  g_autofree char *name = g_strconcat (_ ("Groups"), ".", extension, NULL);
  Export export = { view };
  GtkFileChooserNative *chooser;

  if (esp_lattice_view_get_picture (view) == NULL)
    return;
  if (!esp_picture_format_parse (extension, &export.format)
      && (export.image = esp_lattice_view_render (view)) == NULL)
    return;

  g_object_ref (view);
  export.archive = archive != NULL ? esp_archive_ref (archive) : NULL;
  export.picture = esp_picture_ref (esp_lattice_view_get_picture (view));
  chooser =
      gtk_file_chooser_native_new (_ ("Export Diagram"), GTK_WINDOW (gtk_widget_get_root (view)),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (take_answer),
                    g_memdup2 (&export, sizeof export));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
esp_lattice_export_add (GtkWidget *owner, EspLatticeView *view, EspArchive *archive)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new ("as", G_VARIANT_TYPE_STRING);

  g_object_set_data (G_OBJECT (action), "archive", archive);
  g_signal_connect_object (action, "activate", G_CALLBACK (activate_export), view, 0);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (owner, "export", G_ACTION_GROUP (actions));
}
