/* Finding the feature that parts two objects. */

#include "concepts/esp-parting.h"

#include "store/esp-index.h"
#include "store/esp-marks.h"
#include "store/esp-objects.h"
#include "text/esp-language.h"
#include "text/esp-tokenizer.h"

/* Terms and phrases tried for each object: more may find a better one in a long text. */
#define TRIES_MAX 200

/* Both are small enough only to settle ties, and to leave a stop word or a number for last. */
#define WORTH_OF_A_LETTER 1e-6
#define DULL 1e-3

typedef struct
{
  guint32 id;
  EspRecord *record;
  EspIdSet *alike; /* The objects with a keyword that this one has and the other lacks. */
} Side;

static GPtrArray *
list_keywords (EspStore *store, guint32 id)
{
  return esp_marks_get_for_object (store, id, ESP_MARK_GIVEN, ESP_MARKS_EVIDENCE);
}

static EspIdSet *
find_alike (EspStore *store, guint32 id, guint32 unlike)
{
  g_autoptr (GPtrArray) keywords = list_keywords (store, id);
  EspIdSet *alike = esp_id_set_new ();

  for (guint i = 0; i < keywords->len; i++)
    {
      const EspIdSet *objects =
          esp_marks_get (store, ESP_MARK_GIVEN, keywords->pdata[i], ESP_MARKS_EVIDENCE);

      if (!roaring_bitmap_contains (objects, unlike))
        roaring_bitmap_or_inplace (alike, objects);
    }

  return alike;
}

gboolean
esp_parting_is_needed (EspStore *store, guint32 one, guint32 other)
{
  const EspIdSet *described = esp_marks_get_described (store);
  g_autoptr (EspIdSet) like_one = find_alike (store, one, other);
  g_autoptr (EspIdSet) like_other = find_alike (store, other, one);

  return roaring_bitmap_contains (described, one) && roaring_bitmap_contains (described, other)
         && !(roaring_bitmap_is_empty (like_one) && roaring_bitmap_is_empty (like_other));
}

/* How well the term's objects and the side's agree, as their F1; a word that says little counts for
 * less, and among equals the longer wins. */
static double
weigh_term (const Side *side, const EspTerm *term, const EspIdSet *extent)
{
  g_autofree char *text = esp_term_dup_text (term->term);
  double shared = (double) roaring_bitmap_and_cardinality (extent, side->alike);
  double agreement = 2 * shared / (esp_id_set_count (extent) + esp_id_set_count (side->alike));
  gboolean dull = esp_is_stop_word (text) || g_ascii_isdigit (*text) || *text == '\0';

  return (agreement + WORTH_OF_A_LETTER * MIN (term->length, ESP_WORD_MAX)) * (dull ? DULL : 1);
}

static EspFormula *
find_term (EspStore *store, const Side *side, const Side *other)
{
  g_autoptr (EspTerms) own = esp_terms_new (side->record);
  g_autoptr (EspTerms) others = esp_terms_new (other->record);
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  const EspTerm *best = NULL;
  double best_worth = 0;

  for (guint i = 0; i < others->n_terms; i++)
    g_hash_table_add (shared, (gpointer) others->terms[i].term);

  for (guint i = 0, tries = 0; i < own->n_terms && tries < TRIES_MAX; i++)
    {
      const EspTerm *term = &own->terms[i];
      g_autoptr (EspIdSet) extent = NULL;
      double worth;

      if (g_hash_table_contains (shared, term->term) || g_ascii_isupper (term->field))
        continue;

      tries++;
      extent = esp_index_lookup (store, term->term);
      worth = weigh_term (side, term, extent);
      if (worth > best_worth)
        {
          best = term;
          best_worth = worth;
        }
    }

  return best != NULL ? esp_formula_new_term (best->term) : NULL;
}

/* Takes @formula, and gives it back if it parts the two. */
static EspFormula *
try_formula (EspStore *store, EspFormula *formula, const Side *side, const Side *other)
{
  g_autoptr (EspFormula) tried = formula;
  g_autoptr (EspIdSet) pair = esp_id_set_new_from_array ((guint32[]){ side->id, other->id }, 2);
  g_autoptr (EspIdSet) extent = tried != NULL ? esp_formula_evaluate (tried, store, pair) : NULL;

  return extent != NULL && roaring_bitmap_contains (extent, side->id)
                 && !roaring_bitmap_contains (extent, other->id)
             ? g_steal_pointer (&tried)
             : NULL;
}

/* The same words in another order: two of them in a row, from where the texts first differ. */
static EspFormula *
find_phrase (EspStore *store, const Side *side, const Side *other)
{
  char previous[ESP_WORD_MAX + 1] = "";
  EspTokenizer own, others;
  EspFormula *found = NULL;
  guint tries = 0;

  esp_tokenizer_init (&own, side->record->text != NULL ? side->record->text : "", -1);
  esp_tokenizer_init (&others, other->record->text != NULL ? other->record->text : "", -1);
  while (found == NULL && tries < TRIES_MAX && esp_tokenizer_next (&own))
    {
      gboolean alike = esp_tokenizer_next (&others) && g_str_equal (own.word, others.word);
      g_autofree char *phrase = g_strconcat (previous, " ", own.word, NULL);

      if ((tries > 0 || !alike) && *previous != '\0')
        found = try_formula (
            store, esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_BODY, ESP_MATCH_IS, phrase),
            side, other);
      tries += tries > 0 || !alike;
      g_strlcpy (previous, own.word, sizeof previous);
    }

  return found;
}

static EspFormula *
find_circumstance (EspStore *store, const Side *side, const Side *other)
{
  g_autoptr (GDateTime) date = side->record->date != ESP_NO_DATE
                                   ? g_date_time_new_from_unix_local (side->record->date)
                                   : NULL;
  g_autoptr (GPtrArray) queries = g_ptr_array_new_with_free_func (g_free);
  EspFormula *found = NULL;

  if (date != NULL)
    g_ptr_array_add (queries, g_date_time_format (date, "date:%F"));
  g_ptr_array_add (queries, g_strdup_printf (side->record->size > other->record->size
                                                 ? "size:%" G_GUINT64_FORMAT ".."
                                                 : "size:..%" G_GUINT64_FORMAT,
                                             side->record->size));
  g_ptr_array_add (queries, g_strdup_printf ("id:%u", side->id));

  for (guint i = 0; found == NULL && i < queries->len; i++)
    found = try_formula (store, esp_formula_parse (queries->pdata[i], NULL, NULL), side, other);

  return found;
}

EspFormula *
esp_parting_find (EspStore *store, guint32 one, guint32 other, gboolean *reversed)
{
  g_autoptr (EspRecord) first = esp_objects_load (store, one);
  g_autoptr (EspRecord) second = esp_objects_load (store, other);
  g_autoptr (EspIdSet) like_first = find_alike (store, one, other);
  g_autoptr (EspIdSet) like_second = find_alike (store, other, one);
  Side sides[] = { { one, first, like_first }, { other, second, like_second } };
  EspFormula *found = NULL;

  if (first == NULL || second == NULL || one == other)
    return NULL;

  for (guint i = 0; found == NULL && i < 2 * G_N_ELEMENTS (sides); i++)
    {
      const Side *side = &sides[i % 2], *opposite = &sides[1 - i % 2];

      *reversed = i % 2;
      found = i < G_N_ELEMENTS (sides) ? find_term (store, side, opposite)
                                       : find_phrase (store, side, opposite);
    }
  if (found != NULL)
    return found;

  *reversed = FALSE;

  return find_circumstance (store, &sides[0], &sides[1]);
}
