#include "archive/esp-portable.h"

#include "store/esp-objects.h"
#include "suggest/esp-rule.h"

typedef struct
{
  EspStore *store;
  gboolean changed;
} Mapping;

static EspFormula *
name_by_identity (const EspFormula *atom, gpointer data)
{
  Mapping *mapping = data;
  EspFormulaType type =
      atom->type == ESP_FORMULA_ID ? ESP_FORMULA_IDENTITY : ESP_FORMULA_IDENTITY_THREAD;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_autoptr (EspFormula) everything = esp_formula_new_everything ();

  if ((atom->type != ESP_FORMULA_ID && atom->type != ESP_FORMULA_THREAD) || atom->low < 0
      || atom->high > G_MAXUINT32 || atom->high - atom->low >= ESP_PORTABLE_RANGE_MAX)
    return NULL;

  for (gint64 id = atom->low; id <= MAX (atom->low, atom->high); id++)
    {
      g_autoptr (EspRecord) head = esp_objects_load_head (mapping->store, id);
      g_autofree char *identity = head != NULL ? esp_identity_to_string (head->identity) : NULL;

      if (identity != NULL)
        g_ptr_array_add (parts, esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS, identity));
    }

  mapping->changed = TRUE;

  return parts->len > 0 ? esp_formula_new_or ((EspFormula **) parts->pdata, parts->len)
                        : esp_formula_new_not (everything);
}

/* A query without ids stays as it was typed. */
static void
convert_query (EspStore *store, char **query)
{
  Mapping mapping = { store };
  g_autoptr (EspFormula) formula = esp_formula_parse (*query, NULL, NULL);
  g_autoptr (EspFormula) portable =
      formula != NULL ? esp_formula_map (formula, name_by_identity, &mapping) : NULL;

  if (mapping.changed)
    {
      g_free (*query);
      *query = esp_formula_to_string (portable);
    }
}

static void
convert_rule (EspStore *store, EspNote *note)
{
  g_autoptr (EspRule) rule = esp_rule_new_from_note (note);
  g_autoptr (EspFormula) query = rule != NULL ? rule->query : NULL;

  if (rule == NULL)
    return;

  rule->query = esp_formula_map (query, name_by_identity, &(Mapping){ store });
  g_free (note->value);
  note->value = esp_rule_to_note (rule);
}

GPtrArray *
esp_portable_list_notes (EspStore *store)
{
  GPtrArray *notes = esp_notes_list (store, NULL);

  for (guint i = 0; i < notes->len; i++)
    {
      EspNote *note = notes->pdata[i];

      if (g_str_equal (note->kind, ESP_NOTE_RULE))
        convert_rule (store, note);
      else if (g_str_equal (note->kind, ESP_NOTE_SEARCH))
        convert_query (store, &note->value);
      else if (g_str_equal (note->kind, ESP_NOTE_PINNED))
        convert_query (store, &note->name);
    }

  return notes;
}
