#include "config.h"

#include "app/esp-export-dialog.h"

#include <glib/gi18n.h>

#include "app/esp-chooser.h"
#include "app/esp-format.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-export.h"
#include "archive/esp-archive-search.h"

#define PROGRESS_INTERVAL_MS 100
#define PROGRESS_STEPS 1000

typedef struct
{
  EspExportFormat format;
  const char *title, *subtitle;
  const char *extension;
} Choice;

static const Choice choices[] = {
  { ESP_EXPORT_FILES, N_ ("Files in a Folder"),
    N_ ("Each message and document as a file of its own") },
  { ESP_EXPORT_MBOX, N_ ("Mailbox"), N_ ("The messages and their keywords, for mail programs"),
    ".mbox" },
  { ESP_EXPORT_CSV, N_ ("Spreadsheet"), N_ ("A row for each item, with its keywords"), ".csv" },
  { ESP_EXPORT_NOTMUCH, N_ ("Tags for notmuch"), N_ ("The messages’ keywords alone"), ".notmuch" },
  { ESP_EXPORT_DUMP, N_ ("Backup of Keywords"), N_ ("All keywords and rules of the whole archive"),
    ".dump" },
};

/* Shared with the worker, which writes all but the progress only before it returns. */
typedef struct
{
  EspIdSet *objects;
  EspExport export;
  char *path;
  int progress;
  EspExported exported;
  char *first_failure;
} Work;

struct _EspExportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *export_button, *choices, *file_options;
  GtkListBox *formats;
  GtkCheckButton *attachments, *xdg_tags;
  GtkProgressBar *progress;
  GtkCheckButton *radios[G_N_ELEMENTS (choices)];

  EspSession *session;
  EspIdSet *objects; /* NULL until they are known. */
  const Choice *choice;
  GCancellable *task;
  Work *work; /* The task's, while it runs. */
  guint timer;
};

G_DEFINE_FINAL_TYPE (EspExportDialog, esp_export_dialog, ADW_TYPE_WINDOW)

static void
work_free (gpointer data)
{
  Work *work = data;

  esp_id_set_free (work->objects);
  g_free (work->path);
  g_free (work->first_failure);
  g_free (work);
}

static void
note_progress (const EspTally *tally, double fraction, gpointer data)
{
  g_atomic_int_set (&((Work *) data)->progress, (int) (fraction * PROGRESS_STEPS));
}

static void
note_failure (const GError *error, gpointer data)
{
  Work *work = data;

  if (work->first_failure == NULL)
    work->first_failure = g_strdup (error->message);
}

static gpointer
run_export (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Work *work = input;

  esp_archive_export (archive, work->objects, &work->export,
                      &(EspObserver){ note_progress, note_failure, work }, &work->exported,
                      cancellable, error);

  return NULL;
}

static char *
describe_result (const Work *work)
{
  const EspExported *counts = &work->exported;
  g_autofree char *name = g_filename_display_basename (work->path);
  g_autofree char *items = esp_format_items (counts->exported);
  g_autofree char *rest = esp_format_items (counts->skipped);

  if (work->export.format == ESP_EXPORT_DUMP)
    return g_strdup_printf (_ ("Keywords saved to “%s”"), name);
  if (counts->skipped > 0)
    return g_strdup_printf (_ ("Exported %s to “%s”; this format has no place for %s"), items, name,
                            rest);

  return g_strdup_printf (_ ("Exported %s to “%s”"), items, name);
}

static void
tell (GtkWindow *parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
set_working (EspExportDialog *self, Work *work)
{
  self->work = work;
  gtk_widget_set_sensitive (self->choices, work == NULL);
  gtk_widget_set_sensitive (self->export_button, work == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), work != NULL);
}

static void
announce (EspExportDialog *self, const char *message, const char *path)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);
  g_autoptr (AdwToast) toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, _ ("Show in Fi_les"));
  adw_toast_set_action_name (toast, "win.show-exported");
  adw_toast_set_action_target (toast, "^ay", path);
  g_signal_emit_by_name (self->session, "toast", toast);
}

