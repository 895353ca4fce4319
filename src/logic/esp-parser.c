/* Reading a query. NOT binds first, then AND, then OR. */

#include "config.h"

#include "logic/esp-formula-private.h"

#include "store/esp-objects.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct _Term Term;

typedef struct
{
  const char *next;
  const char *fault; /* Where the first error is. */
  GError *error;
  guint depth;
  const Term *group; /* The name before the brackets that are open, as in subject:(a OR b). */
} Parser;

/* A term as it was written, without its quotes, escapes and outer stars. */
struct _Term
{
  const char *start, *value_start;
  char *name; /* In lower case; NULL if there is none. */
  gboolean whole, quoted;
  GString *text;
  gboolean star_before, star_after;
  const char *inner_star;
};

static void
term_clear (Term *term)
{
  g_free (term->name);
  g_string_free (term->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Term, term_clear)

G_GNUC_PRINTF (3, 4)
static EspFormula *
fail (Parser *self, const char *place, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return NULL;

  va_start (arguments, format);
  self->error = g_error_new_valist (ESP_ERROR, ESP_ERROR_QUERY, format, arguments);
  self->fault = place;
  va_end (arguments);

  return NULL;
}

static gboolean
is_space (const char *text)
{
  return g_unichar_isspace (g_utf8_get_char (text));
}

/* Typographic quotes come with text that is pasted. */
static gboolean
is_quote (const char *text)
{
  return *text == '"' || g_str_has_prefix (text, "“") || g_str_has_prefix (text, "”");
}

static gboolean
ends_word (const char *text)
{
  return *text == '\0' || *text == '(' || *text == ')' || is_space (text) || is_quote (text);
}

static void
skip_space (Parser *self)
{
  while (is_space (self->next))
    self->next = g_utf8_next_char (self->next);
}

static const char *const and_words[] = { "AND", "&", "&&", NULL };
static const char *const or_words[] = { "OR", "|", "||", NULL };
static const char *const not_words[] = { "NOT", NULL };

/* The length of the one of @words that comes next, or 0. */
static gsize
sees_operator (Parser *self, const char *const *words)
{
  skip_space (self);
  for (; *words != NULL; words++)
    if (g_str_has_prefix (self->next, *words) && ends_word (self->next + strlen (*words)))
      return strlen (*words);

  return 0;
}

static gboolean
take_operator (Parser *self, const char *const *words)
{
  gsize length = sees_operator (self, words);

  self->next += length;

  return length > 0;
}

static void
read_name (Parser *self, Term *term)
{
  const char *end = self->next;

  while (g_ascii_isalpha (*end) || (*end == '-' && end > self->next))
    end++;
  if (end == self->next || (*end != ':' && *end != '=') || g_str_has_prefix (end, "://"))
    return;

  term->name = g_ascii_strdown (self->next, end - self->next);
  term->whole = *end == '=';
  self->next = end + 1;
}

static void
add_character (Parser *self, Term *term)
{
  const char *after;

  if (term->star_after)
    {
      term->inner_star = term->inner_star != NULL ? term->inner_star : self->next - 1;
      g_string_append_c (term->text, '*');
      term->star_after = FALSE;
    }

  if (*self->next == '*')
    {
      *(term->text->len == 0 ? &term->star_before : &term->star_after) = TRUE;
      self->next++;
      return;
    }

  if (*self->next == '\\' && *++self->next == '\0')
    {
      fail (self, self->next - 1, _ ("A backslash needs a character after it"));
      return;
    }
  after = g_utf8_next_char (self->next);
  g_string_append_len (term->text, self->next, after - self->next);
  self->next = after;
}

static void
read_value (Parser *self, Term *term)
{
  gboolean plain_quotes = *self->next == '"';

  term->value_start = self->next;
  term->quoted = is_quote (self->next);

  if (!term->quoted)
    {
      while (!ends_word (self->next))
        add_character (self, term);
      return;
    }

  self->next = g_utf8_next_char (self->next);
  while (*self->next != '\0' && !(plain_quotes ? *self->next == '"' : is_quote (self->next)))
    add_character (self, term);

  if (*self->next == '\0')
    {
      fail (self, term->value_start, _ ("This quotation mark is never closed"));
      return;
    }
  self->next = g_utf8_next_char (self->next);
  if (*self->next == '*')
    add_character (self, term);
}

static gboolean
is_lone_star (const Term *term)
{
  return term->star_before && term->text->len == 0;
}

static gboolean
is_address (const char *text)
{
  const char *at = strchr (text, '@');

  return at != NULL && at > text && at[1] != '\0' && strchr (text, ' ') == NULL;
}

static EspFormula *
make_text (Parser *self, const Term *term, EspField field)
{
  const char *text = term->text->str;
  gboolean has_words = field == ESP_FIELD_FOLDER || esp_field_is_within (field, ESP_FIELD_ANY);
  gboolean whole = term->whole || !has_words || g_ascii_isupper (field)
                   || (esp_field_has_people (field) && is_address (text))
                   || (term->star_before && !term->quoted);
  EspMatch match = term->star_before && whole
                       ? (term->star_after ? ESP_MATCH_CONTAINS : ESP_MATCH_ENDS)
                       : (term->star_after ? ESP_MATCH_BEGINS : ESP_MATCH_IS);
  g_autoptr (EspFormula) formula = NULL;

  if (is_lone_star (term))
    return field == ESP_FIELD_ANY
               ? esp_formula_new_everything ()
               : esp_formula_new_text (ESP_FORMULA_PRESENT, field, ESP_MATCH_IS, "");
  if (term->inner_star != NULL && (whole || !term->quoted))
    return fail (self, term->inner_star,
                 _ ("A star stands only at the start or the end; write \\* for a star itself"));
  if (whole && field == ESP_FIELD_ANY)
    return fail (self, term->value_start,
                 _ ("To find a part of a word, name the field, as in subject=\"*%s*\""), text);

  formula =
      esp_formula_new_text (whole ? ESP_FORMULA_VALUE : ESP_FORMULA_WORDS, field, match, text);
  if (whole ? *esp_formula_get_folded (formula) == '\0' : *esp_formula_get_words (formula) == NULL)
    return fail (self, term->value_start, _ ("There is no word here to search for"));

  return g_steal_pointer (&formula);
}

static EspFormula *
make_keyword (Parser *self, const Term *term, EspFormulaType type)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *keyword = NULL;

  if (is_lone_star (term))
    return esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS, "");
  if (term->star_before || term->star_after)
    return fail (self, term->value_start,
                 _ ("A keyword is named whole; write \\* for a star in its name"));

  keyword = esp_keyword_clean (term->text->str, &error);

  return keyword != NULL ? esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS, keyword)
                         : fail (self, term->value_start, "%s", error->message);
}

