/* The deduction relation of Ferré and Ridoux, section 2.1, for these formulas. */

#include "logic/esp-formula-private.h"

#include "text/esp-keyword.h"

#include <string.h>

static gboolean
phrase_contains (const char *const *phrase, const char *const *wanted)
{
  for (; *phrase != NULL; phrase++)
    {
      guint i = 0;

      while (wanted[i] != NULL && phrase[i] != NULL && esp_match_word (wanted[i], phrase[i]))
        i++;
      if (wanted[i] == NULL)
        return TRUE;
    }

  return FALSE;
}

static gboolean
entails_value (const EspFormula *self, const EspFormula *other)
{
  const char *pattern = esp_formula_get_folded (other);

  /* The words of people come from their names too, which are not values. */
  if (self->type == ESP_FORMULA_WORDS)
    {
      for (const char *const *word = esp_formula_get_words (self); *word != NULL; word++)
        if (other->match == ESP_MATCH_CONTAINS && !esp_field_has_people (self->field)
            && strchr (pattern, '*') == NULL && strstr (*word, pattern) != NULL)
          return TRUE;
      return FALSE;
    }

  if (esp_formula_takes_names (self) && !esp_formula_takes_names (other))
    return FALSE;

  return (self->match == ESP_MATCH_IS || self->match == other->match
          || other->match == ESP_MATCH_CONTAINS)
         && esp_match_text (other->match, pattern, esp_formula_get_folded (self));
}

static gboolean
text_entails (const EspFormula *self, const EspFormula *other)
{
  if (!esp_field_is_within (self->field, other->field))
    return FALSE;
  if (other->type == ESP_FORMULA_PRESENT || self->type == ESP_FORMULA_PRESENT)
    return other->type == ESP_FORMULA_PRESENT;
  if (other->type == ESP_FORMULA_VALUE)
    return entails_value (self, other);

  return phrase_contains (esp_formula_get_words (self), esp_formula_get_words (other));
}

static gboolean
is_text (const EspFormula *self)
{
  return self->type >= ESP_FORMULA_WORDS && self->type <= ESP_FORMULA_PRESENT;
}

static gboolean
is_range (const EspFormula *self)
{
  return self->type >= ESP_FORMULA_DATE && self->type <= ESP_FORMULA_THREAD;
}

static gboolean
is_nested (const EspFormula *inner, const EspFormula *outer)
{
  return *inner->text != '\0' && *outer->text != '\0'
         && esp_keyword_entails_folded (esp_formula_get_folded (inner),
                                        esp_formula_get_folded (outer));
}

static gboolean
atom_entails (const EspFormula *self, const EspFormula *other)
{
  if (is_text (self) && is_text (other))
    return text_entails (self, other);
  if (self->type == ESP_FORMULA_ATTACHMENT && other->type == ESP_FORMULA_PRESENT)
    return other->field == ESP_FIELD_FILENAME;
  if (self->type != other->type)
    return FALSE;

  if (self->type == ESP_FORMULA_KEYWORD)
    return *other->text == '\0' || is_nested (self, other);
  if (self->type == ESP_FORMULA_REJECTED)
    return *other->text == '\0' || is_nested (other, self);
  if (is_range (self))
    return self->low >= other->low && self->high <= other->high;

  return g_str_equal (self->text, other->text);
}

/* Whether no object can answer both atoms. A rejection is the paper's opposite, [-f], and so
 * entails the plain negation, -[f]. */
static gboolean
atoms_exclude (const EspFormula *one, const EspFormula *other)
{
  if (one->type == ESP_FORMULA_REJECTED && other->type == ESP_FORMULA_KEYWORD)
    return is_nested (other, one);
  if (one->type == ESP_FORMULA_KEYWORD && other->type == ESP_FORMULA_REJECTED)
    return is_nested (one, other);
  if (one->type != other->type)
    return FALSE;
  if (one->type == ESP_FORMULA_VALUE)
    return one->field == ESP_FIELD_KIND && other->field == ESP_FIELD_KIND
           && one->match == ESP_MATCH_IS && !text_entails (one, other);

  return is_range (one) && one->type != ESP_FORMULA_THREAD
         && (one->high < other->low || other->high < one->low);
}

/* A formula or its negation, so that negations can be pushed inwards without building anything. */
typedef struct
{
  const EspFormula *formula;
  gboolean negated;
} Signed;

static Signed
sign (const EspFormula *formula, gboolean negated)
{
  return formula->type == ESP_FORMULA_NOT ? sign (formula->parts[0], !negated)
                                          : (Signed){ formula, negated };
}

static gboolean
is_all_of (Signed self)
{
  return self.formula->type == (self.negated ? ESP_FORMULA_OR : ESP_FORMULA_AND);
}

static gboolean
is_any_of (Signed self)
{
  return self.formula->type == (self.negated ? ESP_FORMULA_AND : ESP_FORMULA_OR);
}

/* Deciding entailment fully is intractable, so the search gives up, with FALSE, after this many
 * steps. */
#define STEPS_MAX 20000

static gboolean
entails (Signed self, Signed other, guint *steps)
{
  const EspFormula *left = self.formula;
  const EspFormula *right = other.formula;

  if (++*steps > STEPS_MAX)
    return FALSE;

  if (is_any_of (self) || is_all_of (other))
    {
      gboolean split_left = is_any_of (self);

      for (guint i = 0; i < (split_left ? left : right)->n_parts; i++)
        if (!(split_left ? entails (sign (left->parts[i], self.negated), other, steps)
                         : entails (self, sign (right->parts[i], other.negated), steps)))
          return FALSE;
      return TRUE;
    }

  for (guint i = 0; i < left->n_parts; i++)
    if (entails (sign (left->parts[i], self.negated), other, steps))
      return TRUE;
  for (guint i = 0; i < right->n_parts; i++)
    if (entails (self, sign (right->parts[i], other.negated), steps))
      return TRUE;
  if (is_all_of (self) || is_any_of (other))
    return FALSE;

  if (self.negated)
    return other.negated && atom_entails (right, left);

  return other.negated ? atoms_exclude (left, right) : atom_entails (left, right);
}

gboolean
esp_formula_entails (const EspFormula *self, const EspFormula *other)
{
  guint steps = 0;

  return entails (sign (self, FALSE), sign (other, FALSE), &steps);
}

EspFormula *
esp_formula_reduce (EspFormula *self)
{
  g_autoptr (GPtrArray) parts = esp_formula_get_conjuncts (self);

  /* From the end, so that of two equal parts the first stays. */
  for (guint i = parts->len; i-- > 0;)
    for (guint j = 0; j < parts->len; j++)
      if (j != i && esp_formula_entails (parts->pdata[j], parts->pdata[i]))
        {
          g_ptr_array_remove_index (parts, i);
          break;
        }

  return esp_formula_new_and ((EspFormula **) parts->pdata, parts->len);
}

EspFormula *
esp_formula_refine (EspFormula *self, EspFormula *other)
{
  g_autoptr (EspFormula) both = esp_formula_new_and ((EspFormula *[]){ self, other }, 2);

  return esp_formula_reduce (both);
}
