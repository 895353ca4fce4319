/* Rules: a query, and keywords to add to its answers or to reject for them.
 *
 * A rule is a note of kind ESP_NOTE_RULE, named by its number, and what it did is the marks with
 * ESP_ORIGIN_RULE of that number. The note's value is lines of "NAME TEXT": one "query", any of
 * "add" and "reject", "overruled" with a count, and "off" alone if it is switched off. A removed
 * rule leaves the value "removed" behind, so that its number is never used again. */

#pragma once

#include "logic/esp-formula.h"
#include "store/esp-edit.h"

typedef struct
{
  gint64 number; /* From 1; 0 until it is saved. */
  EspFormula *query;
  GStrv add, reject; /* Clean keywords. Never NULL. */
  gboolean enabled;
  guint overruled; /* The owner's decisions against it when it was made. More are corrections. */
} EspRule;

/* An enabled rule. @add and @reject are as typed, and may be NULL. Fails with ESP_ERROR_USAGE if
 * the rule would do nothing, or contradict itself. */
EspRule *esp_rule_new (EspFormula *query, const char *const *add, const char *const *reject,
                       GError **error);
EspRule *esp_rule_copy (const EspRule *self);
void esp_rule_free (EspRule *self);

/* To and from the note's value. Reading returns NULL for a removed rule, or one that is damaged. */
char *esp_rule_to_note (const EspRule *self);
EspRule *esp_rule_new_from_note (const EspNote *note);

/* Every EspRule, by number. They belong to the store. */
const GPtrArray *esp_rules_get (EspStore *store);

/* One of them. If there is none, the work fails with ESP_ERROR_NOT_FOUND and this returns NULL. */
const EspRule *esp_rules_find (EspStore *store, gint64 number);

/* The query, in plain words, of the rule that @origin is; NULL if it is none. Free it. */
char *esp_rules_describe_origin (EspStore *store, EspOrigin origin);

/* The number that the next new rule gets. */
gint64 esp_rules_get_next_number (EspStore *store);

/* Adds the rule, or replaces the one with its number. */
void esp_rule_save (EspEdit *edit, const EspRule *rule);

/* What a removed rule did stays, unless it is taken back. */
void esp_rule_remove (EspEdit *edit, gint64 number);
void esp_rule_take_back (EspEdit *edit, gint64 number);

/* Applies one rule, enabled or not, to its answers among @objects, or among all if that is NULL. It
 * leaves alone whatever has been decided about the keyword, or against it. */
void esp_rule_apply (EspEdit *edit, const EspRule *rule, const EspIdSet *objects);

/* The same for every enabled rule, by number: the call for objects that have just arrived. */
void esp_rules_apply (EspEdit *edit, const EspIdSet *objects);

/* Follows a keyword that is renamed or merged, and those nested in it, in the rules' queries and
 * keywords. With @to NULL it is deleted: no rule sets it any more, and a rule that is left with
 * nothing to do is removed. */
void esp_rules_rename_keyword (EspEdit *edit, const char *from, const char *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRule, esp_rule_free)
