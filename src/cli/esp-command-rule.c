/* The rule commands. */

#include "archive/esp-archive-rules.h"
#include "cli/esp-commands.h"
#include "cli/esp-output.h"

#include <glib/gi18n.h>

static void
write_members (const EspStanding *standing)
{
  const EspRule *rule = standing->rule;

  if (rule->number > 0)
    esp_json_int ("id", rule->number);
  else
    esp_json_string ("id", NULL);
  esp_json_query ("query", rule->query);
  esp_json_strings ("add", (const char *const *) rule->add, g_strv_length (rule->add));
  esp_json_strings ("reject", (const char *const *) rule->reject, g_strv_length (rule->reject));
  esp_json_int ("matches", standing->matches);
  esp_json_int ("agree", standing->agree);
  esp_json_int ("answers", standing->answers);
  esp_json_int ("pending", standing->pending);
  esp_json_boolean ("enabled", rule->enabled);
  esp_json_int ("applied", standing->applied);
  esp_json_int ("corrected", standing->corrected);
  esp_json_boolean ("doubtful", standing->doubtful);
}

static void
print_standing (const EspStanding *standing)
{
  const EspRule *rule = standing->rule;
  g_autofree char *query = esp_formula_to_string (rule->query);

  if (rule->number > 0)
    esp_print ("%" G_GINT64_FORMAT "  ", rule->number);
  esp_print ("%s  →", query);
  for (guint i = 0; rule->add[i] != NULL; i++)
    esp_print (" +%s", rule->add[i]);
  for (guint i = 0; rule->reject[i] != NULL; i++)
    esp_print (" -%s", rule->reject[i]);
  esp_print ("%s\n", rule->enabled ? "" : _ ("  (off)"));

  esp_print (_ ("   agreeing: %u of %u; set so far: %u; left to apply: %u\n"), standing->agree,
             standing->matches, standing->applied, standing->pending);
  if (standing->doubtful)
    esp_print (ngettext ("   You have corrected this rule %u time.\n",
                         "   You have corrected this rule %u times.\n", standing->corrected),
               standing->corrected);
}

static void
show_standing (EspCall *call, const EspStanding *standing)
{
  if (!call->json)
    {
      print_standing (standing);
      return;
    }

  esp_json_begin_object (NULL);
  write_members (standing);
  esp_json_end_object ();
}

/* Reads a rule, beside one option of the command's own. */
static EspRule *
parse_rule (EspCall *call, GOptionEntry own, GError **error)
{
  g_auto (GStrv) add = NULL;
  g_auto (GStrv) reject = NULL;
  const GOptionEntry entries[] = {
    { "add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &add, N_ ("A keyword to give"), "K" },
    { "reject", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &reject, N_ ("A keyword to reject"), "K" },
    own,
    { NULL },
  };
  g_autoptr (EspFormula) query = NULL;

  if (esp_call_parse (call, entries, 1, 1, error))
    query = esp_call_require_query (call, 0, error);

  return query != NULL
             ? esp_rule_new (query, (const char *const *) add, (const char *const *) reject, error)
             : NULL;
}

gboolean
esp_command_rule_add (EspCall *call, GError **error)
{
  gboolean apply = FALSE;
  GOptionEntry entry = { "apply",           0,      0,
                         G_OPTION_ARG_NONE, &apply, N_ ("Also apply it to the items there are") };
  g_autoptr (EspRule) rule = parse_rule (call, entry, error);
  g_autoptr (EspStanding) standing = NULL;
  EspOutcome outcome;

  if (rule != NULL && esp_call_create (call, error)
      && esp_archive_save_rule (call->archive, rule, apply, &outcome, error))
    standing = esp_archive_preview_rule (call->archive, rule, NULL, error);
  if (standing != NULL)
    show_standing (call, standing);

  return standing != NULL;
}

gboolean
esp_command_rule_preview (EspCall *call, GError **error)
{
  g_autoptr (EspRule) rule = parse_rule (call, (GOptionEntry){ NULL }, error);
  g_autoptr (EspStanding) standing =
      rule != NULL && esp_call_open (call, error)
          ? esp_archive_preview_rule (call->archive, rule, NULL, error)
          : NULL;
  g_autoptr (GArray) exceptions = NULL;

  if (standing == NULL)
    return FALSE;

  exceptions = esp_id_set_to_array (standing->exceptions);
  if (call->json)
    {
      esp_json_begin_object (NULL);
      write_members (standing);
      esp_json_begin_array ("exceptions");
      for (guint i = 0; i < exceptions->len; i++)
        esp_json_int (NULL, g_array_index (exceptions, guint32, i));
      esp_json_end_array ();
      esp_json_end_object ();
      return TRUE;
    }

  print_standing (standing);
  if (exceptions->len > 0)
    esp_print (_ ("Exceptions:\n"));

  return esp_call_print_items (call, exceptions, error);
}

static gboolean
list (EspCall *call, GPtrArray *(*find) (EspArchive *, GCancellable *, GError **), GError **error)
{
  g_autoptr (GPtrArray) standings = NULL;

  if (esp_call_parse (call, NULL, 0, 0, error) && esp_call_open (call, error))
    standings = find (call->archive, NULL, error);
  for (guint i = 0; standings != NULL && i < standings->len; i++)
    show_standing (call, standings->pdata[i]);

  return standings != NULL;
}

gboolean
esp_command_rule_list (EspCall *call, GError **error)
{
  return list (call, esp_archive_list_rules, error);
}

gboolean
esp_command_rule_suggest (EspCall *call, GError **error)
{
  return list (call, esp_archive_propose_rules, error);
}

/* The call has been parsed. Without an argument the change is to every rule. */
static gboolean
change_rule (EspCall *call, EspRuleChange change, GError **error)
{
  guint32 number = call->n_arguments > 0 ? esp_call_get_id (call, 0, error) : 0;
  EspOutcome outcome;

  if ((call->n_arguments > 0 && number == 0) || !esp_call_open (call, error)
      || !esp_archive_change_rule (call->archive, number, change, &outcome, error))
    return FALSE;

  if (call->json || (change != ESP_RULE_SWITCH_ON && change != ESP_RULE_SWITCH_OFF))
    esp_print_changed (call->json, outcome.changed);

  return TRUE;
}

gboolean
esp_command_rule_apply (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 0, 1, error) && change_rule (call, ESP_RULE_APPLY, error);
}

gboolean
esp_command_rule_on (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 1, 1, error) && change_rule (call, ESP_RULE_SWITCH_ON, error);
}

gboolean
esp_command_rule_off (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 1, 1, error) && change_rule (call, ESP_RULE_SWITCH_OFF, error);
}

gboolean
esp_command_rule_take_back (EspCall *call, GError **error)
{
  return esp_call_parse (call, NULL, 1, 1, error) && change_rule (call, ESP_RULE_TAKE_BACK, error);
}

gboolean
esp_command_rule_remove (EspCall *call, GError **error)
{
  gboolean keep = FALSE;
  const GOptionEntry entries[] = {
    { "keep", 0, 0, G_OPTION_ARG_NONE, &keep, N_ ("Leave the keywords that it set") },
    { NULL },
  };

  return esp_call_parse (call, entries, 1, 1, error)
         && change_rule (call, keep ? ESP_RULE_RETIRE : ESP_RULE_REMOVE, error);
}
