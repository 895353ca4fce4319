/* Rows come from the kept records and columns from the index, each read once. */

#include "suggest/esp-features.h"

#include "store/esp-index.h"
#include "store/esp-objects.h"
#include "text/esp-keyword.h"
#include "text/esp-language.h"

typedef struct
{
  EspFeature feature;
  guint number;
  EspIdSet *postings;  /* Of a term, once read. */
  EspFormula *formula; /* Once made. */
} Entry;

struct _EspFeatures
{
  EspIncidence context;
  EspStore *store;
  EspView view;
  char *goal;
  GStringChunk *texts;
  GPtrArray *entries;
  GHashTable *by_key; /* To Entry. */
  GHashTable *rows;   /* By id. */
};

static const struct
{
  EspField field;
  EspView view;
} fields[] = {
  { ESP_FIELD_FROM, ESP_VIEW_FROM },
  { ESP_FIELD_TO, ESP_VIEW_TO },
  { ESP_FIELD_SUBJECT, ESP_VIEW_SUBJECT },
  { ESP_FIELD_LIST, ESP_VIEW_LIST },
};

/* The place of @field in that table, or -1. */
static int
find_field (EspField field)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fields[i].field == field)
      return (int) i;

  return -1;
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  esp_id_set_free (entry->postings);
  g_clear_pointer (&entry->formula, esp_formula_unref);
  g_free (entry);
}

/* @keyword is NULL for a term, which is its own key. */
static void
add_feature (EspFeatures *self, GArray *row, const char *key, EspMarkKind kind, const char *keyword)
{
  Entry *entry = g_hash_table_lookup (self->by_key, key);

  if (entry == NULL)
    {
      char *kept = g_string_chunk_insert (self->texts, key);

      entry = g_new0 (Entry, 1);
      entry->number = self->entries->len;
      entry->feature.kind = kind;
      if (keyword != NULL)
        entry->feature.keyword = g_string_chunk_insert (self->texts, keyword);
      else
        entry->feature.term = kept;
      g_ptr_array_add (self->entries, entry);
      g_hash_table_insert (self->by_key, kept, entry);
    }

  g_array_append_val (row, entry->number);
}

static void
add_terms (EspFeatures *self, GArray *row, guint32 id)
{
  g_autoptr (EspRecord) record = esp_objects_load (self->store, id);
  g_autoptr (EspTerms) terms = NULL;

  if (record == NULL)
    return;

  /* No view has the body, and it would be most of the work. */
  g_clear_pointer (&record->text, g_free);
  record->attached = 0;

  terms = esp_terms_new (record);
  for (guint i = 0; i < terms->n_terms; i++)
    {
      int place = find_field (terms->terms[i].field);

      if (place >= 0 && (self->view & fields[place].view))
        add_feature (self, row, terms->terms[i].term, ESP_MARK_GIVEN, NULL);
    }
}

static void
add_mark (EspFeatures *self, GArray *row, EspMarkKind kind, const char *keyword)
{
  g_autofree char *folded = esp_keyword_fold (keyword);
  g_autofree char *key = g_strconcat (kind == ESP_MARK_GIVEN ? "\3+" : "\3-", folded, NULL);

  if (self->goal == NULL
      || !(kind == ESP_MARK_GIVEN ? esp_keyword_entails (keyword, self->goal)
                                  : esp_keyword_entails (self->goal, keyword)))
    add_feature (self, row, key, kind, keyword);
}

static void
add_given (EspFeatures *self, GArray *row, const GPtrArray *given)
{
  for (guint i = 0; i < given->len; i++)
    for (char *keyword = g_strdup (given->pdata[i]); keyword != NULL;)
      {
        g_autofree char *nested = keyword;

        add_mark (self, row, ESP_MARK_GIVEN, nested);
        keyword = esp_keyword_dup_parent (nested);
      }
}