static EspFormula *
make_range (Parser *self, const Term *term, EspFormulaType type)
{
  const char *text = is_lone_star (term) ? ".." : term->text->str;
  gint64 low, high;

  if (!esp_range_parse (type, text, &low, &high))
    return fail (
        self, term->value_start, "%s",
        type == ESP_FORMULA_DATE ? _ (
            "Write a date as 2024, 2024-03, 2024-03-09, today or 30d, and a range with two dots")
        : type == ESP_FORMULA_SIZE
            ? _ ("Write a size as 500, 20K or 1.5M, and a range with two dots")
        : type == ESP_FORMULA_RULE ? _ ("Expected the number of a rule")
                                   : _ ("Expected the number of an item"));
  if (low > high)
    return fail (self, term->value_start, _ ("This range ends before it starts"));

  return esp_formula_new_range (type, low, high, text);
}

static EspFormula *
make_identity (Parser *self, const Term *term, EspFormulaType type, const char *digits)
{
  guint8 identity[ESP_IDENTITY_SIZE];

  return esp_identity_parse (digits, identity)
             ? esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS, digits)
             : fail (self, term->value_start, _ ("An identity is 32 hexadecimal digits"));
}

static EspFormula *
make_message_id (Parser *self, const Term *term)
{
  const GString *text = term->text;
  gboolean bracketed = text->len > 2 && text->str[0] == '<' && text->str[text->len - 1] == '>';
  g_autofree char *id = bracketed ? g_strndup (text->str + 1, text->len - 2) : g_strdup (text->str);

  if (term->star_before || term->star_after)
    return fail (self, term->value_start, _ ("A message id is given whole"));

  return esp_formula_new_text (ESP_FORMULA_MESSAGE_ID, ESP_FIELD_ANY, ESP_MATCH_IS, id);
}

