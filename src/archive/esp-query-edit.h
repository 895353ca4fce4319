/* Queries as a person builds them: half typed, or one condition at a time. Each formula returned is
 * a new reference. */

#pragma once

#include "logic/esp-formula.h"

/* The byte offset at which the last term of @typed starts, after any bracket or minus sign. */
gsize esp_query_find_last_term (const char *typed);

/* Parses text that is still being typed, in which a last plain word stands for any word that
 * begins so. Returns NULL if it does not parse yet. */
EspFormula *esp_query_parse_unfinished (const char *typed);

/* @query with @replacement, or nothing if that is NULL, in the place of its conjunct @index. */
EspFormula *esp_query_replace (EspFormula *query, guint index, EspFormula *replacement);

/* @query with the periods from @first to @last, as date: takes them, in the place of its dates. */
EspFormula *esp_query_with_dates (EspFormula *query, const char *first, const char *last);

/* The first conjunct of @query that is of @type, or NULL. It belongs to @query. */
const EspFormula *esp_query_find (const EspFormula *query, EspFormulaType type);

/* Whether the query asks for words that may stand in an object's text. */
gboolean esp_query_has_words (const EspFormula *query);

/* @query with @to in the place of the keyword @from, also where others are nested in it; or NULL if
 * it does not name that keyword. */
EspFormula *esp_query_follow_keyword (EspFormula *query, const char *from, const char *to);