static void
add_marks (EspFeatures *self, GArray *row, guint32 id, EspMarksFlags flags)
{
  g_autoptr (GPtrArray) given = esp_marks_get_for_object (self->store, id, ESP_MARK_GIVEN, flags);
  const GPtrArray *rejected = esp_marks_get_keywords (self->store, ESP_MARK_REJECTED);

  add_given (self, row, given);
  for (guint i = 0; i < rejected->len; i++)
    if (roaring_bitmap_contains (esp_marks_get (self->store, ESP_MARK_REJECTED, rejected->pdata[i],
                                                flags | ESP_MARKS_NESTED),
                                 id))
      add_mark (self, row, ESP_MARK_REJECTED, rejected->pdata[i]);
}

static GArray *
read_row (EspFeatures *self, guint32 id, EspMarksFlags flags)
{
  GArray *row = esp_feature_set_new ();

  if (self->view != ESP_VIEW_MARKS)
    add_terms (self, row, id);
  if (self->view & ESP_VIEW_MARKS)
    add_marks (self, row, id, flags);
  esp_feature_set_sort (row);

  return row;
}

static const GArray *
get_row (EspIncidence *context, guint32 id)
{
  EspFeatures *self = (EspFeatures *) context;
  GArray *row = g_hash_table_lookup (self->rows, GUINT_TO_POINTER (id));

  if (row == NULL)
    {
      row = read_row (self, id, ESP_MARKS_EVIDENCE);
      g_hash_table_insert (self->rows, GUINT_TO_POINTER (id), row);
    }

  return row;
}

static const EspIdSet *
get_extent (EspIncidence *context, guint feature)
{
  EspFeatures *self = (EspFeatures *) context;
  Entry *entry = self->entries->pdata[feature];

  if (entry->feature.term == NULL)
    return esp_marks_get (self->store, entry->feature.kind, entry->feature.keyword,
                          ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE);

  if (entry->postings == NULL)
    entry->postings = esp_index_lookup (self->store, entry->feature.term);

  return entry->postings;
}

static gboolean
stopped (EspIncidence *context)
{
  return esp_store_stopped (((EspFeatures *) context)->store);
}

EspFeatures *
esp_features_new (EspStore *store, EspView view, const char *goal)
{
  EspFeatures *self = g_new0 (EspFeatures, 1);

  self->context = (EspIncidence){ get_row, get_extent, stopped };
  self->store = store;
  self->view = view;
  self->goal = g_strdup (goal);
  self->texts = g_string_chunk_new (4096);
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  self->by_key = g_hash_table_new (g_str_hash, g_str_equal);
  self->rows = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  return self;
}

void
esp_features_free (EspFeatures *self)
{
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->entries);
  g_string_chunk_free (self->texts);
  g_free (self->goal);
  g_free (self);
}

EspIncidence *
esp_features_get_context (EspFeatures *self)
{
  return &self->context;
}

GArray *
esp_features_describe (EspFeatures *self, guint32 id)
{
  return read_row (self, id, ESP_MARKS_EXACT);
}

GArray *
esp_features_find_common (EspFeatures *self, guint least)
{
  g_autoptr (EspIndexScan) scan = esp_index_scan_new (self->store, "");
  GArray *common = esp_feature_set_new ();
  const char *term;

  if (self->view & ESP_VIEW_MARKS)
    {
      const GPtrArray *rejected = esp_marks_get_keywords (self->store, ESP_MARK_REJECTED);

      add_given (self, common, esp_marks_get_keywords (self->store, ESP_MARK_GIVEN));
      for (guint i = 0; i < rejected->len; i++)
        add_mark (self, common, ESP_MARK_REJECTED, rejected->pdata[i]);
    }

  while ((term = esp_index_scan_next (scan)) != NULL && !esp_store_stopped (self->store))
    {
      int place = find_field (esp_term_get_field (term));

      if (place >= 0 && (self->view & fields[place].view) && esp_index_scan_count (scan) >= least)
        add_feature (self, common, term, ESP_MARK_GIVEN, NULL);
    }
  esp_feature_set_sort (common);

  return common;
}

const EspFeature *
esp_features_get (EspFeatures *self, guint feature)
{
  return &((Entry *) self->entries->pdata[feature])->feature;
}

