/* The bar with its Stop and Resume, the file choosers, and the window's drop target. */

#include "config.h"

#include "app/esp-importer-bar.h"

#include "app/esp-chooser.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

struct _EspImporterBar
{
  AdwBin parent_instance;

  EspSession *session;
  EspImporter *importer;

  GtkRevealer *revealer;
  GtkLabel *label;
  GtkProgressBar *progress;
  GtkWidget *stop_button, *resume_button;
};

G_DEFINE_FINAL_TYPE (EspImporterBar, esp_importer_bar, ADW_TYPE_BIN)

static void
show_progress (EspImporterBar *self)
{
  EspProgress progress = esp_importer_get_progress (self->importer);
  gboolean stopped = progress.state == ESP_IMPORTER_STOPPED;
  guint added = progress.tally.added;

  gtk_revealer_set_reveal_child (self->revealer, progress.state != ESP_IMPORTER_IDLE);
  if (progress.state == ESP_IMPORTER_IDLE)
    return;

  if (stopped)
    gtk_label_set_text (self->label,
                        _ ("Stopped. What was read is kept, and nothing new is added."));
  else
    esp_label_take_text (self->label, g_strdup_printf (ngettext ("Adding… %'u item so far",
                                                                 "Adding… %'u items so far", added),
                                                       added));
  if (progress.fraction < 0)
    gtk_progress_bar_pulse (self->progress);
  else
    gtk_progress_bar_set_fraction (self->progress, progress.fraction);
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), stopped ? 0 : 1);
  gtk_widget_set_visible (self->stop_button, !stopped);
  gtk_widget_set_visible (self->resume_button, stopped);
}

static gboolean
add_files (EspImporterBar *self, const GSList *files)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (const GSList *link = files; link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL)
      g_ptr_array_add (paths, (gpointer) g_file_peek_path (link->data));
    else
      esp_session_say (self->session, _ ("Only files on this computer can be added"));

  g_ptr_array_add (paths, NULL);
  esp_importer_add (self->importer, (const char *const *) paths->pdata);

  return paths->len > 1;
}

static gboolean
take_drop (EspImporterBar *self, const GValue *value)
{
  return add_files (self, g_value_get_boxed (value));
}

static void
take_choice (gpointer owner, const GSList *files, gpointer data)
{
  add_files (owner, files);
}

static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gboolean folder = g_str_equal (g_action_get_name (G_ACTION (action)), "add-folder");

  esp_chooser_run (
      &(EspChooser){ folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN,
                     folder ? _ ("Add a Folder") : _ ("Add Mail or Documents"), _ ("_Add"),
                     .several = TRUE },
      data, take_choice, NULL, NULL);
}

static void
activate_add_paths (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autofree const char **paths = g_variant_get_bytestring_array (parameter, NULL);

  esp_importer_add (ESP_IMPORTER_BAR (data)->importer, paths);
}

static void
activate_sync (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_importer_sync (ESP_IMPORTER_BAR (data)->importer);
}

static void
activate_stop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_importer_stop (ESP_IMPORTER_BAR (data)->importer);
}

static void
esp_importer_bar_dispose (GObject *object)
{
  EspImporterBar *self = ESP_IMPORTER_BAR (object);

  if (self->importer != NULL)
    g_object_run_dispose (G_OBJECT (self->importer));
  g_clear_object (&self->importer);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (esp_importer_bar_parent_class)->dispose (object);
}

static void
esp_importer_bar_class_init (EspImporterBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_importer_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-importer-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspImporterBar, revealer);
  gtk_widget_class_bind_template_child (widget_class, EspImporterBar, label);
  gtk_widget_class_bind_template_child (widget_class, EspImporterBar, progress);
  gtk_widget_class_bind_template_child (widget_class, EspImporterBar, stop_button);
  gtk_widget_class_bind_template_child (widget_class, EspImporterBar, resume_button);
}

static void
esp_importer_bar_init (EspImporterBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_importer_bar_new (EspWindow *window, EspImporter *importer)
{
  static const GActionEntry entries[] = {
    { "add-files", activate_choose },           { "add-folder", activate_choose },
    { "add-paths", activate_add_paths, "aay" }, { "sync", activate_sync },
    { "stop-adding", activate_stop },
  };
  EspImporterBar *self = g_object_new (ESP_TYPE_IMPORTER_BAR, NULL);
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->session = g_object_ref (esp_window_get_session (window));
  self->importer = g_object_ref (importer);
  g_signal_connect_object (importer, "progressed", G_CALLBACK (show_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (target, "drop", G_CALLBACK (take_drop), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);

  return GTK_WIDGET (self);
}
