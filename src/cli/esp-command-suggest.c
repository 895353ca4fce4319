/* suggest and candidates. */

#include "config.h"

#include "archive/esp-archive-suggest.h"
#include "base/esp-heap.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static void
write_suggestion (const EspSuggestion *suggestion)
{
  esp_json_begin_object (NULL);
  esp_json_string ("keyword", suggestion->keyword);
  esp_json_double ("confidence", suggestion->confidence);
  if (suggestion->reject)
    esp_json_boolean ("reject", TRUE);
  esp_json_begin_array ("reasons");
  for (guint i = 0; i < suggestion->reasons->len; i++)
    {
      const EspReason *reason = suggestion->reasons->pdata[i];

      esp_json_begin_object (NULL);
      esp_json_query ("query", reason->query);
      esp_json_int ("matches", reason->matches);
      esp_json_int ("agree", reason->agree);
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_end_object ();
}

static void
print_suggestion (const EspSuggestion *suggestion)
{
  esp_print ("%3d%%  ", esp_to_percent (suggestion->confidence));
  esp_print (suggestion->reject ? _ ("reject %s\n") : "%s\n", suggestion->keyword);
  for (guint i = 0; i < suggestion->reasons->len; i++)
    {
      const EspReason *reason = suggestion->reasons->pdata[i];
      g_autofree char *words = esp_formula_describe (reason->query);

      /* Translators: a reason, then how many of the items that match it have the keyword. */
      esp_print (_ ("      %s: %u of %u\n"), words, reason->agree, reason->matches);
    }
}

void
esp_call_show_suggestions (EspCall *call, const GPtrArray *suggestions)
{
  for (guint i = 0; i < suggestions->len; i++)
    (call->json ? write_suggestion : print_suggestion) (suggestions->pdata[i]);
  if (suggestions->len == 0 && !call->json)
    esp_print ("%s\n", _ ("Nothing to suggest."));
}

gboolean
esp_command_suggest (EspCall *call, GError **error)
{
  int limit = ESP_NOT_GIVEN;
  gboolean published = FALSE;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Give the N best, however weak"), "N" },
    { "published", 0, 0, G_OPTION_ARG_NONE, &published,
      N_ ("Use the method of Ferré and Ridoux exactly") },
    { NULL },
  };
  g_autoptr (GPtrArray) suggestions = NULL;
  guint32 id;

  if (!esp_call_parse (call, entries, 1, 1, error)
      || !esp_call_check_count (&limit, "--limit", error))
    return FALSE;

  esp_heap_use_large_pages ();
  id = esp_call_get_id (call, 0, error);
  if (id == 0 || !esp_call_open (call, error))
    return FALSE;

  suggestions = esp_archive_suggest (call->archive, id,
                                     published ? ESP_SUGGEST_PUBLISHED : ESP_SUGGEST_DEFAULT, limit,
                                     NULL, error);
  if (suggestions == NULL)
    return FALSE;

  esp_call_show_suggestions (call, suggestions);

  return TRUE;
}

static gboolean
print_candidate (EspCall *call, const EspCandidate *candidate, GError **error)
{
  g_autoptr (EspItem) item = esp_archive_load (call->archive, candidate->id, ESP_LOAD_HEAD, error);

  if (item == NULL)
    return FALSE;

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_item_members (item);
      esp_json_double ("confidence", candidate->confidence);
      esp_json_end_object ();
    }
  else
    {
      esp_print ("%3d%%  ", esp_to_percent (candidate->confidence));
      esp_print_item (item);
    }

  return TRUE;
}

gboolean
esp_command_candidates (EspCall *call, GError **error)
{
  int limit = ESP_NOT_GIVEN;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Give the N best, however weak"), "N" },
    { NULL },
  };
  g_autoptr (GArray) candidates = NULL;

  if (!esp_call_parse (call, entries, 1, 1, error)
      || !esp_call_check_count (&limit, "--limit", error) || !esp_call_open (call, error))
    return FALSE;

  candidates = esp_archive_find_candidates (call->archive, call->arguments[0], limit, NULL, error);
  if (candidates == NULL)
    return FALSE;

  for (guint i = 0; i < candidates->len; i++)
    if (!print_candidate (call, &g_array_index (candidates, EspCandidate, i), error))
      return FALSE;
  if (candidates->len == 0 && !call->json)
    esp_print ("%s\n", _ ("No other item is like these."));

  return TRUE;
}
