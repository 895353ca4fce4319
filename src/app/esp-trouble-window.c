/* A status page with one button, and the account of a recovery. */

#include "config.h"

#include "app/esp-trouble-window.h"

#include "app/esp-format.h"
#include "app/esp-settings.h"
#include "base/esp-error.h"

#include <glib/gi18n.h>

static const char *
choose_advice (const GError *error)
{
  if (g_error_matches (error, ESP_ERROR, ESP_ERROR_DAMAGED))
    return _ (
        "Espalier can set the damaged file aside, untouched, and build a new archive from the "
        "latest snapshot of your keywords and from your sources.");
  if (g_error_matches (error, ESP_ERROR, ESP_ERROR_TOO_NEW))
    return _ ("The file has not been changed. Install a newer Espalier to open it.");

  return _ ("Check that the disk is there and has room, and that you may write to the file.");
}

GtkWindow *
esp_trouble_window_new (GtkApplication *application, const char *path, const GError *error)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ESP_RESOURCE ("esp-trouble-window.ui"));
  gboolean damaged = g_error_matches (error, ESP_ERROR, ESP_ERROR_DAMAGED);
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);
  g_autofree char *description = g_markup_printf_escaped ("%s\n\n%s", cause, choose_advice (error));
  GObject *window = gtk_builder_get_object (builder, "window");

  g_object_set (gtk_builder_get_object (builder, "page"), "description", description, "title",
                damaged ? _ ("The Archive Is Damaged") : _ ("The Archive Cannot Be Opened"), NULL);
  g_object_set (gtk_builder_get_object (builder, "button"), "label",
                damaged ? _ ("_Recover") : _ ("_Try Again"), "action-target",
                g_variant_new_bytestring (path), "action-name",
                damaged ? "app.recover" : "app.open-archive", NULL);
  g_object_set (window, "application", application, NULL);

  return GTK_WINDOW (window);
}

static char *
describe_recovery (const EspRecovery *recovery)
{
  g_autofree char *date = esp_format_date_long (recovery->taken);

  if (recovery->salvaged)
    return g_strdup (_ ("Your keywords were recovered up to the last change."));
  if (recovery->taken != 0)
    return g_strdup_printf (_ ("Your keywords were recovered as they were on %s."), date);

  return g_strdup (_ ("No snapshot was found, so the new archive is empty."));
}

void
esp_trouble_report_recovery (EspWindow *window, const EspRecovery *recovery)
{
  g_autofree char *outcome = describe_recovery (recovery);
  g_autofree char *path = esp_format_path (recovery->set_aside);
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (window), _ ("A New Archive Was Made"), NULL);

  adw_message_dialog_format_body (ADW_MESSAGE_DIALOG (dialog), _ ("%s The damaged file is now %s."),
                                  outcome, path);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.sync", NULL);
}
