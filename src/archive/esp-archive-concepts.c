/* Runs the algorithms of src/concepts on the archive, and gives their results as formulas. */

#include "config.h"

#include "archive/esp-archive-concepts.h"

#include "archive/esp-archive-private.h"
#include "concepts/esp-induction.h"
#include "store/esp-files.h"
#include "store/esp-objects.h"
#include "suggest/esp-rule.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>

/* Reading the records of so many examples, and of one part in so many of the archive, takes several
 * times as long as a walk over the whole index. */
#define MANY_EXAMPLES 2000
#define MANY_EXAMPLES_PARTS 5

static void
facts_free (gpointer data)
{
  EspConceptFacts *facts = data;

  g_ptr_array_unref (facts->intent);
  esp_formula_unref (facts->brief);
  g_ptr_array_unref (facts->expected);
  g_free (facts);
}

static void
hypothesis_free (gpointer data)
{
  esp_formula_unref (((EspHypothesis *) data)->query);
  esp_formula_unref (((EspHypothesis *) data)->brief);
  g_free (data);
}

void
esp_association_free (EspAssociation *self)
{
  g_ptr_array_unref (self->concepts);
  g_ptr_array_unref (self->induced);
  g_ptr_array_unref (self->expected);
  g_ptr_array_unref (self->contradictory);
  g_ptr_array_unref (self->novel);
  g_free (self);
}

static void
require_object (EspStore *store, guint32 id)
{
  if (!roaring_bitmap_contains (esp_objects_get_all (store), id))
    esp_store_fail (store,
                    g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no item %u"), id));
}

static GArray *
find_contradictory (EspFeatures *features, const GArray *induced)
{
  GArray *contradictory = esp_feature_set_new ();

  for (guint i = 0; i < induced->len; i++)
    {
      const EspFeature *given = esp_features_get (features, g_array_index (induced, guint, i));

      for (guint j = 0; given->keyword != NULL && given->kind == ESP_MARK_GIVEN && j < induced->len;
           j++)
        {
          const EspFeature *other = esp_features_get (features, g_array_index (induced, guint, j));

          if (other->kind != ESP_MARK_REJECTED
              || !esp_keyword_entails (given->keyword, other->keyword))
            continue;

          g_array_append_val (contradictory, g_array_index (induced, guint, i));
          g_array_append_val (contradictory, g_array_index (induced, guint, j));
        }
    }
  esp_feature_set_sort (contradictory);

  return contradictory;
}

static EspConceptFacts *
facts_new (EspFeatures *features, const EspAssociative *concept, const EspIdSet *domain)
{
  EspConceptFacts *facts = g_new0 (EspConceptFacts, 1);
  g_autoptr (GArray) expected =
      esp_induction_find_expected (esp_features_get_context (features), concept);

  facts->intent = esp_features_list (features, concept->intent);
  facts->brief = esp_features_dup_generator (features, concept, domain);
  facts->support = concept->support;
  facts->expected = esp_features_list (features, expected);

  return facts;
}

static EspAssociation *
associate (EspStore *store, guint32 id, gboolean all, guint limit)
{
  g_autoptr (EspFeatures) features =
      esp_features_new (store, ESP_VIEW_HEADERS | ESP_VIEW_MARKS, NULL);
  EspIncidence *context = esp_features_get_context (features);
  g_autoptr (GArray) description = esp_features_describe (features, id);
  g_autoptr (EspIdSet) domain = esp_features_dup_domain (features, NULL, id);
  g_autoptr (GPtrArray) minimal =
      esp_induction_find_concepts (context, description, domain, FALSE, 0);
  g_autoptr (GPtrArray) concepts =
      all ? esp_induction_find_concepts (context, description, domain, TRUE, limit)
          : g_ptr_array_ref (minimal);
  g_autoptr (EspInduction) induction = esp_induction_new (context, description, minimal);
  g_autoptr (GArray) contradictory = find_contradictory (features, induction->induced);
  EspAssociation *self = g_new0 (EspAssociation, 1);

  self->concepts = g_ptr_array_new_with_free_func (facts_free);
  for (guint i = 0; i < concepts->len && (limit == 0 || i < limit) && !esp_store_stopped (store);
       i++)
    g_ptr_array_add (self->concepts, facts_new (features, concepts->pdata[i], domain));

  self->induced = esp_features_list (features, induction->induced);
  self->expected = esp_features_list (features, induction->expected);
  self->contradictory = esp_features_list (features, contradictory);
  self->novel = esp_features_list (features, induction->novel);

  return self;
}

EspAssociation *
esp_archive_associate (EspArchive *self, guint32 id, gboolean all, guint limit,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspAssociation) association = NULL;

  require_object (visit->store, id);
  association = associate (visit->store, id, all, limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&association) : NULL;
}

static EspIdSet *
find_examples (EspStore *store, const EspGoal *goal, gboolean negative)
{
  EspMarksFlags flags = ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE;
  const EspIdSet *given = esp_marks_get (store, ESP_MARK_GIVEN, goal->keyword, flags);

  if (roaring_bitmap_is_empty (
          esp_marks_get (store, ESP_MARK_GIVEN, goal->keyword, ESP_MARKS_NESTED))
      && roaring_bitmap_is_empty (
          esp_marks_get (store, ESP_MARK_REJECTED, goal->keyword, ESP_MARKS_NESTED)))
    esp_store_fail (store, g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND,
                                        _ ("There is no keyword “%s”"), goal->keyword));

  if (!negative)
    return roaring_bitmap_copy (given);
  if (goal->closed)
    return roaring_bitmap_andnot (esp_marks_get_described (store), given);

  return roaring_bitmap_copy (esp_marks_get (store, ESP_MARK_REJECTED, goal->keyword, flags));
}

