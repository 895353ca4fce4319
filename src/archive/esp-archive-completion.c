/* Completing a half-typed term with fields, keywords, people and words that the archive has. */

#include "config.h"

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "store/esp-index.h"
#include "text/esp-keyword.h"
#include "text/esp-tokenizer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Terms looked at in a field. More finds a match late in the alphabet, and makes typing wait. */
#define TERMS_SCANNED_MAX 150000

/* Of those, how many times the limit are counted exactly. */
#define SHORTLIST_FACTOR 3

typedef struct
{
  EspStore *store;
  const EspIdSet *scope;
  const char *typed; /* Folded. */
  guint limit;
  GPtrArray *found;
} Search;

typedef struct
{
  char *term;
  guint count;
} Frequent;

static void
completion_free (gpointer data)
{
  EspCompletion *completion = data;

  g_free (completion->query);
  g_free (completion->label);
  g_free (completion);
}

static void
add (Search *self, char *query, char *label, guint count)
{
  EspCompletion completion = { query, label, count };

  g_ptr_array_add (self->found, g_memdup2 (&completion, sizeof completion));
}

static void
offer (Search *self, EspFormula *taken)
{
  g_autoptr (EspFormula) formula = taken;
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (formula, self->store, self->scope);

  if (!roaring_bitmap_is_empty (objects))
    add (self, esp_formula_to_string (formula), esp_formula_describe (formula),
         esp_id_set_count (objects));
}

static gboolean
has_word_from (const char *folded, const char *typed)
{
  for (const char *at = strstr (folded, typed); at != NULL; at = strstr (at + 1, typed))
    if (at == folded || !g_ascii_isalnum (at[-1]))
      return TRUE;

  return FALSE;
}

static void
offer_keywords (Search *self, EspMarkKind kind)
{
  const GPtrArray *keywords = esp_marks_get_keywords (self->store, kind);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < keywords->len; i++)
    for (char *keyword = g_strdup (keywords->pdata[i]); keyword != NULL;)
      {
        g_autofree char *own = keyword;
        g_autofree char *folded = esp_text_fold (own);

        if (g_hash_table_add (seen, esp_keyword_fold (own)) && has_word_from (folded, self->typed))
          offer (self, esp_formula_new_text (kind == ESP_MARK_GIVEN ? ESP_FORMULA_KEYWORD
                                                                    : ESP_FORMULA_REJECTED,
                                             ESP_FIELD_ANY, ESP_MATCH_IS, own));
        keyword = esp_keyword_dup_parent (own);
      }
}

static void
frequent_clear (gpointer frequent)
{
  g_free (((Frequent *) frequent)->term);
}

static void
shortlist (GArray *best, guint most, const char *term, guint count)
{
  guint place = best->len;

  while (place > 0 && g_array_index (best, Frequent, place - 1).count < count)
    place--;
  if (place < most)
    g_array_insert_vals (best, place, &(Frequent){ g_strdup (term), count }, 1);
  if (best->len > most)
    g_array_set_size (best, most);
}

/* A field's commonest values with a word that starts as typed; or its commonest such words. */
static void
offer_terms (Search *self, EspField field, gboolean values)
{
  g_autofree char *prefix = values ? esp_term_new_value (field, "") : g_strdup (self->typed);
  g_autoptr (EspIndexScan) scan = esp_index_scan_new (self->store, prefix);
  g_autoptr (GArray) best = g_array_new (FALSE, FALSE, sizeof (Frequent));
  const char *term;

  g_array_set_clear_func (best, frequent_clear);
  for (guint i = 0; i < TERMS_SCANNED_MAX && !esp_store_stopped (self->store)
                    && (term = esp_index_scan_next (scan)) != NULL;
       i++)
    if (values ? term[2] != '\0' && has_word_from (term + 2, self->typed)
               : esp_term_get_field (term) == (field != ESP_FIELD_ANY ? field : ESP_FIELD_BODY))
      shortlist (best, self->limit * SHORTLIST_FACTOR, term, esp_index_scan_count (scan));

  for (guint i = 0; i < best->len; i++)
    {
      const char *chosen = g_array_index (best, Frequent, i).term;
      g_autofree char *text = esp_term_dup_text (chosen);

      /* A sender without a name is offered by address already. */
      if (!g_ascii_isupper (field) || strchr (text, '@') == NULL)
        offer (self, esp_formula_new_text (values ? ESP_FORMULA_VALUE : ESP_FORMULA_WORDS,
                                           g_ascii_tolower ((char) field), ESP_MATCH_IS, text));
    }
}

