/* The archive's calls on rules. */

#include "config.h"

#include "archive/esp-archive-rules.h"

#include "archive/esp-archive-private.h"

#include <glib/gi18n-lib.h>

static GPtrArray *
assess (EspStore *store, const GPtrArray *rules, GError **error)
{
  g_autoptr (GPtrArray) standings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) esp_standing_free);

  for (guint i = 0; i < rules->len && !esp_store_stopped (store); i++)
    g_ptr_array_add (standings, esp_standing_new (store, rules->pdata[i]));

  return esp_store_check (store, error) ? g_steal_pointer (&standings) : NULL;
}

GPtrArray *
esp_archive_list_rules (EspArchive *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);

  return assess (visit->store, esp_rules_get (visit->store), error);
}

GPtrArray *
esp_archive_propose_rules (EspArchive *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) rules = esp_proposals_find (visit->store);

  return assess (visit->store, rules, error);
}

EspStanding *
esp_archive_preview_rule (EspArchive *self, const EspRule *rule, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspStanding) standing = esp_standing_new (visit->store, rule);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&standing) : NULL;
}

/* Outside the undo journal, so that undoing a new rule leaves its number used. 0 with an error. */
static gint64
reserve_number (EspArchive *self, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, NULL);
  gint64 number = esp_rules_get_next_number (visit->store);

  esp_rule_remove (visit->edit, number);

  return esp_visit_commit (visit, NULL, error) ? number : 0;
}

gboolean
esp_archive_save_rule (EspArchive *self, EspRule *rule, gboolean apply, EspOutcome *outcome,
                       GError **error)
{
  gboolean is_new = rule->number == 0;
  g_autoptr (EspVisit) visit = NULL;
  g_autoptr (EspStanding) standing = NULL;

  if (is_new)
    rule->number = reserve_number (self, error);
  if (rule->number == 0)
    return FALSE;

  visit = esp_visit_edit (self, is_new ? _ ("Add Rule") : _ ("Change Rule"));
  if (!is_new && esp_rules_find (visit->store, rule->number) == NULL)
    return esp_store_check (visit->store, error);

  standing = esp_standing_new (visit->store, rule);
  rule->overruled = standing->overruled;
  esp_rule_save (visit->edit, rule);
  if (apply)
    esp_rule_apply (visit->edit, rule, NULL);

  return esp_visit_commit (visit, outcome, error);
}

static void
change_rule (EspEdit *edit, const EspRule *saved, EspRuleChange change)
{
  g_autoptr (EspRule) rule = esp_rule_copy (saved);

  if (change == ESP_RULE_TAKE_BACK || change == ESP_RULE_REMOVE)
    esp_rule_take_back (edit, rule->number);

  rule->enabled = change == ESP_RULE_SWITCH_ON;
  if (change == ESP_RULE_APPLY)
    esp_rule_apply (edit, rule, NULL);
  else if (change == ESP_RULE_REMOVE || change == ESP_RULE_RETIRE)
    esp_rule_remove (edit, rule->number);
  else
    esp_rule_save (edit, rule);
}

/* What a rule set can outlive it: undoing a new rule does not undo the syncs since. */
static gboolean
is_former_rule (EspStore *store, gint64 number)
{
  const GPtrArray *rules = esp_rules_get (store);

  for (guint i = 0; i < rules->len; i++)
    if (((const EspRule *) rules->pdata[i])->number == number)
      return FALSE;

  return number > 0 && number < esp_rules_get_next_number (store);
}

gboolean
esp_archive_change_rule (EspArchive *self, gint64 number, EspRuleChange change, EspOutcome *outcome,
                         GError **error)
{
  static const char *const labels[] = {
    [ESP_RULE_APPLY] = N_ ("Apply Rule"),           [ESP_RULE_SWITCH_ON] = N_ ("Switch Rule On"),
    [ESP_RULE_SWITCH_OFF] = N_ ("Switch Rule Off"), [ESP_RULE_TAKE_BACK] = N_ ("Take Back Rule"),
    [ESP_RULE_REMOVE] = N_ ("Remove Rule"),         [ESP_RULE_RETIRE] = N_ ("Remove Rule"),
  };
  g_autoptr (EspVisit) visit = esp_visit_edit (self, _ (labels[change]));
  const EspRule *rule = NULL;

  if (number == 0 && change == ESP_RULE_APPLY)
    esp_rules_apply (visit->edit, NULL);
  else if (change == ESP_RULE_TAKE_BACK && is_former_rule (visit->store, number))
    esp_rule_take_back (visit->edit, number);
  else
    rule = esp_rules_find (visit->store, number);
  if (rule != NULL)
    change_rule (visit->edit, rule, change);

  return esp_visit_commit (visit, outcome, error);
}
