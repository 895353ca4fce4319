/* Decisions and suggestions, summed over a set of objects. */

#include "archive/esp-archive-review.h"

#include "archive/esp-archive-private.h"
#include "suggest/esp-rule.h"

static void
decision_free (gpointer data)
{
  EspDecision *decision = data;

  g_free (decision->keyword);
  g_free (decision->giver);
  g_free (decision);
}

static void
add_decisions (EspStore *store, const EspIdSet *objects, EspMarkKind kind, GPtrArray *decisions)
{
  const GPtrArray *marks = esp_marks_get_all (store);
  g_autoptr (GHashTable) by_keyword = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];
      EspDecision *decision;
      guint count = 0;

      if (mark->kind == kind)
        count = roaring_bitmap_and_cardinality (objects, esp_mark_get_objects (store, mark));
      if (count == 0)
        continue;

      decision = g_hash_table_lookup (by_keyword, mark->keyword);
      if (decision == NULL)
        {
          decision = g_new0 (EspDecision, 1);
          decision->keyword = g_strdup (mark->keyword);
          decision->rejected = kind == ESP_MARK_REJECTED;
          g_hash_table_insert (by_keyword, decision->keyword, decision);
          g_ptr_array_add (decisions, decision);
        }

      if (count > decision->count)
        decision->origin = mark->origin;
      decision->count += count;
    }
}

static int
compare_decisions (gconstpointer one, gconstpointer other)
{
  const EspDecision *first = *(EspDecision *const *) one, *second = *(EspDecision *const *) other;

  if (first->rejected != second->rejected)
    return first->rejected - second->rejected;
  if (first->count != second->count)
    return first->count < second->count ? 1 : -1;

  return g_utf8_collate (first->keyword, second->keyword);
}

GPtrArray *
esp_archive_list_decisions (EspArchive *self, const EspIdSet *objects, GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) decisions = g_ptr_array_new_with_free_func (decision_free);

  add_decisions (visit->store, objects, ESP_MARK_GIVEN, decisions);
  add_decisions (visit->store, objects, ESP_MARK_REJECTED, decisions);
  g_ptr_array_sort (decisions, compare_decisions);
  for (guint i = 0; i < decisions->len; i++)
    {
      EspDecision *decision = decisions->pdata[i];

      decision->giver = esp_rules_describe_origin (visit->store, decision->origin);
    }

  return esp_store_check (visit->store, error) ? g_steal_pointer (&decisions) : NULL;
}

static void
pile_free (gpointer data)
{
  EspPile *pile = data;

  g_free (pile->keyword);
  g_array_unref (pile->members);
  g_free (pile);
}

static int
compare_members (gconstpointer one, gconstpointer other)
{
  const EspCandidate *first = one, *second = other;

  return (first->confidence < second->confidence) - (first->confidence > second->confidence);
}

static int
compare_piles (gconstpointer one, gconstpointer other)
{
  const EspPile *first = *(EspPile *const *) one, *second = *(EspPile *const *) other;

  if (first->members->len != second->members->len)
    return first->members->len < second->members->len ? 1 : -1;

  return g_utf8_collate (first->keyword, second->keyword);
}

GPtrArray *
esp_archive_pile_up (EspArchive *self, const guint32 *ids, guint n_ids, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GPtrArray) best = esp_archive_suggest_best (self, ids, n_ids, cancellable, error);
  g_autoptr (GHashTable) by_keyword = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *piles;

  if (best == NULL)
    return NULL;

  piles = g_ptr_array_new_with_free_func (pile_free);
  for (guint i = 0; i < n_ids; i++)
    {
      const EspSuggestion *suggestion = best->pdata[i];
      EspPile *pile;

      if (suggestion == NULL)
        continue;

      pile = g_hash_table_lookup (by_keyword, suggestion->keyword);
      if (pile == NULL)
        {
          pile = g_new (EspPile, 1);
          pile->keyword = g_strdup (suggestion->keyword);
          pile->members = g_array_new (FALSE, FALSE, sizeof (EspCandidate));
          g_hash_table_insert (by_keyword, pile->keyword, pile);
          g_ptr_array_add (piles, pile);
        }
      g_array_append_vals (pile->members, &(EspCandidate){ ids[i], suggestion->confidence }, 1);
    }

  for (guint i = 0; i < piles->len; i++)
    g_array_sort (((EspPile *) piles->pdata[i])->members, compare_members);
  g_ptr_array_sort (piles, compare_piles);

  return piles;
}

EspIdSet *
esp_pile_get_objects (const EspPile *self)
{
  EspIdSet *objects = esp_id_set_new ();

  for (guint i = 0; i < self->members->len; i++)
    roaring_bitmap_add (objects, g_array_index (self->members, EspCandidate, i).id);

  return objects;
}
