/* The dialog in which a rule is made or changed, with a preview that follows each key. */

#pragma once

#include "app/esp-window.h"
#include "suggest/esp-rule.h"

#define ESP_TYPE_RULE_EDITOR (esp_rule_editor_get_type ())
G_DECLARE_FINAL_TYPE (EspRuleEditor, esp_rule_editor, ESP, RULE_EDITOR, AdwWindow)

/* Opens it over @window, on a rule that is saved or only proposed. */
void esp_rule_editor_open (EspWindow *window, const EspRule *rule);

/* Adds win.make-rule (ss), which opens it on a query and a keyword. Either may be "". */
void esp_rule_editor_add_action (EspWindow *window);

/* Saves a copy of @rule as one step, with its toast; @apply is as for esp_archive_save_rule(). */
void esp_session_save_rule (EspSession *session, const EspRule *rule, gboolean apply);