static void
offer_fields (Search *self)
{
  const char *const fields[][2] = {
    { "from:", _ ("Sender or author") },
    { "to:", _ ("Recipient") },
    { "cc:", _ ("Recipient of a copy") },
    { "subject:", _ ("Subject or title") },
    { "keyword:", _ ("Keyword") },
    { "rejected:", _ ("Rejected keyword") },
    { "date:", _ ("Date") },
    { "body:", _ ("Text") },
    { "filename:", _ ("File name") },
    { "folder:", _ ("Folder") },
    { "list:", _ ("Mailing list") },
    { "kind:", _ ("Kind of item") },
    { "size:", _ ("Size") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (g_str_has_prefix (fields[i][0], self->typed))
      add (self, g_strdup (fields[i][0]), g_strdup (fields[i][1]), 0);
}

static void
offer_states (Search *self, const char *typed)
{
  static const char *const states[] = {
    "has:attachment", "is:new",    "is:described", "is:missing",
    "date:today",     "date:7d..", "date:30d..",   "date:1y.."
  };

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    if (g_ascii_strncasecmp (states[i], typed, strlen (typed)) == 0)
      offer (self, esp_formula_parse (states[i], NULL, NULL));
}

static void
offer_year (Search *self)
{
  g_autofree char *query = g_strconcat ("date:", self->typed, NULL);
  EspFormula *year = g_regex_match_simple ("^[0-9]{4}$", self->typed, 0, 0)
                         ? esp_formula_parse (query, NULL, NULL)
                         : NULL;

  if (year != NULL)
    offer (self, year);
}

static void
offer_in_field (Search *self, const char *name)
{
  g_autofree char *query = g_strconcat (name, ":*", NULL);
  g_autoptr (EspFormula) any = esp_formula_parse (query, NULL, NULL);
  EspField field = any != NULL && any->type == ESP_FORMULA_PRESENT ? any->field : ESP_FIELD_ANY;

  if (any != NULL && any->type == ESP_FORMULA_KEYWORD)
    offer_keywords (self, ESP_MARK_GIVEN);
  else if (any != NULL && any->type == ESP_FORMULA_REJECTED)
    offer_keywords (self, ESP_MARK_REJECTED);
  else if (field == ESP_FIELD_SUBJECT || field == ESP_FIELD_BODY || field == ESP_FIELD_FILENAME)
    offer_terms (self, field, *self->typed == '\0');
  else if (field != ESP_FIELD_ANY)
    offer_terms (self, field, TRUE);

  if (field == ESP_FIELD_FROM || field == ESP_FIELD_TO)
    offer_terms (self, g_ascii_toupper ((char) field), TRUE);
}

static int
compare_counts (gconstpointer one, gconstpointer other)
{
  guint left = (*(EspCompletion *const *) one)->count - 1;
  guint right = (*(EspCompletion *const *) other)->count - 1;

  /* Names of fields, counted 0, wrap around to come first. */
  return (left < right) - (left > right);
}

/* Moves the best of what was found to @chosen, until that holds @most. */
static void
choose (Search *self, GPtrArray *chosen, guint most)
{
  g_ptr_array_sort (self->found, compare_counts);
  while (chosen->len < most && self->found->len > 0)
    g_ptr_array_add (chosen, g_ptr_array_steal_index (self->found, 0));
  g_ptr_array_set_size (self->found, 0);
}

GPtrArray *
esp_archive_complete (EspArchive *self, const EspFormula *scope, const char *typed, guint limit,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects =
      scope != NULL ? esp_formula_evaluate (scope, visit->store, NULL) : NULL;
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (completion_free);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new_with_free_func (completion_free);
  gsize name_length = strcspn (typed, ":=");
  g_autofree char *name = typed[name_length] != '\0' ? g_strndup (typed, name_length) : NULL;
  const char *value = name != NULL ? typed + name_length + 1 : typed;
  g_autofree char *folded = esp_text_fold (value + (*value == '"'));
  Search search = { visit->store, objects, folded, limit, found };

  offer_states (&search, typed);
  if (name != NULL)
    offer_in_field (&search, name);
  else
    offer_fields (&search);

  /* Each kind leaves room for those after it. */
  if (name == NULL && *folded != '\0')
    {
      offer_year (&search);
      offer_keywords (&search, ESP_MARK_GIVEN);
      choose (&search, chosen, limit / 2);
      offer_in_field (&search, "from");
      choose (&search, chosen, MIN (chosen->len + limit / 2, limit - limit / 4));
      offer_terms (&search, ESP_FIELD_ANY, FALSE);
    }
  choose (&search, chosen, limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&chosen) : NULL;
}