static EspFormula *
dup_formula (EspFeatures *self, guint feature)
{
  Entry *entry = self->entries->pdata[feature];

  if (entry->formula == NULL && entry->feature.term != NULL)
    entry->formula = esp_formula_new_term (entry->feature.term);
  else if (entry->formula == NULL)
    entry->formula = esp_formula_new_text (
        entry->feature.kind == ESP_MARK_GIVEN ? ESP_FORMULA_KEYWORD : ESP_FORMULA_REJECTED,
        ESP_FIELD_ANY, ESP_MATCH_IS, entry->feature.keyword);

  return esp_formula_ref (entry->formula);
}

static int
get_list_order (const EspFormula *formula)
{
  if (formula->type == ESP_FORMULA_KEYWORD || formula->type == ESP_FORMULA_REJECTED)
    return formula->type == ESP_FORMULA_KEYWORD ? -2 : -1;

  return 3 * find_field (formula->field) + (formula->type != ESP_FORMULA_PRESENT)
         + (formula->type == ESP_FORMULA_WORDS);
}

static int
compare_for_list (gconstpointer one, gconstpointer other)
{
  const EspFormula *formula = *(EspFormula *const *) one, *rival = *(EspFormula *const *) other;
  int order = get_list_order (formula) - get_list_order (rival);

  return order != 0 ? order : g_strcmp0 (formula->text, rival->text);
}

GPtrArray *
esp_features_list (EspFeatures *self, const GArray *features)
{
  GPtrArray *formulas = g_ptr_array_new_full (features->len, (GDestroyNotify) esp_formula_unref);

  for (guint i = 0; i < features->len; i++)
    g_ptr_array_add (formulas, dup_formula (self, g_array_index (features, guint, i)));
  g_ptr_array_sort (formulas, compare_for_list);

  return formulas;
}

EspFormula *
esp_features_dup_conjunction (EspFeatures *self, const GArray *features)
{
  g_autoptr (GPtrArray) parts = esp_features_list (self, features);
  g_autoptr (EspFormula) whole = esp_formula_new_and ((EspFormula **) parts->pdata, parts->len);

  return esp_formula_reduce (whole);
}

/* Among features that narrow alike, the higher is the one that a person would name. */
static int
get_preference (const EspFeature *feature)
{
  g_autofree char *text = feature->term != NULL ? esp_term_dup_text (feature->term) : NULL;

  if (text == NULL || *text == '\0')
    return 0;
  if (esp_term_get_field (feature->term) == ESP_FIELD_SUBJECT)
    return esp_term_is_value (feature->term) ? 3 : esp_is_stop_word (text) ? 1 : 4;
  if (!esp_term_is_value (feature->term))
    return 2;

  return esp_term_get_field (feature->term) == ESP_FIELD_TO ? 3 : 5;
}

EspFormula *
esp_features_dup_generator (EspFeatures *self, const EspAssociative *concept,
                            const EspIdSet *domain)
{
  g_autoptr (GArray) chosen = esp_feature_set_new ();
  g_autoptr (EspIdSet) extent = roaring_bitmap_copy (domain);

  while (esp_id_set_count (extent) > concept->support)
    {
      guint best = 0, least = G_MAXUINT;

      for (guint i = 0; i < concept->intent->len; i++)
        {
          guint feature = g_array_index (concept->intent, guint, i);
          guint left =
              (guint) roaring_bitmap_and_cardinality (extent, get_extent (&self->context, feature));

          if (left < least
              || (left == least
                  && get_preference (esp_features_get (self, feature))
                         > get_preference (esp_features_get (self, best))))
            {
              best = feature;
              least = left;
            }
        }

      /* Only reading that has failed leaves an intent short of its extent. */
      if (least >= esp_id_set_count (extent))
        break;

      g_array_append_val (chosen, best);
      roaring_bitmap_and_inplace (extent, get_extent (&self->context, best));
    }

  return esp_features_dup_conjunction (self, chosen);
}

EspIdSet *
esp_features_dup_domain (EspFeatures *self, const EspIdSet *evidence, guint32 id)
{
  EspIdSet *domain =
      roaring_bitmap_copy (evidence != NULL ? evidence : esp_marks_get_described (self->store));

  roaring_bitmap_remove (domain, id);

  return domain;
}
