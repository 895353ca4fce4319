/* Each minimal associative concept votes, with its support, for the keywords and rejections that
 * all of its objects have. */

#include "suggest/esp-published.h"

#include "concepts/esp-induction.h"
#include "store/esp-notes.h"
#include "suggest/esp-features.h"
#include "text/esp-keyword.h"

typedef struct
{
  EspStore *store;
  guint32 id;
  EspPublishedFlags flags;
  EspFeatures *features; /* The view in which concepts are formed. */
  EspFeatures *marks;    /* What they can induce. */
  GHashTable *by_mark;   /* To EspSuggestion, whose confidence holds the support so far. */
  GPtrArray *suggestions;
  double total;
} Ballot;

/* Whether another of @shared says the same and more: tax/2024 beside tax. */
static gboolean
is_entailed (Ballot *ballot, const EspFeature *mark, const GArray *shared)
{
  for (guint i = 0; i < shared->len; i++)
    {
      const EspFeature *other = esp_features_get (ballot->marks, g_array_index (shared, guint, i));

      if (other != mark && other->kind == mark->kind
          && (mark->kind == ESP_MARK_GIVEN ? esp_keyword_entails (other->keyword, mark->keyword)
                                           : esp_keyword_entails (mark->keyword, other->keyword)))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_withheld (Ballot *ballot, const char *keyword)
{
  g_autofree char *folded = esp_keyword_fold (keyword);
  g_autofree char *silent = esp_notes_get (ballot->store, ESP_NOTE_SILENT, folded);

  if (silent != NULL)
    return TRUE;

  for (EspMarkKind kind = ESP_MARK_GIVEN; kind <= ESP_MARK_REJECTED; kind++)
    if ((ballot->flags & ESP_PUBLISHED_OWN_MARKS)
        && roaring_bitmap_contains (esp_marks_get (ballot->store, kind, keyword, ESP_MARKS_NESTED),
                                    ballot->id))
      return TRUE;

  return FALSE;
}

static void
cast_votes (Ballot *ballot, const EspAssociative *concept)
{
  g_autoptr (GArray) shared =
      esp_incidence_find_shared (esp_features_get_context (ballot->marks), concept->extent);
  g_autoptr (EspFormula) intent = NULL;

  for (guint i = 0; i < shared->len; i++)
    {
      const EspFeature *mark = esp_features_get (ballot->marks, g_array_index (shared, guint, i));
      EspSuggestion *suggestion = g_hash_table_lookup (ballot->by_mark, mark);

      if (is_entailed (ballot, mark, shared)
          || (suggestion == NULL && is_withheld (ballot, mark->keyword)))
        continue;

      if (suggestion == NULL)
        {
          suggestion = esp_suggestion_new (mark->keyword, 0);
          suggestion->reject = mark->kind == ESP_MARK_REJECTED;
          g_ptr_array_add (ballot->suggestions, suggestion);
          g_hash_table_insert (ballot->by_mark, (gpointer) mark, suggestion);
        }

      suggestion->confidence += concept->support;
      ballot->total += concept->support;

      if (!(ballot->flags & ESP_PUBLISHED_REASONS))
        continue;
      if (intent == NULL)
        intent = esp_features_dup_conjunction (ballot->features, concept->intent);
      g_ptr_array_add (suggestion->reasons,
                       esp_reason_new (intent, concept->support, concept->support));
    }
}

static int
compare_best_first (gconstpointer one, gconstpointer other)
{
  const EspSuggestion *suggestion = *(EspSuggestion *const *) one;
  const EspSuggestion *rival = *(EspSuggestion *const *) other;
  int order = strcmp (suggestion->keyword, rival->keyword);

  if (suggestion->confidence != rival->confidence)
    return suggestion->confidence < rival->confidence ? 1 : -1;

  return order != 0 ? order : suggestion->reject - rival->reject;
}

GPtrArray *
esp_published_rank (EspStore *store, guint32 id, const EspIdSet *evidence, EspPublishedFlags flags)
{
  EspView view = ESP_VIEW_HEADERS | ((flags & ESP_PUBLISHED_OWN_MARKS) ? ESP_VIEW_MARKS : 0);
  g_autoptr (EspFeatures) features = esp_features_new (store, view, NULL);
  g_autoptr (EspFeatures) marks = esp_features_new (store, ESP_VIEW_MARKS, NULL);
  g_autoptr (GHashTable) by_mark = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) description = esp_features_describe (features, id);
  g_autoptr (EspIdSet) domain = esp_features_dup_domain (features, evidence, id);
  g_autoptr (GPtrArray) concepts = esp_induction_find_concepts (esp_features_get_context (features),
                                                                description, domain, FALSE, 0);
  GPtrArray *suggestions = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_suggestion_free);
  Ballot ballot = { store, id, flags, features, marks, by_mark, suggestions };

  for (guint i = 0; i < concepts->len; i++)
    cast_votes (&ballot, concepts->pdata[i]);

  g_ptr_array_sort (suggestions, compare_best_first);
  for (guint i = 0; i < suggestions->len; i++)
    ((EspSuggestion *) suggestions->pdata[i])->confidence /= ballot.total;

  return suggestions;
}
