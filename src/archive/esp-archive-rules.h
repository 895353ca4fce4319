/* Rules: making them, seeing how they do, and being offered some. Each change is one step. A number
 * that names no rule fails with ESP_ERROR_NOT_FOUND. */

#pragma once

#include "archive/esp-archive-keywords.h"
#include "suggest/esp-proposals.h"
#include "suggest/esp-standing.h"

/* EspStanding: of every rule by number, or of those that have proved themselves, largest first. */
GPtrArray *esp_archive_list_rules (EspArchive *self, GCancellable *cancellable, GError **error);
GPtrArray *esp_archive_propose_rules (EspArchive *self, GCancellable *cancellable, GError **error);

/* @rule need not have been saved. */
EspStanding *esp_archive_preview_rule (EspArchive *self, const EspRule *rule,
                                       GCancellable *cancellable, GError **error);

/* Adds the rule, and sets its number, if that is 0; else replaces the one with its number. With
 * @apply it runs at once on what is there already. */
gboolean esp_archive_save_rule (EspArchive *self, EspRule *rule, gboolean apply,
                                EspOutcome *outcome, GError **error);

typedef enum
{
  ESP_RULE_APPLY, /* To what is there already. The number 0 stands for every enabled rule. */
  ESP_RULE_SWITCH_ON,
  ESP_RULE_SWITCH_OFF,
  ESP_RULE_TAKE_BACK, /* Undoes all that it did and the owner has not confirmed; switches it off. */
  ESP_RULE_REMOVE,    /* Likewise, and the rule goes. */
  ESP_RULE_RETIRE,    /* The rule goes, and what it did stays. */
} EspRuleChange;

gboolean esp_archive_change_rule (EspArchive *self, gint64 number, EspRuleChange change,
                                  EspOutcome *outcome, GError **error);
