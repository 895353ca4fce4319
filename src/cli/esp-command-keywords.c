/* tag, undo, redo and keyword. */

#include "config.h"

#include "archive/esp-archive-keywords.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"
#include "text/esp-keyword.h"

#include <glib/gi18n.h>

static gboolean
print_outcome (EspCall *call, const EspOutcome *outcome)
{
  esp_print_changed (call->json, outcome->changed);

  return TRUE;
}

gboolean
esp_command_tag (EspCall *call, GError **error)
{
  g_auto (GStrv) add = NULL;
  g_auto (GStrv) remove = NULL;
  g_auto (GStrv) reject = NULL;
  gboolean done = FALSE;
  gboolean review = FALSE;
  const GOptionEntry entries[] = {
    { "add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add, N_ ("Give this keyword"), "KEYWORD" },
    { "remove", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &remove,
      N_ ("Take off this keyword or rejection"), "KEYWORD" },
    { "reject", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &reject, N_ ("Say no to this keyword"),
      "KEYWORD" },
    { "done", 0, 0, G_OPTION_ARG_NONE, &done, N_ ("Mark as reviewed") },
    { "review", 0, 0, G_OPTION_ARG_NONE, &review, N_ ("Send to To Review") },
    { NULL },
  };
  g_autoptr (EspIdSet) objects = NULL;
  EspTagging tagging;
  EspOutcome outcome;

  if (!esp_call_parse (call, entries, 1, 1, error))
    return FALSE;
  if (done && review)
    return esp_call_refuse (error, _ ("Give --done or --review, not both"));
  if (add == NULL && remove == NULL && reject == NULL && !done && !review)
    return esp_call_refuse (error, _ ("Give --add, --remove, --reject, --done or --review"));

  tagging = (EspTagging){ (const char *const *) add, (const char *const *) remove,
                          (const char *const *) reject,
                          done     ? ESP_STATE_DONE
                          : review ? ESP_STATE_REVIEW
                                   : ESP_STATE_KEEP };
  objects = esp_call_select (call, 0, error);

  return objects != NULL && esp_archive_tag (call->archive, objects, &tagging, &outcome, error)
         && print_outcome (call, &outcome);
}

static gboolean
play_step (EspCall *call, gboolean forwards, GError **error)
{
  g_autofree char *label = NULL;
  EspOutcome outcome;

  if (!esp_call_parse (call, NULL, 0, 0, error) || !esp_call_open (call, error))
    return FALSE;

  label = forwards ? esp_archive_redo (call->archive, &outcome, error)
                   : esp_archive_undo (call->archive, 0, &outcome, error);
  if (label != NULL && !call->json)
    esp_print (forwards ? _ ("Redone: %s\n") : _ ("Undone: %s\n"), label);

  return label != NULL && print_outcome (call, &outcome);
}

gboolean
esp_command_undo (EspCall *call, GError **error)
{
  return play_step (call, FALSE, error);
}

gboolean
esp_command_redo (EspCall *call, GError **error)
{
  return play_step (call, TRUE, error);
}

gboolean
esp_command_keyword_list (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) counts =
      esp_call_parse (call, NULL, 0, 0, error) && esp_call_open (call, error)
          ? esp_archive_list_keywords (call->archive, NULL, NULL, error)
          : NULL;

  for (guint i = 0; counts != NULL && i < counts->len; i++)
    {
      const EspKeywordCount *count = counts->pdata[i];

      if (!call->json)
        {
          esp_print ("%7u  %s%s\n", count->count, count->name, count->muted ? _ ("  (muted)") : "");
          continue;
        }
      esp_json_begin_object (NULL);
      esp_json_string ("keyword", count->name);
      esp_json_int ("count", count->count);
      esp_json_boolean ("muted", count->muted);
      esp_json_end_object ();
    }

  return counts != NULL;
}

gboolean
esp_command_keyword_rename (EspCall *call, GError **error)
{
  EspOutcome outcome;

  return esp_call_parse (call, NULL, 2, 2, error) && esp_call_open (call, error)
         && esp_archive_rename_keyword (call->archive, call->arguments[0], call->arguments[1],
                                        &outcome, error)
         && print_outcome (call, &outcome);
}

gboolean
esp_command_keyword_merge (EspCall *call, GError **error)
{
  EspOutcome outcome;

  return esp_call_parse (call, NULL, 2, 2, error) && esp_call_open (call, error)
         && esp_archive_merge_keyword (call->archive, call->arguments[0], call->arguments[1],
                                       &outcome, error)
         && print_outcome (call, &outcome);
}

gboolean
esp_command_keyword_delete (EspCall *call, GError **error)
{
  EspOutcome outcome;

  return esp_call_parse (call, NULL, 1, 1, error) && esp_call_open (call, error)
         && esp_archive_delete_keyword (call->archive, call->arguments[0], &outcome, error)
         && print_outcome (call, &outcome);
}

static gboolean
set_muted (EspCall *call, gboolean muted, GError **error)
{
  g_autofree char *keyword = esp_call_parse (call, NULL, 1, 1, error)
                                 ? esp_keyword_clean (call->arguments[0], error)
                                 : NULL;

  return keyword != NULL && esp_call_open (call, error)
         && esp_archive_mute_keyword (call->archive, keyword, muted, error);
}

gboolean
esp_command_keyword_mute (EspCall *call, GError **error)
{
  return set_muted (call, TRUE, error);
}

gboolean
esp_command_keyword_unmute (EspCall *call, GError **error)
{
  return set_muted (call, FALSE, error);
}
