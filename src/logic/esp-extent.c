/* The objects that answer a formula: the paper's τ. */

#include "logic/esp-formula-private.h"

#include "store/esp-column.h"
#include "store/esp-index.h"
#include "store/esp-marks.h"
#include "store/esp-objects.h"
#include "text/esp-tokenizer.h"

#include <string.h>

static gboolean
text_answers (const char *text, gconstpointer data)
{
  const EspFormula *self = data;
  g_autofree char *folded = NULL;
  g_autoptr (GArray) spans = NULL;

  if (self->type == ESP_FORMULA_PRESENT)
    return *text != '\0';
  if (self->type == ESP_FORMULA_WORDS)
    {
      spans = esp_formula_find_spans (self, self->field, text);
      return spans->len > 0;
    }
  folded = esp_text_fold (text);

  return esp_match_text (self->match, esp_formula_get_folded (self), folded);
}

static EspIdSet *
find_value (EspStore *store, EspField field, const char *value, const EspIdSet *within)
{
  g_autofree char *term = esp_term_new_value (field, value);

  return esp_index_lookup_within (store, term, within);
}

static EspIdSet *
find_whole_value (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  const char *value = esp_formula_get_folded (self);
  EspIdSet *objects = find_value (store, self->field, value, within);

  if (esp_formula_takes_names (self))
    {
      g_autoptr (EspIdSet) named =
          find_value (store, g_ascii_toupper ((char) self->field), value, within);

      roaring_bitmap_or_inplace (objects, named);
    }

  return objects;
}

static gboolean
value_answers (const char *term, gconstpointer data)
{
  const EspFormula *self = data;

  return esp_match_text (self->match, esp_formula_get_folded (self), term + 2);
}

static EspIdSet *
find_part_of_value (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  g_autofree char *prefix = esp_term_new_value (
      self->field, self->match == ESP_MATCH_BEGINS ? esp_formula_get_folded (self) : "");

  return esp_index_find_terms (store, prefix, value_answers, self, within);
}

/* A word that was cut short may have held anything. */
static gboolean
may_hold (const char *term, gconstpointer part)
{
  return !esp_term_is_value (term) && esp_term_get_field (term) == ESP_FIELD_BODY
         && (strstr (term, part) != NULL || strlen (term) > ESP_WORD_MAX - 4);
}

/* The objects with a body word that holds the pattern's longest word, which any answer must have.
 */
static EspIdSet *
find_likely_bodies (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  char longest[ESP_WORD_MAX + 1] = "";
  EspTokenizer tokenizer;

  for (esp_tokenizer_init (&tokenizer, self->text, -1); esp_tokenizer_next (&tokenizer);)
    if (tokenizer.length > strlen (longest))
      g_strlcpy (longest, tokenizer.word, sizeof longest);

  return *longest != '\0' ? esp_index_find_terms (store, "", may_hold, longest, within)
                          : find_value (store, ESP_FIELD_BODY, "", within);
}

/* A body is too long to be a term, so the likely ones are read. */
static EspIdSet *
find_body_value (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  EspIdSet *objects = find_likely_bodies (self, store, within);
  g_autoptr (GArray) ids = NULL;

  if (within != NULL)
    roaring_bitmap_and_inplace (objects, within);
  ids = esp_id_set_to_array (objects);

  for (guint i = 0; i < ids->len && !esp_store_stopped (store); i++)
    {
      g_autoptr (EspRecord) record = esp_objects_load (store, g_array_index (ids, guint32, i));

      if (record == NULL || record->text == NULL || !text_answers (record->text, self))
        roaring_bitmap_remove (objects, g_array_index (ids, guint32, i));
    }

  return objects;
}

static EspIdSet *
find_text (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  if (self->field == ESP_FIELD_FOLDER)
    return esp_objects_find_in_folders (store, text_answers, self);
  if (self->type == ESP_FORMULA_WORDS)
    return esp_index_find_phrase (store, self->field, esp_formula_get_words (self), within);
  if (self->type == ESP_FORMULA_PRESENT)
    return find_value (store, self->field, "", within);
  if (self->field == ESP_FIELD_BODY)
    return find_body_value (self, store, within);

  return self->match == ESP_MATCH_IS ? find_whole_value (self, store, within)
                                     : find_part_of_value (self, store, within);
}

static EspIdSet *
find_named (const EspFormula *self, EspStore *store)
{
  g_autoptr (EspIdSet) objects = esp_id_set_new ();
  guint8 identity[ESP_IDENTITY_SIZE];

  if (self->type == ESP_FORMULA_ID || self->type == ESP_FORMULA_THREAD)
    roaring_bitmap_add_range_closed (
        objects, self->low, MIN (self->high, roaring_bitmap_maximum (esp_objects_get_all (store))));
  else if (esp_identity_parse (self->text, identity))
    roaring_bitmap_add (objects, esp_objects_find (store, identity));

  return self->type == ESP_FORMULA_ID || self->type == ESP_FORMULA_IDENTITY
             ? roaring_bitmap_and (objects, esp_objects_get_all (store))
             : esp_objects_get_threads (store, objects);
}

