/* The spelling of keywords: they ignore case alone, and '/' nests them. */

#pragma once

#include <glib.h>

/* Characters. */
#define ESP_KEYWORD_MAX 200

/* A keyword as typed, made regular: composed, with no control characters, no empty levels, and no
 * space around a level. Fails with ESP_ERROR_USAGE if it is then empty or too long. Free it. */
char *esp_keyword_clean (const char *typed, GError **error);

/* The same for each of a list, which may be NULL for none. Free the result. */
GStrv esp_keywords_clean (const char *const *typed, GError **error);

/* What two spellings of one keyword have in common. Free it. */
char *esp_keyword_fold (const char *keyword);

/* Whether @keyword is @ancestor or is nested in it. */
gboolean esp_keyword_entails (const char *keyword, const char *ancestor);
gboolean esp_keyword_entails_folded (const char *keyword, const char *ancestor);

/* What @keyword becomes when @from is renamed @to; NULL if it does not entail @from. Free it. */
char *esp_keyword_move (const char *keyword, const char *from, const char *to);

/* The keyword that this one is nested in, or NULL. Free it. */
char *esp_keyword_dup_parent (const char *keyword);

/* Orders folded keywords so that each comes just before those nested in it. */
int esp_keyword_compare_folded (const char *one, const char *other);
