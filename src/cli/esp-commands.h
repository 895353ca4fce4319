/* Every command. Each is defined in the esp-command-*.c of its subject. */

#pragma once

#include "cli/esp-call.h"

/* Ends with an entry without a name. */
extern const EspCommand esp_commands[];

typedef gboolean EspCommandFunc (EspCall *call, GError **error);

/* Sources */
EspCommandFunc esp_command_add, esp_command_sync, esp_command_source_list,
    esp_command_source_remove, esp_command_forget, esp_command_keep;

/* What sync does once the archive is open. */
EspCommandFunc esp_call_sync;

/* Searching */
EspCommandFunc esp_command_search, esp_command_count, esp_command_show;

/* Keywords */
EspCommandFunc esp_command_tag, esp_command_undo, esp_command_redo, esp_command_keyword_list,
    esp_command_keyword_rename, esp_command_keyword_merge, esp_command_keyword_delete,
    esp_command_keyword_mute, esp_command_keyword_unmute;

/* Suggestions */
EspCommandFunc esp_command_suggest, esp_command_candidates, esp_command_evaluate;

/* Concepts, rules and consistency */
EspCommandFunc esp_command_concepts, esp_command_hypotheses, esp_command_verdict,
    esp_command_rule_add, esp_command_rule_preview, esp_command_rule_list, esp_command_rule_suggest,
    esp_command_rule_apply, esp_command_rule_off, esp_command_rule_on, esp_command_rule_take_back,
    esp_command_rule_remove, esp_command_audit;

/* The lattice */
EspCommandFunc esp_command_lattice, esp_command_alternatives, esp_command_related, esp_command_part,
    esp_command_pin, esp_command_unpin;

/* Words */
EspCommandFunc esp_command_words;

/* Moving in and out */
EspCommandFunc esp_command_export, esp_command_dump, esp_command_restore;

/* Care */
EspCommandFunc esp_command_check, esp_command_recover;

/* The sample */
EspCommandFunc esp_command_sample;

/* Prints EspSuggestion as suggest does: for people, or a JSON value each. */
void esp_call_show_suggestions (EspCall *call, const GPtrArray *suggestions);

/* Prints the items with these ids, as search does. */
gboolean esp_call_print_items (EspCall *call, const GArray *ids, GError **error);