static EspIdSet *
find_attached (EspStore *store, const EspIdSet *within)
{
  g_autoptr (EspIdSet) mail = find_value (store, ESP_FIELD_KIND, "mail", within);
  g_autoptr (EspIdSet) named = find_value (store, ESP_FIELD_FILENAME, "", within);

  return roaring_bitmap_and (mail, named);
}

static EspIdSet *
find_atom (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  switch (self->type)
    {
    case ESP_FORMULA_WORDS:
    case ESP_FORMULA_VALUE:
    case ESP_FORMULA_PRESENT:
      return find_text (self, store, within);
    case ESP_FORMULA_KEYWORD:
      return roaring_bitmap_copy (
          esp_marks_get (store, ESP_MARK_GIVEN, self->text, ESP_MARKS_NESTED));
    case ESP_FORMULA_REJECTED:
      return roaring_bitmap_copy (
          esp_marks_get (store, ESP_MARK_REJECTED, self->text, ESP_MARKS_NESTED));
    case ESP_FORMULA_DATE:
      return esp_column_select (esp_store_get_column (store, ESP_COLUMN_DATE), self->low,
                                self->high);
    case ESP_FORMULA_SIZE:
      return esp_column_select (esp_store_get_column (store, ESP_COLUMN_SIZE), self->low,
                                self->high);
    case ESP_FORMULA_MESSAGE_ID:
      return esp_objects_find_message (store, self->text);
    case ESP_FORMULA_ATTACHMENT:
      return find_attached (store, within);
    case ESP_FORMULA_DESCRIBED:
      return roaring_bitmap_copy (esp_marks_get_described (store));
    case ESP_FORMULA_NEW:
      return roaring_bitmap_copy (esp_marks_get (store, ESP_MARK_REVIEW, "", ESP_MARKS_EXACT));
    case ESP_FORMULA_RULE:
      return esp_marks_find_by_rules (store, self->low, self->high);
    case ESP_FORMULA_MISSING:
      return roaring_bitmap_copy (esp_objects_get_missing (store));
    default:
      return find_named (self, store);
    }
}

/* Whether the work shrinks with the objects that are left, so that it is better done last. */
static gboolean
gains_by_waiting (const EspFormula *self)
{
  return self->n_parts > 0
         || (self->type == ESP_FORMULA_WORDS
             && g_strv_length ((GStrv) esp_formula_get_words (self)) > 1)
         || (self->type == ESP_FORMULA_VALUE && self->match != ESP_MATCH_IS);
}

static EspIdSet *
find_conjunction (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  EspIdSet *objects = NULL;

  for (gboolean late = FALSE; late <= TRUE; late++)
    for (guint i = 0; i < self->n_parts; i++)
      if (gains_by_waiting (self->parts[i]) == late)
        {
          g_autoptr (EspIdSet) before = objects;

          objects = esp_formula_evaluate (self->parts[i], store, before != NULL ? before : within);
        }

  if (objects == NULL)
    objects = roaring_bitmap_copy (esp_objects_get_all (store));

  return objects;
}

static EspIdSet *
find_disjunction (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  EspIdSet *objects = esp_id_set_new ();

  for (guint i = 0; i < self->n_parts; i++)
    {
      g_autoptr (EspIdSet) own = esp_formula_evaluate (self->parts[i], store, within);

      roaring_bitmap_or_inplace (objects, own);
    }

  return objects;
}

static EspIdSet *
find_negation (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  g_autoptr (EspIdSet) inner = esp_formula_evaluate (self->parts[0], store, within);

  return roaring_bitmap_andnot (esp_objects_get_all (store), inner);
}

EspIdSet *
esp_formula_evaluate (const EspFormula *self, EspStore *store, const EspIdSet *within)
{
  EspIdSet *objects;

  if ((within != NULL && roaring_bitmap_is_empty (within)) || esp_store_stopped (store))
    return esp_id_set_new ();

  if (self->type == ESP_FORMULA_AND)
    objects = find_conjunction (self, store, within);
  else if (self->type == ESP_FORMULA_OR)
    objects = find_disjunction (self, store, within);
  else if (self->type == ESP_FORMULA_NOT)
    objects = find_negation (self, store, within);
  else
    objects = find_atom (self, store, within);

  if (within != NULL)
    roaring_bitmap_and_inplace (objects, within);

  return objects;
}
