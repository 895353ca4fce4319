#include "logic/esp-formula-private.h"

#include "text/esp-keyword.h"
#include "text/esp-tokenizer.h"

#include <string.h>

typedef struct
{
  EspFormula formula;
  char *folded;
  GStrv words;
} Private;

static const struct
{
  const char *name;
  EspField field;
} field_names[] = {
  { "from", ESP_FIELD_FROM },       { "to", ESP_FIELD_TO },
  { "cc", ESP_FIELD_CC },           { "subject", ESP_FIELD_SUBJECT },
  { "title", ESP_FIELD_SUBJECT },   { "list", ESP_FIELD_LIST },
  { "body", ESP_FIELD_BODY },       { "filename", ESP_FIELD_FILENAME },
  { "folder", ESP_FIELD_FOLDER },   { "kind", ESP_FIELD_KIND },
  { "lack", ESP_FIELD_LACK },       { "from-name", ESP_FIELD_FROM_NAME },
  { "to-name", ESP_FIELD_TO_NAME }, { "cc-name", ESP_FIELD_CC_NAME },
};

const char *
esp_field_get_name (EspField field)
{
  for (guint i = 0; i < G_N_ELEMENTS (field_names); i++)
    if (field_names[i].field == field)
      return field_names[i].name;

  return "";
}

EspField
esp_field_from_name (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (field_names); i++)
    if (g_str_equal (field_names[i].name, name))
      return field_names[i].field;

  return ESP_FIELD_ANY;
}

gboolean
esp_field_has_people (EspField field)
{
  return field == ESP_FIELD_FROM || field == ESP_FIELD_TO || field == ESP_FIELD_CC;
}

gboolean
esp_field_is_within (EspField narrow, EspField wide)
{
  if (wide == ESP_FIELD_ANY)
    return narrow != ESP_FIELD_FOLDER && narrow != ESP_FIELD_KIND && narrow != ESP_FIELD_LACK;

  return narrow == wide || (narrow == ESP_FIELD_CC && wide == ESP_FIELD_TO);
}

gboolean
esp_match_text (EspMatch match, const char *pattern, const char *text)
{
  switch (match)
    {
    case ESP_MATCH_IS:
      return g_str_equal (text, pattern);
    case ESP_MATCH_BEGINS:
      return g_str_has_prefix (text, pattern);
    case ESP_MATCH_ENDS:
      return g_str_has_suffix (text, pattern);
    default:
      return strstr (text, pattern) != NULL;
    }
}

gboolean
esp_match_word (const char *wanted, const char *word)
{
  gsize length = strlen (wanted);

  return wanted[length - 1] == '*' ? strncmp (wanted, word, length - 1) == 0
                                   : g_str_equal (wanted, word);
}

static EspFormula *
formula_new (EspFormulaType type)
{
  Private *self = g_atomic_rc_box_new0 (Private);

  self->formula.type = type;

  return &self->formula;
}

static void
formula_clear (gpointer data)
{
  Private *self = data;

  for (guint i = 0; i < self->formula.n_parts; i++)
    esp_formula_unref (self->formula.parts[i]);
  g_free (self->formula.parts);
  g_free (self->formula.text);
  g_free (self->folded);
  g_strfreev (self->words);
}

EspFormula *
esp_formula_ref (EspFormula *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
esp_formula_unref (EspFormula *self)
{
  g_atomic_rc_box_release_full (self, formula_clear);
}

/* A word at an open start may be the end of a longer one, so it is left out. A lone last character
 * of a script without spaces may go on in the text, so it is a prefix, unless a pair covers it. */
static GStrv
split_words (const char *text, gboolean open_start, gboolean open_end)
{
  GPtrArray *words = g_ptr_array_new ();
  gsize size = strlen (text);
  gsize covered = 0;
  EspTokenizer tokenizer;

  for (esp_tokenizer_init (&tokenizer, text, (gssize) size); esp_tokenizer_next (&tokenizer);)
    {
      gboolean at_end = tokenizer.end == size;
      gboolean is_prefix = tokenizer.open || (open_end && at_end && !tokenizer.unspaced);

      if (!(open_start && tokenizer.start == 0) && !(at_end && covered == size))
        g_ptr_array_add (words, g_strconcat (tokenizer.word, is_prefix ? "*" : "", NULL));
      covered = tokenizer.end;
    }
  g_ptr_array_add (words, NULL);

  return (GStrv) g_ptr_array_free (words, FALSE);
}

EspFormula *
esp_formula_new_text (EspFormulaType type, EspField field, EspMatch match, const char *text)
{
  Private *self = (Private *) formula_new (type);

  self->formula.field = field;
  self->formula.match = match;
  self->formula.text = g_strdup (text != NULL ? text : "");
  text = self->formula.text;

  if (type == ESP_FORMULA_KEYWORD || type == ESP_FORMULA_REJECTED)
    self->folded = esp_keyword_fold (text);
  else if (type == ESP_FORMULA_VALUE)
    self->folded = match == ESP_MATCH_IS ? esp_text_fold (text) : esp_text_fold_part (text);

  if (type == ESP_FORMULA_VALUE || type == ESP_FORMULA_WORDS)
    self->words = split_words (text, match == ESP_MATCH_ENDS || match == ESP_MATCH_CONTAINS,
                               match == ESP_MATCH_BEGINS || match == ESP_MATCH_CONTAINS);

  return &self->formula;
}

const char *
esp_formula_get_folded (const EspFormula *self)
{
  return ((const Private *) self)->folded;
}

const char *const *
esp_formula_get_words (const EspFormula *self)
{
  return (const char *const *) ((const Private *) self)->words;
}

gboolean
esp_formula_takes_names (const EspFormula *self)
{
  return self->type == ESP_FORMULA_VALUE && self->match == ESP_MATCH_IS
         && esp_field_has_people (self->field) && self->low != ESP_ADDRESS_ONLY
         && strchr (self->text, '@') == NULL;
}

EspFormula *
esp_formula_new_range (EspFormulaType type, gint64 low, gint64 high, const char *text)
{
  EspFormula *self = esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS, text);

  self->low = low;
  self->high = high;

  return self;
}