/* With @least_support, only the features that are so common are looked at. */
static GPtrArray *
list_hypotheses (EspStore *store, EspFeatures *features, const EspIdSet *examples, guint limit,
                 guint least_support)
{
  const EspIdSet *described = esp_marks_get_described (store);
  g_autoptr (GArray) common =
      least_support > 1 ? esp_features_find_common (features, least_support) : NULL;
  g_autoptr (EspHypotheses) search =
      esp_hypotheses_new (esp_features_get_context (features), common, described, examples);
  g_autoptr (EspIdSet) uncovered = roaring_bitmap_copy (examples);
  GPtrArray *hypotheses = g_ptr_array_new_with_free_func (hypothesis_free);
  const EspAssociative *found;

  esp_hypotheses_set_least_support (search, least_support);
  while ((limit == 0 || hypotheses->len < limit) && (found = esp_hypotheses_next (search)) != NULL)
    {
      EspHypothesis *hypothesis = g_new0 (EspHypothesis, 1);

      hypothesis->query = esp_features_dup_conjunction (features, found->intent);
      hypothesis->brief = esp_features_dup_generator (features, found, described);
      hypothesis->support = found->support;
      hypothesis->fresh = (guint) roaring_bitmap_and_cardinality (found->extent, uncovered);
      roaring_bitmap_andnot_inplace (uncovered, found->extent);
      g_ptr_array_add (hypotheses, hypothesis);
    }

  return hypotheses;
}

/* The first few hypotheses of very many examples are large, so the common features find them, and
 * no example's record need be read. NULL if that does not find as many as @limit. */
static GPtrArray *
list_large_hypotheses (EspStore *store, EspFeatures *features, const EspIdSet *examples,
                       guint limit)
{
  static const guint parts[] = { 32, 256 };
  guint count = esp_id_set_count (examples);

  if (limit == 0
      || count < MAX (MANY_EXAMPLES,
                      esp_id_set_count (esp_objects_get_all (store)) / MANY_EXAMPLES_PARTS))
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GPtrArray) large =
          list_hypotheses (store, features, examples, limit, count / parts[i]);

      if (large->len == limit)
        return g_steal_pointer (&large);
    }

  return NULL;
}

GPtrArray *
esp_archive_find_hypotheses (EspArchive *self, const EspGoal *goal, gboolean negative, guint limit,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspFeatures) features = esp_features_new (visit->store, goal->view, goal->keyword);
  g_autoptr (EspIdSet) examples = find_examples (visit->store, goal, negative);
  g_autoptr (GPtrArray) hypotheses =
      list_large_hypotheses (visit->store, features, examples, limit);

  if (hypotheses == NULL)
    hypotheses = list_hypotheses (visit->store, features, examples, limit, 1);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&hypotheses) : NULL;
}

gboolean
esp_archive_judge (EspArchive *self, const EspGoal *goal, guint32 id, EspVerdict *verdict,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspFeatures) features = esp_features_new (visit->store, goal->view, goal->keyword);
  g_autoptr (GArray) description = esp_features_describe (features, id);
  g_autoptr (EspIdSet) domain = esp_features_dup_domain (features, NULL, id);
  g_autoptr (EspIdSet) positive = find_examples (visit->store, goal, FALSE);
  g_autoptr (EspIdSet) negative = find_examples (visit->store, goal, TRUE);

  require_object (visit->store, id);
  *verdict = esp_hypotheses_judge (esp_features_get_context (features), description, domain,
                                   positive, negative);

  return esp_store_check (visit->store, error);
}

static int
compare_most_first (gconstpointer one, gconstpointer other)
{
  return (int) ((const EspKeywordOrigin *) other)->count
         - (int) ((const EspKeywordOrigin *) one)->count;
}

static void
origin_clear (gpointer data)
{
  g_free (((EspKeywordOrigin *) data)->name);
}

static char *
name_origin (EspStore *store, EspOrigin origin)
{
  g_autoptr (GPtrArray) sources = esp_sources_list (store);

  for (guint i = 0; i < sources->len; i++)
    if (ESP_ORIGIN_IMPORT (((EspSourceRow *) sources->pdata[i])->id) == origin)
      return g_strdup (((EspSourceRow *) sources->pdata[i])->path);

  return esp_rules_describe_origin (store, origin);
}

GArray *
esp_archive_count_origins (EspArchive *self, const char *keyword, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  const GPtrArray *marks = esp_marks_get_all (visit->store);
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (EspKeywordOrigin));
  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func (esp_id_set_free);

  g_array_set_clear_func (origins, origin_clear);
  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];
      guint place = 0;

      if (mark->kind != ESP_MARK_GIVEN || !esp_keyword_entails (mark->keyword, keyword))
        continue;

      while (place < origins->len
             && g_array_index (origins, EspKeywordOrigin, place).origin != mark->origin)
        place++;
      if (place == origins->len)
        {
          g_array_append_vals (
              origins,
              &(EspKeywordOrigin){ mark->origin, 0, name_origin (visit->store, mark->origin) }, 1);
          g_ptr_array_add (sets, esp_id_set_new ());
        }

      roaring_bitmap_or_inplace (sets->pdata[place], esp_mark_get_objects (visit->store, mark));
      g_array_index (origins, EspKeywordOrigin, place).count =
          esp_id_set_count (sets->pdata[place]);
    }
  g_array_sort (origins, compare_most_first);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&origins) : NULL;
}
