/* alternatives, related, part, pin and unpin: other ways to go on from a query or an object. */

#include <glib/gi18n.h>

#include "archive/esp-archive-lattice.h"
#include "archive/esp-archive-related.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#define DEFAULT_LIMIT 8

static gboolean
parse_with_limit (EspCall *call, int *limit, GError **error)
{
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_INT, limit, N_ ("Print at most N"), "N" },
    { NULL },
  };

  *limit = DEFAULT_LIMIT;

  return esp_call_parse (call, entries, 1, 1, error)
         && esp_call_check_count (limit, "--limit", error);
}

static void
print_alternative (EspCall *call, const EspAlternative *alternative)
{
  g_autofree char *query = esp_formula_to_string (alternative->query);

  if (!call->json)
    {
      esp_print ("%8u  %s\n", alternative->count, query);
      if (alternative->drops->len > 0)
        esp_print (_ ("          drops: %s\n"), alternative->drops_label);
      return;
    }

  esp_json_begin_object (NULL);
  esp_json_string ("query", query);
  esp_json_int ("count", alternative->count);
  esp_json_queries ("drops", alternative->drops);
  esp_json_end_object ();
}

gboolean
esp_command_alternatives (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) alternatives = NULL;
  g_autoptr (EspFormula) query = NULL;
  int limit;

  if (!parse_with_limit (call, &limit, error)
      || (query = esp_call_get_query (call, 0, error)) == NULL || !esp_call_open (call, error))
    return FALSE;

  alternatives = esp_archive_find_alternatives (call->archive, query, limit, NULL, error);
  for (guint i = 0; alternatives != NULL && i < alternatives->len; i++)
    print_alternative (call, alternatives->pdata[i]);

  return alternatives != NULL;
}

static void
print_related (EspCall *call, const EspRelated *group)
{
  g_autofree char *query = esp_formula_to_string (group->query);

  if (!call->json)
    {
      esp_print ("%s (%u)\n  %s\n", group->label, group->count, query);
      for (guint i = 0; i < group->items->len; i++)
        esp_print_item (group->items->pdata[i]);
      esp_print ("\n");
      return;
    }

  esp_json_begin_object (NULL);
  esp_json_string ("query", query);
  esp_json_string ("label", group->label);
  esp_json_int ("count", group->count);
  esp_json_begin_array ("items");
  for (guint i = 0; i < group->items->len; i++)
    {
      esp_json_begin_object (NULL);
      esp_json_item_members (group->items->pdata[i]);
      esp_json_end_object ();
    }
  esp_json_end_array ();
  esp_json_end_object ();
}

gboolean
esp_command_related (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) groups = NULL;
  guint32 id;
  int limit;

  if (!parse_with_limit (call, &limit, error) || (id = esp_call_get_id (call, 0, error)) == 0
      || !esp_call_open (call, error))
    return FALSE;

  groups = esp_archive_find_related (call->archive, id, limit, NULL, error);
  for (guint i = 0; groups != NULL && i < groups->len; i++)
    print_related (call, groups->pdata[i]);

  return groups != NULL;
}

gboolean
esp_command_part (EspCall *call, GError **error)
{
  g_autoptr (EspFormula) parting = NULL;
  g_autofree char *query = NULL;
  gboolean reversed;
  guint32 ids[2];

  if (!esp_call_parse (call, NULL, 2, 2, error) || (ids[0] = esp_call_get_id (call, 0, error)) == 0
      || (ids[1] = esp_call_get_id (call, 1, error)) == 0 || !esp_call_open (call, error))
    return FALSE;

  parting = esp_archive_find_parting (call->archive, ids[0], ids[1], &reversed, error);
  if (parting == NULL)
    return FALSE;

  query = esp_formula_to_string (parting);
  if (!call->json)
    {
      esp_print (_ ("%s holds for %u and not for %u\n"), query, ids[reversed], ids[!reversed]);
      return TRUE;
    }

  esp_json_begin_object (NULL);
  esp_json_string ("query", query);
  esp_json_int ("has", ids[reversed]);
  esp_json_int ("lacks", ids[!reversed]);
  esp_json_end_object ();

  return TRUE;
}

static gboolean
print_pin (EspCall *call, const char *name, GError **error)
{
  g_autoptr (EspFormula) query = esp_formula_parse (name, NULL, error);
  g_autoptr (EspIdSet) extent =
      query != NULL ? esp_archive_select (call->archive, query, NULL, error) : NULL;

  if (extent == NULL)
    return FALSE;

  if (call->json)
    {
      esp_json_begin_object (NULL);
      esp_json_string ("query", name);
      esp_json_int ("count", esp_id_set_count (extent));
      esp_json_end_object ();
    }
  else
    esp_print ("%8u  %s\n", esp_id_set_count (extent), name);

  return TRUE;
}

static gboolean
list_pins (EspCall *call, GError **error)
{
  g_autoptr (GPtrArray) pins = esp_archive_list_notes (call->archive, ESP_NOTE_PINNED, error);
  gboolean listed = pins != NULL;

  for (guint i = 0; listed && i < pins->len; i++)
    listed = print_pin (call, ((EspNote *) pins->pdata[i])->name, error);

  return listed;
}

static gboolean
set_pin (EspCall *call, gboolean pinned, GError **error)
{
  g_autoptr (EspFormula) query = esp_call_get_query (call, 0, error);
  g_autofree char *name = query != NULL ? esp_formula_to_string (query) : NULL;
  EspOutcome outcome;

  if (query == NULL || !esp_archive_pin (call->archive, query, pinned, &outcome, error))
    return FALSE;
  if (pinned)
    return print_pin (call, name, error);
  if (outcome.step == 0)
    g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("%s is not pinned"), name);

  return outcome.step != 0;
}

gboolean
esp_command_pin (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 0, 1, error)
         && (call->n_arguments == 0 ? esp_call_open (call, error) && list_pins (call, error)
                                    : esp_call_create (call, error) && set_pin (call, TRUE, error));
}

gboolean
esp_command_unpin (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 1, 1, error) && esp_call_open (call, error)
         && set_pin (call, FALSE, error);
}