EspFormula *
esp_formula_new_everything (void)
{
  return formula_new (ESP_FORMULA_AND);
}

EspFormula *
esp_formula_new_keyword (const char *keyword)
{
  return esp_formula_new_text (ESP_FORMULA_KEYWORD, ESP_FIELD_ANY, ESP_MATCH_IS, keyword);
}

EspFormula *
esp_formula_new_thread (guint32 id)
{
  g_autofree char *text = g_strdup_printf ("%u", id);

  return esp_formula_new_range (ESP_FORMULA_THREAD, id, id, text);
}

EspFormula *
esp_formula_new_term (const char *term)
{
  g_autofree char *text = esp_term_dup_text (term);
  EspFormulaType type = !esp_term_is_value (term) ? ESP_FORMULA_WORDS
                        : *text == '\0'           ? ESP_FORMULA_PRESENT
                                                  : ESP_FORMULA_VALUE;
  EspFormula *self = esp_formula_new_text (type, esp_term_get_field (term), ESP_MATCH_IS, text);

  if (esp_formula_takes_names (self))
    self->low = ESP_ADDRESS_ONLY;

  return self;
}

static EspFormula *
new_junction (EspFormulaType type, EspFormula *const *parts, guint n_parts)
{
  g_autoptr (GPtrArray) flat = g_ptr_array_new ();
  EspFormula *self;

  for (guint i = 0; i < n_parts; i++)
    if (parts[i]->type != type)
      g_ptr_array_add (flat, esp_formula_ref (parts[i]));
    else
      for (guint j = 0; j < parts[i]->n_parts; j++)
        g_ptr_array_add (flat, esp_formula_ref (parts[i]->parts[j]));

  if (flat->len == 1)
    return flat->pdata[0];

  self = formula_new (type);
  self->n_parts = flat->len;
  self->parts = (EspFormula **) g_ptr_array_steal (flat, NULL);

  return self;
}

EspFormula *
esp_formula_new_and (EspFormula *const *parts, guint n_parts)
{
  return new_junction (ESP_FORMULA_AND, parts, n_parts);
}

EspFormula *
esp_formula_new_or (EspFormula *const *parts, guint n_parts)
{
  return new_junction (ESP_FORMULA_OR, parts, n_parts);
}

EspFormula *
esp_formula_new_not (EspFormula *part)
{
  EspFormula *self;

  if (part->type == ESP_FORMULA_NOT)
    return esp_formula_ref (part->parts[0]);

  self = formula_new (ESP_FORMULA_NOT);
  self->n_parts = 1;
  self->parts = g_new (EspFormula *, 1);
  self->parts[0] = esp_formula_ref (part);

  return self;
}

gboolean
esp_formula_is_everything (const EspFormula *self)
{
  return self->type == ESP_FORMULA_AND && self->n_parts == 0;
}

GPtrArray *
esp_formula_get_conjuncts (EspFormula *self)
{
  GPtrArray *conjuncts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);

  if (self->type != ESP_FORMULA_AND)
    g_ptr_array_add (conjuncts, esp_formula_ref (self));
  else
    for (guint i = 0; i < self->n_parts; i++)
      g_ptr_array_add (conjuncts, esp_formula_ref (self->parts[i]));

  return conjuncts;
}

EspFormula *
esp_formula_map (EspFormula *self, EspFormulaMapFunc func, gpointer data)
{
  g_autoptr (GPtrArray) parts = NULL;

  if (self->type > ESP_FORMULA_NOT)
    {
      EspFormula *mapped = func (self, data);

      return mapped != NULL ? mapped : esp_formula_ref (self);
    }

  parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  for (guint i = 0; i < self->n_parts; i++)
    g_ptr_array_add (parts, esp_formula_map (self->parts[i], func, data));

  return self->type == ESP_FORMULA_NOT
             ? esp_formula_new_not (parts->pdata[0])
             : new_junction (self->type, (EspFormula **) parts->pdata, parts->len);
}

typedef struct
{
  const char *from, *to;
} Renaming;

static EspFormula *
rename_atom (const EspFormula *atom, gpointer data)
{
  const Renaming *renaming = data;
  g_autofree char *moved = NULL;

  if (atom->type == ESP_FORMULA_KEYWORD || atom->type == ESP_FORMULA_REJECTED)
    moved = esp_keyword_move (atom->text, renaming->from, renaming->to);

  return moved != NULL ? esp_formula_new_text (atom->type, atom->field, atom->match, moved) : NULL;
}

EspFormula *
esp_formula_rename_keyword (EspFormula *self, const char *from, const char *to)
{
  return esp_formula_map (self, rename_atom, &(Renaming){ from, to });
}