/* After an error the dialog stays, so that another place can be chosen. */
static void
end_export (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspExportDialog *self = owner;
  const Work *work = input;
  g_autofree char *message = describe_result (work);
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u Item Was Not Exported", "%u Items Were Not Exported", work->exported.failed),
      work->exported.failed);

  g_clear_handle_id (&self->timer, g_source_remove);
  set_working (self, NULL);
  if (error != NULL)
    {
      tell (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
      return;
    }

  announce (self, message, work->path);
  if (work->first_failure != NULL)
    tell (gtk_window_get_transient_for (GTK_WINDOW (self)), heading, work->first_failure);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
show_progress (gpointer data)
{
  EspExportDialog *self = data;

  gtk_progress_bar_set_fraction (self->progress, (double) g_atomic_int_get (&self->work->progress)
                                                     / PROGRESS_STEPS);

  return G_SOURCE_CONTINUE;
}

static void
begin_export (gpointer owner, const GSList *files, gpointer data)
{
  static const EspJob job = { run_export, end_export, work_free, NULL, ESP_LANE_LONG };
  EspExportDialog *self = owner;
  GFile *file = files->data;
  Work *work;

  if (g_file_peek_path (file) == NULL)
    return;

  work = g_new0 (Work, 1);
  work->objects = roaring_bitmap_copy (self->objects);
  work->path = g_file_get_path (file);
  work->export =
      (EspExport){ self->choice->format, work->path, gtk_check_button_get_active (self->xdg_tags),
                   gtk_check_button_get_active (self->attachments) };
  set_working (self, work);
  self->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  esp_task_read (&job, esp_session_get_archive (self->session), self, &self->task, work);
}

/* A folder is named as a file is, so that one step makes a new one. */
static void
choose_output (EspExportDialog *self)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *day = g_date_time_format (now, "%F");
  g_autofree char *name = g_strconcat ("Espalier ", day, self->choice->extension, NULL);

  esp_chooser_run (
      &(EspChooser){ GTK_FILE_CHOOSER_ACTION_SAVE,
                     self->choice->extension == NULL ? _ ("Export to a New Folder") : _ ("Export"),
                     _ ("_Export"), name },
      self, begin_export, NULL, NULL);
}

static void
follow_choice (EspExportDialog *self)
{
  gboolean any = self->objects != NULL && !roaring_bitmap_is_empty (self->objects);

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    if (gtk_check_button_get_active (self->radios[i]))
      self->choice = &choices[i];

  gtk_widget_set_sensitive (self->file_options, self->choice->format == ESP_EXPORT_FILES);
  gtk_widget_set_sensitive (
      self->export_button,
      any || (self->objects != NULL && self->choice->format == ESP_EXPORT_DUMP));
}

static gpointer
select_objects (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_select (archive, input, cancellable, error);
}

static void
take_objects (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspExportDialog *self = owner;
  g_autofree char *items = result != NULL ? esp_format_items (esp_id_set_count (result)) : NULL;

  self->objects = result;
  adw_window_title_set_subtitle (self->heading, error != NULL ? error->message : items);
  follow_choice (self);
  gtk_widget_grab_focus (self->export_button);
}

static void
stop (EspExportDialog *self)
{
  esp_task_cancel (&self->task);
  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
esp_export_dialog_dispose (GObject *object)
{
  EspExportDialog *self = ESP_EXPORT_DIALOG (object);

  stop (self);
  g_clear_object (&self->session);
  g_clear_pointer (&self->objects, esp_id_set_free);

  G_OBJECT_CLASS (esp_export_dialog_parent_class)->dispose (object);
}

static void
esp_export_dialog_class_init (EspExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_export_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-export-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, file_options);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, formats);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, attachments);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, xdg_tags);
  gtk_widget_class_bind_template_child (widget_class, EspExportDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, choose_output);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
esp_export_dialog_init (EspExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "unrealize", G_CALLBACK (stop), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (choices[i].title),
                                        "subtitle", _ (choices[i].subtitle), NULL);

      self->radios[i] = g_object_new (GTK_TYPE_CHECK_BUTTON, "group", self->radios[0], "active",
                                      i == 0, "valign", GTK_ALIGN_CENTER, "can-focus", FALSE, NULL);
      esp_widget_set_name (self->radios[i], _ (choices[i].title));
      adw_action_row_add_prefix (row, GTK_WIDGET (self->radios[i]));
      adw_action_row_set_activatable_widget (row, GTK_WIDGET (self->radios[i]));
      gtk_list_box_append (self->formats, GTK_WIDGET (row));
      g_signal_connect_swapped (self->radios[i], "toggled", G_CALLBACK (follow_choice), self);
    }

  follow_choice (self);
}

void
esp_export_dialog_present (GtkWindow *parent, EspSession *session, const EspIdSet *objects)
{
  static const EspJob job = { select_objects, take_objects, (GDestroyNotify) esp_formula_unref,
                              esp_id_set_free };
  EspExportDialog *self = g_object_new (ESP_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  gtk_window_present (GTK_WINDOW (self));

  if (objects != NULL)
    take_objects (self, roaring_bitmap_copy (objects), NULL, NULL);
  else
    esp_task_read (&job, esp_session_get_archive (session), self, &self->task,
                   esp_formula_ref (esp_session_get_view (session)));
}
