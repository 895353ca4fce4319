/* Saving the diagram as it is when the owner asks, wherever they then choose. */

#include "config.h"

#include "app/esp-lattice-export.h"

#include "app/esp-chooser.h"
#include "app/esp-task.h"
#include "archive/esp-archive-lattice.h"

#include <glib/gi18n.h>

typedef struct
{
  EspArchive *archive;
  EspPicture *picture;
  EspPictureFormat format;
  GdkTexture *image; /* For PNG, in the place of a format. */
  GFile *file;
} Export;

static void
export_clear (gpointer data)
{
  Export *self = data;

  g_clear_pointer (&self->archive, esp_archive_unref);
  esp_picture_unref (self->picture);
  g_clear_object (&self->image);
  g_clear_object (&self->file);
}

static void
export_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, export_clear);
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
save_chosen (gpointer view, const GSList *files, gpointer data)
{
  static const EspJob job = { write_file, report, export_unref, NULL };
  Export *self = data;

  self->file = g_object_ref (files->data);
  esp_task_write (&job, self->archive, view, g_atomic_rc_box_acquire (self));
}

static void
activate_export (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  const char *extension = g_variant_get_string (parameter, NULL);
  EspArchive *archive = g_object_get_data (G_OBJECT (action), "archive");
  g_autofree char *name = g_strconcat (_ ("Groups"), ".", extension, NULL);
  Export export = { NULL };

  if (esp_lattice_view_get_picture (view) == NULL)
    return;
  if (!esp_picture_format_parse (extension, &export.format)
      && (export.image = esp_lattice_view_render (view)) == NULL)
    return;

  export.archive = archive != NULL ? esp_archive_ref (archive) : NULL;
  export.picture = esp_picture_ref (esp_lattice_view_get_picture (view));
  esp_chooser_run (
      &(EspChooser){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export Diagram"), _ ("_Export"), name },
      view, save_chosen, g_atomic_rc_box_dup (sizeof export, &export), export_unref);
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
