/* Finding a formula's words in a text. */

#include "logic/esp-formula-private.h"

#include "text/esp-tokenizer.h"

static void
gather_phrases (const EspFormula *self, EspField field, GPtrArray *phrases)
{
  if (self->type == ESP_FORMULA_AND || self->type == ESP_FORMULA_OR)
    for (guint i = 0; i < self->n_parts; i++)
      gather_phrases (self->parts[i], field, phrases);
  else if ((self->type == ESP_FORMULA_WORDS || self->type == ESP_FORMULA_VALUE)
           && *esp_formula_get_words (self) != NULL && esp_field_is_within (field, self->field))
    g_ptr_array_add (phrases, (gpointer) esp_formula_get_words (self));
}

/* Where the phrase ends if it starts at the tokenizer's word; else 0. */
static gsize
match_phrase (const char *const *phrase, const EspTokenizer *at)
{
  EspTokenizer tokenizer;

  if (!esp_match_word (*phrase, at->word))
    return 0;

  for (tokenizer = *at; *++phrase != NULL;)
    if (!esp_tokenizer_next (&tokenizer) || !esp_match_word (*phrase, tokenizer.word))
      return 0;

  return tokenizer.end;
}

GArray *
esp_formula_find_spans (const EspFormula *self, EspField field, const char *text)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (EspSpan));
  g_autoptr (GPtrArray) phrases = g_ptr_array_new ();
  EspTokenizer tokenizer;

  gather_phrases (self, field, phrases);
  if (phrases->len == 0 || text == NULL)
    return spans;

  for (esp_tokenizer_init (&tokenizer, text, -1); esp_tokenizer_next (&tokenizer);)
    for (guint i = 0; i < phrases->len; i++)
      {
        EspSpan span = { tokenizer.start, match_phrase (phrases->pdata[i], &tokenizer) };
        EspSpan *last = spans->len > 0 ? &g_array_index (spans, EspSpan, spans->len - 1) : NULL;

        if (last != NULL && span.start <= last->end)
          last->end = MAX (last->end, span.end);
        else if (span.end > 0)
          g_array_append_val (spans, span);
      }

  return spans;
}
