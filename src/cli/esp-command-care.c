/* check and recover. */

#include "config.h"

#include "archive/esp-archive-care.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

gboolean
esp_command_check (EspCall *call, GError **error)
{
  gboolean repair = FALSE;
  const GOptionEntry entries[] = {
    { "repair", 0, 0, G_OPTION_ARG_NONE, &repair, N_ ("Build the indexes again first") },
    { NULL },
  };
  g_autoptr (GPtrArray) problems = NULL;

  if (!esp_call_parse (call, entries, 0, 0, error) || !esp_call_open (call, error)
      || (repair && !esp_archive_repair (call->archive, error)))
    return FALSE;

  problems = esp_archive_check (call->archive, NULL, error);
  if (problems == NULL)
    return FALSE;

  call->flawed = problems->len > 0;
  for (guint i = 0; i < problems->len; i++)
    esp_print_error ("espalier-cli: %s\n", (const char *) problems->pdata[i]);
  if (call->flawed)
    esp_print_error (
        "%s\n",
        repair
            ? _ ("Run espalier-cli recover to set it aside and make a new one.")
            : _ (
                "Run espalier-cli check --repair, and if that is not enough, espalier-cli recover."));

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_boolean ("sound", !call->flawed);
      esp_json_strings ("problems", (const char *const *) problems->pdata, problems->len);
      esp_json_end_object ();
    }
  else if (!call->flawed)
    esp_print ("%s\n", _ ("The archive is sound."));

  return TRUE;
}

static void
tell_recovery (const EspRecovery *recovery)
{
  g_autoptr (GDateTime) taken = g_date_time_new_from_unix_local (recovery->taken);
  g_autofree char *time = g_date_time_format (taken, "%c");

  if (!esp_archive_is_absent (recovery->set_aside))
    esp_print_error (_ ("The damaged archive is now %s.\n"), recovery->set_aside);
  if (recovery->salvaged)
    esp_print_error ("%s\n", _ ("All keywords and rules could be read from it."));
  else if (recovery->taken != 0)
    esp_print_error (_ ("Keywords and rules come from the snapshot of %s.\n"), time);
  else
    esp_print_error ("%s\n", _ ("No keywords could be read from it, and there was no snapshot."));
}

gboolean
esp_command_recover (EspCall *call, GError **error)
{
  EspRecovery recovery = { 0 };

  if (!esp_call_parse (call, NULL, 0, 0, error)
      || !esp_archive_needs_recovery (call->archive_path, error))
    return FALSE;

  call->archive = esp_archive_recover (call->archive_path, &recovery, error);
  if (call->archive != NULL)
    tell_recovery (&recovery);
  g_free (recovery.set_aside);

  return call->archive != NULL && esp_call_sync (call, error);
}
