/* Small changes to queries, for the search field, the chips and the histogram. */

#include "archive/esp-query-edit.h"

#include "text/esp-keyword.h"

/* Characters. A shorter prefix unites a large share of the index for a list that tells nothing. */
#define PREFIX_MIN 2

gsize
esp_query_find_last_term (const char *typed)
{
  gsize start = 0;
  gboolean quoted = FALSE;

  for (gsize i = 0; typed[i] != '\0'; i++)
    {
      if (typed[i] == '\\' && typed[i + 1] != '\0')
        i++;
      else if (typed[i] == '"')
        quoted = !quoted;
      else if (!quoted && (strchr (" \t()", typed[i]) != NULL || (typed[i] == '-' && i == start)))
        start = i + 1;
    }

  return start;
}

static gboolean
is_word_begun (const char *term)
{
  g_autoptr (EspFormula) formula = esp_formula_parse (term, NULL, NULL);

  return formula != NULL && formula->type == ESP_FORMULA_WORDS && formula->match == ESP_MATCH_IS
         && g_utf8_strlen (formula->text, -1) >= PREFIX_MIN
         && g_unichar_isalnum (g_utf8_get_char (g_utf8_prev_char (term + strlen (term))));
}

EspFormula *
esp_query_parse_unfinished (const char *typed)
{
  gboolean begun = is_word_begun (typed + esp_query_find_last_term (typed));
  g_autofree char *text = g_strconcat (typed, begun ? "*" : "", NULL);

  return esp_formula_parse (text, NULL, NULL);
}

EspFormula *
esp_query_replace (EspFormula *query, guint index, EspFormula *replacement)
{
  g_autoptr (GPtrArray) parts = esp_formula_get_conjuncts (query);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (guint i = 0; i < parts->len; i++)
    if (i != index || replacement != NULL)
      g_ptr_array_add (kept, i == index ? replacement : parts->pdata[i]);

  return esp_formula_new_and ((EspFormula **) kept->pdata, kept->len);
}

EspFormula *
esp_query_with_dates (EspFormula *query, const char *first, const char *last)
{
  g_autofree char *text = g_str_equal (first, last) ? g_strdup_printf ("date:%s", first)
                                                    : g_strdup_printf ("date:%s..%s", first, last);
  g_autoptr (EspFormula) dates = esp_formula_parse (text, NULL, NULL);
  g_autoptr (GPtrArray) parts = esp_formula_get_conjuncts (query);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  if (dates == NULL)
    return esp_formula_ref (query);

  for (guint i = 0; i < parts->len; i++)
    if (((EspFormula *) parts->pdata[i])->type != ESP_FORMULA_DATE)
      g_ptr_array_add (kept, parts->pdata[i]);
  g_ptr_array_add (kept, dates);

  return esp_formula_new_and ((EspFormula **) kept->pdata, kept->len);
}

const EspFormula *
esp_query_find (const EspFormula *query, EspFormulaType type)
{
  for (guint i = 0; query->type == ESP_FORMULA_AND && i < query->n_parts; i++)
    if (query->parts[i]->type == type)
      return query->parts[i];

  return query->type == type ? query : NULL;
}

gboolean
esp_query_has_words (const EspFormula *query)
{
  for (guint i = 0; query->type != ESP_FORMULA_NOT && i < query->n_parts; i++)
    if (esp_query_has_words (query->parts[i]))
      return TRUE;

  return query->type == ESP_FORMULA_WORDS
         && (query->field == ESP_FIELD_ANY || query->field == ESP_FIELD_BODY);
}

EspFormula *
esp_query_follow_keyword (EspFormula *query, const char *from, const char *to)
{
  g_autofree char *clean = esp_keyword_clean (to, NULL);
  g_autoptr (EspFormula) renamed =
      clean != NULL ? esp_formula_rename_keyword (query, from, clean) : NULL;
  g_autofree char *before = esp_formula_to_string (query);
  g_autofree char *after = renamed != NULL ? esp_formula_to_string (renamed) : NULL;

  return g_strcmp0 (before, after) != 0 ? g_steal_pointer (&renamed) : NULL;
}