static EspFormula *
make_state (Parser *self, const Term *term)
{
  static const struct
  {
    const char *name, *value;
    EspFormulaType type;
  } states[] = {
    { "has", "attachment", ESP_FORMULA_ATTACHMENT },
    { "is", "described", ESP_FORMULA_DESCRIBED },
    { "is", "new", ESP_FORMULA_NEW },
    { "is", "missing", ESP_FORMULA_MISSING },
  };

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    if (g_str_equal (term->name, states[i].name)
        && g_ascii_strcasecmp (term->text->str, states[i].value) == 0)
      return esp_formula_new_text (states[i].type, ESP_FIELD_ANY, ESP_MATCH_IS, "");

  return fail (self, term->value_start,
               _ ("Expected has:attachment, is:described, is:new or is:missing"));
}

/* from-address="x" is from="x" without display names. */
static EspFormula *
make_address (Parser *self, Term *term)
{
  g_autofree char *name = g_strndup (term->name, strcspn (term->name, "-"));
  EspFormula *formula;

  if (!esp_field_has_people (esp_field_from_name (name))
      || !g_str_equal (term->name + strlen (name), "-address"))
    return fail (self, term->start,
                 _ ("There is no field “%s”; put the text in quotes to search for it"), term->name);

  term->whole = TRUE;
  formula = make_text (self, term, esp_field_from_name (name));
  if (formula != NULL && esp_formula_takes_names (formula))
    formula->low = ESP_ADDRESS_ONLY;

  return formula;
}

static EspFormula *
make_named (Parser *self, Term *term)
{
  const char *name = term->name;
  const char *text = term->text->str;

  if (esp_field_from_name (name) != ESP_FIELD_ANY)
    return make_text (self, term, esp_field_from_name (name));
  if (g_str_equal (name, "keyword") || g_str_equal (name, "tag"))
    return make_keyword (self, term, ESP_FORMULA_KEYWORD);
  if (g_str_equal (name, "rejected"))
    return make_keyword (self, term, ESP_FORMULA_REJECTED);
  if (g_str_equal (name, "date"))
    return make_range (self, term, ESP_FORMULA_DATE);
  if (g_str_equal (name, "size"))
    return make_range (self, term, ESP_FORMULA_SIZE);
  if (g_str_equal (name, "id"))
    return make_range (self, term, ESP_FORMULA_ID);
  if (g_str_equal (name, "thread") && g_str_has_prefix (text, "identity:"))
    return make_identity (self, term, ESP_FORMULA_IDENTITY_THREAD, strchr (text, ':') + 1);
  if (g_str_equal (name, "thread"))
    return make_range (self, term, ESP_FORMULA_THREAD);
  if (g_str_equal (name, "rule"))
    return make_range (self, term, ESP_FORMULA_RULE);
  if (g_str_equal (name, "identity"))
    return make_identity (self, term, ESP_FORMULA_IDENTITY, text);
  if (g_str_equal (name, "mid"))
    return make_message_id (self, term);
  if (g_str_equal (name, "has") || g_str_equal (name, "is"))
    return make_state (self, term);

  return make_address (self, term);
}

static EspFormula *parse_factor (Parser *self);

static EspFormula *
parse_group (Parser *self, const Term *term)
{
  const Term *outer = self->group;
  EspFormula *formula;

  self->group = term;
  formula = parse_factor (self);
  self->group = outer;

  return formula;
}

