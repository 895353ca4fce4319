#include "config.h"

#include "app/esp-launch.h"

#include <glib/gi18n.h>

#include "archive/esp-hand-over.h"

/* Characters of a link that the dialog shows. Its host is shown whole in any case. */
#define SHOWN_ADDRESS_MAX 600

#define FILE_MANAGER "org.freedesktop.FileManager1"

typedef struct
{
  EspSession *session;
  GAppLaunchContext *context;
  char *address; /* What to open, once it is known. */

  guint32 id; /* An item to be made a file first; or else an attachment. */
  char *name;
  GBytes *bytes;
} Launch;

static Launch *
launch_new (EspSession *session, GtkWidget *widget, const char *address)
{
  Launch *self = g_new0 (Launch, 1);

  self->session = g_object_ref (session);
  self->context =
      G_APP_LAUNCH_CONTEXT (gdk_display_get_app_launch_context (gtk_widget_get_display (widget)));
  self->address = g_strdup (address);

  return self;
}

static void
launch_free (gpointer data)
{
  Launch *self = data;

  g_object_unref (self->session);
  g_object_unref (self->context);
  g_free (self->address);
  g_free (self->name);
  g_bytes_unref (self->bytes);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Launch, launch_free)

static void
report_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (EspSession) session = data;
  g_autoptr (GError) error = NULL;

  if (g_app_info_launch_default_for_uri_finish (result, &error))
    return;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    esp_session_say (session, _ ("No application is set up to open this"));
  else
    esp_session_report (session, error);
}

static void
open_address (const Launch *self, const char *address)
{
  g_app_info_launch_default_for_uri_async (address, self->context, NULL, report_opened,
                                           g_object_ref (self->session));
}

void
esp_launch_reply (EspSession *session, GtkWidget *widget, const char *address)
{
  g_autoptr (Launch) launch = launch_new (session, widget, NULL);

  open_address (launch, address);
}

static void
follow_link (GtkWidget *dialog, const char *response, Launch *launch)
{
  if (g_str_equal (response, "open"))
    open_address (launch, launch->address);
  else if (g_str_equal (response, "copy"))
    gdk_clipboard_set_text (gtk_widget_get_clipboard (dialog), launch->address);
}

static GtkWidget *
make_address_label (const char *address)
{
  g_autofree char *shown = g_strdup_printf ("%.*s%s", SHOWN_ADDRESS_MAX, address,
                                            strlen (address) > SHOWN_ADDRESS_MAX ? "…" : "");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));

  return g_object_new (GTK_TYPE_LABEL, "label", shown, "attributes", attributes, "wrap", TRUE,
                       "wrap-mode", PANGO_WRAP_CHAR, "max-width-chars", 48, "css-classes",
                       (const char *[]){ "monospace", NULL }, NULL);
}

void
esp_launch_link (EspSession *session, GtkWidget *widget, const char *target)
{
  g_autoptr (EspLink) link = esp_link_new (target);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), NULL, NULL));

  if (link->host != NULL)
    adw_message_dialog_format_heading (dialog, _ ("Open %s?"), link->host);
  else if (link->opens)
    adw_message_dialog_set_heading (dialog, _ ("Write a Message?"));
  else
    adw_message_dialog_set_heading (dialog, _ ("This Kind of Link Is Not Opened"));
  adw_message_dialog_set_body (dialog, _ ("The link leads to:"));
  adw_message_dialog_set_extra_child (dialog, make_address_label (link->address));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "copy", _ ("Co_py"), NULL);
  if (link->opens)
    {
      adw_message_dialog_add_response (dialog, "open", _ ("_Open"));
      adw_message_dialog_set_response_appearance (dialog, "open", ADW_RESPONSE_SUGGESTED);
    }
  g_object_set_data_full (G_OBJECT (dialog), "launch", launch_new (session, widget, link->address),
                          launch_free);
  g_signal_connect (dialog, "response", G_CALLBACK (follow_link),
                    g_object_get_data (G_OBJECT (dialog), "launch"));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* GIO counts all text as executable, and knows nothing of Windows' programs or of packages. */
static gboolean
would_run (const char *type)
{
  static const char *const programs[] = {
    "application/x-executable",
    "application/x-sharedlib",
    "application/x-desktop",
    "application/x-ms-dos-executable",
    "application/x-msdownload",
    "application/vnd.microsoft.portable-executable",
    "application/x-msi",
    "application/x-ms-shortcut",
    "application/x-bat",
    "application/x-java-archive",
    "application/java-archive",
    "application/x-java-jnlp-file",
    "application/vnd.debian.binary-package",
    "application/x-rpm",
    "application/vnd.flatpak.ref",
    "text/vbscript",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (programs); i++)
    if (g_content_type_is_a (type, programs[i]))
      return TRUE;

  return FALSE;
}

/* Returns the file's URI. Its type is asked in the way that launching it will ask. */
static gpointer
prepare_file (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const Launch *launch = input;
  g_autofree char *path = launch->id != 0
                              ? esp_archive_hand_over (archive, launch->id, error)
                              : esp_hand_over_write (launch->name, launch->bytes, error);
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFileInfo) info = NULL;

  if (file != NULL)
    info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE, 0, cancellable, error);
  if (info == NULL)
    return NULL;

  if (would_run (g_file_info_get_content_type (info)))
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_USAGE,
                           _ ("This file is a program, and Espalier runs nothing"));
      return NULL;
    }

  return g_file_get_uri (file);
}

static void
open_file (gpointer session, gpointer result, gpointer input, const GError *error)
{
  g_autofree char *address = result;

  if (!esp_session_report (session, error))
    open_address (input, address);
}

static void
launch_file (Launch *launch)
{
  static const EspJob job = { prepare_file, open_file, launch_free, g_free };

  esp_task_read (&job, esp_session_get_archive (launch->session), launch->session, NULL, launch);
}

void
esp_launch_original (EspSession *session, GtkWidget *widget, guint32 id)
{
  Launch *launch = launch_new (session, widget, NULL);

  launch->id = id;
  launch_file (launch);
}

void
esp_launch_attachment (EspSession *session, GtkWidget *widget, const char *name, GBytes *bytes)
{
  Launch *launch = launch_new (session, widget, NULL);

  launch->name = g_strdup (name);
  launch->bytes = g_bytes_ref (bytes);
  launch_file (launch);
}

/* A file manager that cannot select the file can still open its folder. */
static void
fall_back_on_folder (GObject *bus, GAsyncResult *result, gpointer data)
{
  g_autoptr (Launch) launch = data;
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply == NULL)
    open_address (launch, launch->address);
}

void
esp_launch_folder (EspSession *session, GtkWidget *widget, const char *path)
{
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file_address = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *folder_address = g_filename_to_uri (folder, NULL, NULL);
  g_autoptr (Launch) launch = launch_new (session, widget, folder_address);

  g_return_if_fail (file_address != NULL);

  if (bus == NULL)
    open_address (launch, folder_address);
  else
    g_dbus_connection_call (
        bus, FILE_MANAGER, "/org/freedesktop/FileManager1", FILE_MANAGER, "ShowItems",
        g_variant_new ("(^ass)", (const char *[]){ file_address, NULL }, ""), NULL,
        G_DBUS_CALL_FLAGS_NONE, -1, NULL, fall_back_on_folder, g_steal_pointer (&launch));
}
