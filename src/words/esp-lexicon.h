/* The words met while reading some texts: it numbers them, groups them by stem, and remembers how
 * people wrote them. A form is a folded word. Forms and stems are both numbered from 0. */

#pragma once

#include "logic/esp-formula.h"
#include "text/esp-language.h"

typedef struct _EspLexicon EspLexicon;

EspLexicon *esp_lexicon_new (void);
void esp_lexicon_free (EspLexicon *self);

/* The number of a folded word. A form keeps the @language in which it was first met. */
guint32 esp_lexicon_intern (EspLexicon *self, const char *folded, EspLanguage language);
guint esp_lexicon_count_forms (const EspLexicon *self);

typedef enum
{
  ESP_ROLE_CONTENT,
  ESP_ROLE_FILLER,
  ESP_ROLE_DEBRIS, /* A code, or a piece of an address or a path. */
  ESP_ROLE_STOP,   /* A stop word or a number. */
} EspRole;

typedef enum
{
  ESP_CASE_LOWER,
  ESP_CASE_TITLE,
  ESP_CASE_UPPER,
  ESP_N_CASES
} EspCase;

EspRole esp_lexicon_get_role (const EspLexicon *self, guint32 form, EspLanguage language);

/* Takes note that a form was written as @written in a text in @language, and says what it was
 * there. */
EspRole esp_lexicon_meet (EspLexicon *self, guint32 form, const char *written, gsize length,
                          EspLanguage language, EspCase *letter_case);

/* These belong to the lexicon. The spelling is the one that people use within a sentence. */
const char *esp_lexicon_get_folded (const EspLexicon *self, guint32 form);
const char *esp_lexicon_get_spelling (const EspLexicon *self, guint32 form);

EspCase esp_lexicon_get_case (const EspLexicon *self, guint32 form);
EspLanguage esp_lexicon_get_language (const EspLexicon *self, guint32 form);

/* How often the form was met as anything but a stop word. */
guint esp_lexicon_count_uses (const EspLexicon *self, guint32 form);

guint32 esp_lexicon_get_stem (EspLexicon *self, guint32 form);

/* The query for the form, in any field. */
EspFormula *esp_lexicon_new_formula (const EspLexicon *self, guint32 form);

/* About how many objects of the archive have the form in their text or title; at least 1. */
guint esp_lexicon_count_objects (EspLexicon *self, guint32 form, EspStore *store);

/* Hides the words that the owner has hidden and those of @query, which may be NULL, in all their
 * forms. Call it before any stem is asked for. */
void esp_lexicon_hide (EspLexicon *self, EspStore *store, const EspFormula *query);
gboolean esp_lexicon_hides (EspLexicon *self, guint32 form);
gboolean esp_lexicon_hides_phrase (const EspLexicon *self, const char *written);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLexicon, esp_lexicon_free)
