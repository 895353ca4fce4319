/* The command sample: the main job, shown on invented mail. */

#include "config.h"

#include "archive/esp-archive-sample.h"
#include "archive/esp-archive-suggest.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static gboolean
show_suggestions (EspCall *call, guint32 id, GError **error)
{
  g_autoptr (EspItem) item = esp_archive_load (call->archive, id, ESP_LOAD_HEAD, error);
  g_autoptr (GPtrArray) suggestions =
      item != NULL ? esp_archive_suggest (call->archive, id, ESP_SUGGEST_DEFAULT, 0, NULL, error)
                   : NULL;

  if (suggestions == NULL)
    return FALSE;

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_item_members (item);
      esp_json_begin_array ("suggested");
      esp_call_show_suggestions (call, suggestions);
      esp_json_end_array ();
      esp_json_end_object ();
    }
  else
    {
      esp_print_item (item);
      esp_call_show_suggestions (call, suggestions);
      esp_print ("\n");
    }

  return TRUE;
}

gboolean
esp_command_sample (EspCall *call, GError **error)
{
  g_autoptr (EspFormula) to_review = esp_formula_parse ("is:new", NULL, NULL);
  g_autoptr (GArray) ids = NULL;
  g_autofree char *path = NULL;

  if (!esp_call_parse (call, NULL, 0, 0, error))
    return FALSE;

  call->archive = esp_archive_open_sample (NULL, error);
  if (call->archive != NULL)
    ids = esp_archive_search (call->archive, to_review, ESP_ORDER_OLDEST, 0, NULL, error);
  if (ids == NULL)
    return FALSE;

  for (guint i = 0; i < ids->len; i++)
    if (!show_suggestions (call, g_array_index (ids, guint32, i), error))
      return FALSE;

  path = g_shell_quote (esp_archive_get_path (call->archive));
  if (!call->json)
    esp_print (
        "%s\n  export ESPALIER_ARCHIVE=%s\n",
        _ ("This mail is invented, and has an archive of its own. To try other commands on it:"),
        path);

  return TRUE;
}
