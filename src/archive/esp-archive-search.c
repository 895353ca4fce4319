/* Answering a query, in the order asked for. */

#include "archive/esp-archive-search.h"

#include "archive/esp-archive-private.h"
#include "base/esp-sort.h"
#include "store/esp-column.h"
#include "store/esp-index.h"
#include "store/esp-objects.h"

#include <math.h>

/* How much more a word counts in the subject than elsewhere. */
#define SUBJECT_WEIGHT 2.0F

/* In distinct words: a text this long counts a word in it half as much as a very short one. */
#define HALVING_LENGTH 300.0F

/* Up to this many answers are likely to be found among the newest objects alone. */
#define FEW 1000

EspIdSet *
esp_archive_select (EspArchive *self, const EspFormula *query, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (query, visit->store, NULL);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&objects) : NULL;
}

EspIdSet *
esp_archive_get_threads (EspArchive *self, const EspIdSet *objects, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) threads = esp_objects_get_threads (visit->store, objects);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&threads) : NULL;
}

/* Each object's place among the field's values, which the index holds in order. */
static void
rank_by_value (EspStore *store, EspField field, float *keys)
{
  g_autofree char *prefix = esp_term_new_value (field, "");
  g_autoptr (EspIndexScan) scan = esp_index_scan_new (store, prefix);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 last = roaring_bitmap_maximum (esp_objects_get_all (store));
  guint place = 0;

  esp_index_scan_next (scan); /* The empty value, which all have. */
  while (esp_index_scan_next (scan) != NULL && !esp_store_stopped (store))
    {
      esp_index_scan_collect (scan, g_array_set_size (ids, 0));
      place++;
      for (guint i = 0; i < ids->len; i++)
        if (g_array_index (ids, guint32, i) <= last && keys[g_array_index (ids, guint32, i)] == 0)
          keys[g_array_index (ids, guint32, i)] = 1.0F / (float) place;
    }
}

/* A rare word counts more than a common one, and more in a short text than in a long one. */
static void
score_words (EspStore *store, const EspFormula *words, float weight, float *scores)
{
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (words, store, NULL);
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  EspColumn *lengths = esp_store_get_column (store, ESP_COLUMN_LENGTHS);
  float rarity =
      log1pf ((float) esp_id_set_count (esp_objects_get_all (store)) / (float) (ids->len + 1));

  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      float length = (float) esp_lengths_get (esp_column_get (lengths, id), ESP_LENGTH_BODY);

      scores[id] += rarity * (weight != 0 ? weight : 1 / (1 + length / HALVING_LENGTH));
    }
}

static void
score (EspStore *store, const EspFormula *query, float *scores)
{
  for (guint i = 0; query->type != ESP_FORMULA_NOT && i < query->n_parts; i++)
    score (store, query->parts[i], scores);

  if (query->type == ESP_FORMULA_WORDS)
    {
      g_autoptr (EspFormula) in_subject =
          esp_formula_new_text (query->type, ESP_FIELD_SUBJECT, query->match, query->text);

      score_words (store, query, 0, scores);
      score_words (store, in_subject, SUBJECT_WEIGHT, scores);
    }
}

/* @ids come newest first, which settles ties. */
static void
reorder (EspStore *store, const EspFormula *query, EspOrder order, GArray *ids)
{
  g_autofree float *scores =
      g_new0 (float, (gsize) roaring_bitmap_maximum (esp_objects_get_all (store)) + 1);
  g_autofree guint64 *keys = g_new (guint64, ids->len + 1);

  if (order == ESP_ORDER_RELEVANCE)
    score (store, query, scores);
  else if (order != ESP_ORDER_OLDEST)
    rank_by_value (store, order == ESP_ORDER_SENDER ? ESP_FIELD_FROM_NAME : ESP_FIELD_SUBJECT,
                   scores);

  /* The bits of floats that are not negative sort as the floats do. */
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 bits;

      memcpy (&bits, &scores[g_array_index (ids, guint32, i)], sizeof bits);
      keys[i] = order == ESP_ORDER_OLDEST ? ids->len - i : ~bits;
    }
  esp_sort_by_key (keys, (gpointer) ids->data, ids->len);
}

/* Answers among which are the newest @limit. The segments that hold the newest objects are searched
 * first, and the others only if they may hold a newer answer. */
static EspIdSet *
find_newest (EspStore *store, const EspFormula *query, guint limit)
{
  EspColumn *dates = esp_store_get_column (store, ESP_COLUMN_DATE);
  g_autoptr (EspIdSet) newest = esp_column_guess_top (dates, limit);
  g_autoptr (EspIdSet) near = esp_index_widen (store, newest);
  g_autoptr (EspIdSet) far = roaring_bitmap_andnot (esp_objects_get_all (store), near);
  EspIdSet *objects = esp_formula_evaluate (query, store, near);
  g_autoptr (GArray) ids = esp_column_rank (dates, objects, limit);

  if (ids->len < limit
      || esp_column_get (dates, g_array_index (ids, guint32, limit - 1))
             <= esp_column_get_bound (dates, far))
    {
      g_autoptr (EspIdSet) others = esp_formula_evaluate (query, store, far);

      roaring_bitmap_or_inplace (objects, others);
    }

  return objects;
}

GArray *
esp_archive_search (EspArchive *self, const EspFormula *query, EspOrder order, guint limit,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects = order == ESP_ORDER_NEWEST && limit > 0 && limit <= FEW
                                     ? find_newest (visit->store, query, limit)
                                     : esp_formula_evaluate (query, visit->store, NULL);
  g_autoptr (GArray) ids = esp_column_rank (esp_store_get_column (visit->store, ESP_COLUMN_DATE),
                                            objects, order == ESP_ORDER_NEWEST ? limit : 0);

  if (order != ESP_ORDER_NEWEST)
    reorder (visit->store, query, order, ids);
  if (limit > 0 && ids->len > limit)
    g_array_set_size (ids, limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&ids) : NULL;
}
