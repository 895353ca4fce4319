/* The rules of an archive: keeping them, applying them, and taking back what they did. */

#include "config.h"

#include "suggest/esp-rule.h"

#include "store/esp-objects.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>

#define REMOVED_NOTE "removed"

static const char rules_key;

static int
compare_by_number (gconstpointer one, gconstpointer other)
{
  return (int) ((*(EspRule *const *) one)->number - (*(EspRule *const *) other)->number);
}

const GPtrArray *
esp_rules_get (EspStore *store)
{
  GPtrArray *rules = esp_store_recall (store, &rules_key);
  g_autoptr (GPtrArray) notes = NULL;

  if (rules != NULL)
    return rules;

  notes = esp_notes_list (store, ESP_NOTE_RULE);
  rules = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_rule_free);
  for (guint i = 0; i < notes->len; i++)
    {
      EspRule *rule = esp_rule_new_from_note (notes->pdata[i]);

      if (rule != NULL)
        g_ptr_array_add (rules, rule);
    }
  g_ptr_array_sort (rules, compare_by_number);
  esp_store_keep (store, &rules_key, ESP_DEPENDS_ON_NOTES, rules,
                  (GDestroyNotify) g_ptr_array_unref);

  return rules;
}

static const EspRule *
look_up (EspStore *store, gint64 number)
{
  const GPtrArray *rules = esp_rules_get (store);

  for (guint i = 0; i < rules->len; i++)
    if (((const EspRule *) rules->pdata[i])->number == number)
      return rules->pdata[i];

  return NULL;
}

const EspRule *
esp_rules_find (EspStore *store, gint64 number)
{
  const EspRule *rule = look_up (store, number);

  if (rule == NULL)
    esp_store_fail (store, g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no rule %ld"),
                                        (long) number));

  return rule;
}

char *
esp_rules_describe_origin (EspStore *store, EspOrigin origin)
{
  const EspRule *rule = look_up (store, -origin);

  return rule != NULL ? esp_formula_describe (rule->query) : NULL;
}

gint64
esp_rules_get_next_number (EspStore *store)
{
  g_autoptr (GPtrArray) notes = esp_notes_list (store, ESP_NOTE_RULE);
  gint64 last = 0;

  for (guint i = 0; i < notes->len; i++)
    {
      gint64 number;

      if (g_ascii_string_to_signed (((EspNote *) notes->pdata[i])->name, 10, 1, G_MAXINT32, &number,
                                    NULL))
        last = MAX (last, number);
    }

  return last + 1;
}

static void
set_note (EspEdit *edit, gint64 number, const char *value)
{
  g_autofree char *name = g_strdup_printf ("%" G_GINT64_FORMAT, number);

  esp_edit_set_note (edit, ESP_NOTE_RULE, name, value);
}

void
esp_rule_save (EspEdit *edit, const EspRule *rule)
{
  g_autofree char *note = esp_rule_to_note (rule);

  g_return_if_fail (rule->number > 0);

  set_note (edit, rule->number, note);
}

void
esp_rule_remove (EspEdit *edit, gint64 number)
{
  set_note (edit, number, REMOVED_NOTE);
}

void
esp_rule_take_back (EspEdit *edit, gint64 number)
{
  EspStore *store = esp_edit_get_store (edit);
  g_autoptr (GPtrArray) marks =
      g_ptr_array_copy ((GPtrArray *) esp_marks_get_all (store), NULL, NULL);

  for (guint i = 0; i < marks->len; i++)
    if (((const EspMark *) marks->pdata[i])->origin == ESP_ORIGIN_RULE (number))
      esp_edit_mark (edit, marks->pdata[i], esp_objects_get_all (store), FALSE);
}

static void
decide (EspEdit *edit, const EspIdSet *answers, EspMarkKind kind, char **keywords, gint64 number)
{
  for (guint i = 0; keywords[i] != NULL; i++)
    {
      g_autoptr (EspIdSet) lacking = roaring_bitmap_andnot (
          answers, esp_marks_get (esp_edit_get_store (edit), kind, keywords[i], ESP_MARKS_NESTED));

      esp_edit_decide (edit, lacking, kind, keywords[i], ESP_ORIGIN_RULE (number));
    }
}

void
esp_rule_apply (EspEdit *edit, const EspRule *rule, const EspIdSet *objects)
{
  g_autoptr (EspIdSet) answers =
      esp_formula_evaluate (rule->query, esp_edit_get_store (edit), objects);

  if (roaring_bitmap_is_empty (answers))
    return;

  decide (edit, answers, ESP_MARK_GIVEN, rule->add, rule->number);
  decide (edit, answers, ESP_MARK_REJECTED, rule->reject, rule->number);
}

void
esp_rules_apply (EspEdit *edit, const EspIdSet *objects)
{
  g_autoptr (GPtrArray) rules = NULL;

  if (objects != NULL && roaring_bitmap_is_empty (objects))
    return;

  rules = g_ptr_array_ref ((GPtrArray *) esp_rules_get (esp_edit_get_store (edit)));
  for (guint i = 0; i < rules->len; i++)
    if (((const EspRule *) rules->pdata[i])->enabled)
      esp_rule_apply (edit, rules->pdata[i], objects);
}

static GStrv
move_keywords (char **keywords, const char *from, const char *to)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (guint i = 0; keywords[i] != NULL; i++)
    if (!esp_keyword_entails (keywords[i], from))
      {
        g_strv_builder_add (kept, keywords[i]);
      }
    else if (to != NULL)
      {
        g_autofree char *moved = esp_keyword_move (keywords[i], from, to);

        g_strv_builder_add (kept, moved);
      }

  return g_strv_builder_end (kept);
}

/* A merge can make a rule add what it rejects. As among marks, the keyword then wins. */
static GStrv
drop_contradicted (char **reject, char **add)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (guint i = 0; reject[i] != NULL; i++)
    {
      gboolean contradicted = FALSE;

      for (guint j = 0; add[j] != NULL; j++)
        contradicted |= esp_keyword_entails (add[j], reject[i]);
      if (!contradicted)
        g_strv_builder_add (kept, reject[i]);
    }

  return g_strv_builder_end (kept);
}

void
esp_rules_rename_keyword (EspEdit *edit, const char *from, const char *to)
{
  g_autoptr (GPtrArray) rules =
      g_ptr_array_ref ((GPtrArray *) esp_rules_get (esp_edit_get_store (edit)));

  for (guint i = 0; i < rules->len; i++)
    {
      EspRule moved = *(const EspRule *) rules->pdata[i];
      g_autoptr (EspFormula) query = to != NULL ? esp_formula_rename_keyword (moved.query, from, to)
                                                : esp_formula_ref (moved.query);
      g_auto (GStrv) add = move_keywords (moved.add, from, to);
      g_auto (GStrv) rejected = move_keywords (moved.reject, from, to);
      g_auto (GStrv) reject = drop_contradicted (rejected, add);

      moved.query = query;
      moved.add = add;
      moved.reject = reject;
      if (add[0] == NULL && reject[0] == NULL)
        esp_rule_remove (edit, moved.number);
      else
        esp_rule_save (edit, &moved);
    }
}