static EspFormula *
parse_term (Parser *self)
{
  g_auto (Term) term = { .start = self->next, .text = g_string_new (NULL) };

  read_name (self, &term);
  read_value (self, &term);
  if (self->error != NULL)
    return NULL;

  if (term.name == NULL && self->group != NULL)
    {
      term.start = self->group->start;
      term.name = g_strdup (self->group->name);
      term.whole = self->group->whole;
    }
  if (term.name == NULL)
    return make_text (self, &term, ESP_FIELD_ANY);
  if (self->next > term.value_start)
    return make_named (self, &term);

  /* The "Re:" of a pasted subject is a word. */
  if (g_strv_contains ((const char *[]){ "re", "fw", "fwd", NULL }, term.name))
    return esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_ANY, ESP_MATCH_IS, term.name);
  if (*self->next == '(')
    return parse_group (self, &term);

  return fail (self, self->next, _ ("Expected a value right after “%.*s”"),
               (int) (self->next - term.start), term.start);
}

static EspFormula *parse_junction (Parser *self, EspFormulaType type);
static EspFormula *
parse_factor (Parser *self)
{
  g_autoptr (EspFormula) inner = NULL;
  const char *start;
  gboolean negated;

  skip_space (self);
  start = self->next;
  if (*start == '\0' || *start == ')' || sees_operator (self, and_words)
      || sees_operator (self, or_words))
    return fail (self, start, _ ("Expected something to search for here"));

  negated = take_operator (self, not_words);
  if (!negated && *start != '-' && *start != '(')
    return parse_term (self);
  if (*start == '-' && is_space (start + 1))
    return fail (self, start, _ ("A minus sign goes right before what it leaves out"));
  if (++self->depth > ESP_FORMULA_DEPTH_MAX)
    return fail (self, start, _ ("The query is nested more than %d deep"), ESP_FORMULA_DEPTH_MAX);

  self->next += !negated;
  inner = *start == '(' ? parse_junction (self, ESP_FORMULA_OR) : parse_factor (self);
  self->depth--;

  if (inner == NULL || *start != '(')
    return inner != NULL ? esp_formula_new_not (inner) : NULL;
  if (*self->next != ')')
    return fail (self, start, _ ("This bracket is never closed"));
  self->next++;

  return g_steal_pointer (&inner);
}

static gboolean
goes_on (Parser *self, EspFormulaType type)
{
  if (type == ESP_FORMULA_OR)
    return take_operator (self, or_words);

  return take_operator (self, and_words)
         || (*self->next != '\0' && *self->next != ')' && !sees_operator (self, or_words));
}

static EspFormula *
parse_junction (Parser *self, EspFormulaType type)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);

  do
    {
      EspFormula *part =
          type == ESP_FORMULA_OR ? parse_junction (self, ESP_FORMULA_AND) : parse_factor (self);

      if (part == NULL)
        return NULL;
      g_ptr_array_add (parts, part);
    }
  while (goes_on (self, type));

  return (type == ESP_FORMULA_OR ? esp_formula_new_or
                                 : esp_formula_new_and) ((EspFormula **) parts->pdata, parts->len);
}

EspFormula *
esp_formula_parse (const char *query, gsize *place, GError **error)
{
  Parser parser = { .next = query };
  g_autoptr (EspFormula) formula = NULL;
  const char *invalid;

  if (!g_utf8_validate (query, -1, &invalid))
    fail (&parser, invalid, _ ("The query is not in UTF-8"));
  else
    {
      skip_space (&parser);
      formula = *parser.next == '\0' ? esp_formula_new_everything ()
                                     : parse_junction (&parser, ESP_FORMULA_OR);
      if (*parser.next == ')')
        fail (&parser, parser.next, _ ("This bracket was never opened"));
    }

  if (parser.error == NULL)
    return g_steal_pointer (&formula);

  if (place != NULL)
    *place = parser.fault - query;
  g_propagate_error (error, parser.error);

  return NULL;
}
