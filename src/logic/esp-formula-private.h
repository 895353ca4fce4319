/* What the parts of src/logic share. */

#pragma once

#include "logic/esp-formula.h"

/* In low, for a whole value of people: it does not match display names. */
#define ESP_ADDRESS_ONLY 1

EspFormula *esp_formula_new_range (EspFormulaType type, gint64 low, gint64 high, const char *text);

/* Of a value or keyword: the text, folded as the index or the marks have it. */
const char *esp_formula_get_folded (const EspFormula *self);

/* Of words, or of a value: the folded words that the field is sure to hold in a row, as
 * esp_index_find_phrase() takes them. */
const char *const *esp_formula_get_words (const EspFormula *self);

/* Whether a whole value may be matched by a display name too. */
gboolean esp_formula_takes_names (const EspFormula *self);

gboolean esp_match_text (EspMatch match, const char *pattern, const char *text);

/* Whether @word, folded, is the one that @wanted asks for. @word may itself end in '*'. */
gboolean esp_match_word (const char *wanted, const char *word);

/* Whether all that @narrow holds is in @wide too. */
gboolean esp_field_is_within (EspField narrow, EspField wide);
gboolean esp_field_has_people (EspField field);

/* The name in queries, and back; ESP_FIELD_ANY for an unknown name. */
const char *esp_field_get_name (EspField field);
EspField esp_field_from_name (const char *name);

/* Both ends of a range as written, or FALSE. Open ends give the extremes. */
gboolean esp_range_parse (EspFormulaType type, const char *text, gint64 *low, gint64 *high);
