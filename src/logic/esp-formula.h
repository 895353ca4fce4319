/* Formulas: the logic of queries and features. They are immutable, counted by reference, and free
 * to share between threads. docs/queries.md has the syntax. */

#pragma once

#include "store/esp-store.h"
#include "store/esp-term.h"

/* Brackets and negations inside one another. */
#define ESP_FORMULA_DEPTH_MAX 100

typedef enum
{
  ESP_FORMULA_AND, /* Of no parts: everything. */
  ESP_FORMULA_OR,
  ESP_FORMULA_NOT,
  ESP_FORMULA_WORDS,    /* The field has the words of text in a row; match is IS or BEGINS. */
  ESP_FORMULA_VALUE,    /* A value of the field matches text. */
  ESP_FORMULA_PRESENT,  /* field:* */
  ESP_FORMULA_KEYWORD,  /* The keyword text or one nested in it; with "", any keyword. */
  ESP_FORMULA_REJECTED, /* Likewise, for rejections. */
  ESP_FORMULA_DATE,     /* From low to high, both included; text is the range as written. */
  ESP_FORMULA_SIZE,
  ESP_FORMULA_ID,
  ESP_FORMULA_THREAD,          /* The thread of the object low. */
  ESP_FORMULA_IDENTITY,        /* identity:HEX names an object in any archive. */
  ESP_FORMULA_IDENTITY_THREAD, /* thread:identity:HEX */
  ESP_FORMULA_RULE, /* Carries something that a rule numbered from low to high decided. */
  ESP_FORMULA_MESSAGE_ID,
  ESP_FORMULA_ATTACHMENT,
  ESP_FORMULA_DESCRIBED,
  ESP_FORMULA_NEW,
  ESP_FORMULA_MISSING,
} EspFormulaType;

typedef enum
{
  ESP_MATCH_IS,
  ESP_MATCH_BEGINS,
  ESP_MATCH_ENDS,
  ESP_MATCH_CONTAINS,
} EspMatch;

typedef struct _EspFormula EspFormula;

struct _EspFormula
{
  EspFormulaType type;
  EspField field;
  EspMatch match;
  char *text; /* As written, without quotes, escapes or stars. */
  gint64 low, high;
  guint n_parts;
  EspFormula **parts;
};

/* Every function that returns a formula returns a reference. None takes over its arguments. */
EspFormula *esp_formula_ref (EspFormula *self);
void esp_formula_unref (EspFormula *self);

/* Fails with ESP_ERROR_QUERY, and sets @place, unless NULL, to the byte offset of the fault. */
EspFormula *esp_formula_parse (const char *query, gsize *place, GError **error);

/* A query that parses back to the same set; "*" for everything. Free it. */
char *esp_formula_to_string (const EspFormula *self);

/* Plain words in the owner's language, for chips, reasons and nodes: "from alice". Free it. */
char *esp_formula_describe (const EspFormula *self);

EspFormula *esp_formula_new_everything (void);
EspFormula *esp_formula_new_text (EspFormulaType type, EspField field, EspMatch match,
                                  const char *text);
EspFormula *esp_formula_new_keyword (const char *keyword);
EspFormula *esp_formula_new_thread (guint32 id);

/* The feature that an index term stands for: its extent is exactly the term's objects. */
EspFormula *esp_formula_new_term (const char *term);

/* These flatten what is nested, and give a lone part back as it is. */
EspFormula *esp_formula_new_and (EspFormula *const *parts, guint n_parts);
EspFormula *esp_formula_new_or (EspFormula *const *parts, guint n_parts);
EspFormula *esp_formula_new_not (EspFormula *part);

gboolean esp_formula_is_everything (const EspFormula *self);

/* The parts of a conjunction, or else the formula alone: a query's chips. Unref the result. */
GPtrArray *esp_formula_get_conjuncts (EspFormula *self);

/* Whether whatever answers @self answers @other, in any archive. Never wrongly TRUE. */
gboolean esp_formula_entails (const EspFormula *self, const EspFormula *other);

/* The conjunction without the parts that another part entails. */
EspFormula *esp_formula_reduce (EspFormula *self);

/* The reduced conjunction of the two: what a click adds to a query. */
EspFormula *esp_formula_refine (EspFormula *self, EspFormula *other);

/* The extent, among the objects of @within unless that is NULL. Free the result. */
EspIdSet *esp_formula_evaluate (const EspFormula *self, EspStore *store, const EspIdSet *within);

/* Calls @func on each atom and puts what it returns in the atom's place; NULL keeps the atom. */
typedef EspFormula *(*EspFormulaMapFunc) (const EspFormula *atom, gpointer data);

EspFormula *esp_formula_map (EspFormula *self, EspFormulaMapFunc func, gpointer data);

/* The formula as it reads once the keyword @from is called @to. */
EspFormula *esp_formula_rename_keyword (EspFormula *self, const char *from, const char *to);

typedef struct
{
  gsize start, end;
} EspSpan;

/* Where, in the @text of @field, the words stand that the formula asks for: EspSpan in bytes, in
 * order and apart. For marking them. Unref the result. */
GArray *esp_formula_find_spans (const EspFormula *self, EspField field, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFormula, esp_formula_unref)
