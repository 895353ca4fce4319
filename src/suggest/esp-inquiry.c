#include "suggest/esp-inquiry.h"

#include "store/esp-marks.h"
#include "store/esp-objects.h"
#include "suggest/esp-quotation.h"

#include <math.h>

/* Neighbours in the pool. Each is a record to unpack, and the models cost the cube of their number.
 */
#define POOL_SIZE 80

/* Objects with the same keywords give way to others, as far down as the last of the matches that
 * are considered, once they hold so many places. Fewer shows the models more of the rivals. */
#define PLACES_PER_SET 30
#define CONSIDERED_MAX 400

/* Messages of its thread that join them whatever they say. */
#define LINKED_MAX 3

/* The part of its likeness that the oldest object keeps when neighbours are chosen. */
#define STALE_LIKENESS 0.6f

/* Adds the latest evidence that the object is linked to, which need share no word with it. */
static void
add_thread (const EspInquiry *self, EspStore *store, const EspQuestion *question,
            GArray *neighbours)
{
  g_autoptr (EspIdSet) object = esp_id_set_new_single (question->id);
  g_autoptr (EspIdSet) thread = esp_objects_get_threads (store, object);
  g_autoptr (GArray) ids = NULL;
  guint n_linked = 0;

  roaring_bitmap_and_inplace (thread, question->evidence);
  roaring_bitmap_remove (thread, question->id);
  ids = esp_id_set_to_array (thread);
  for (guint i = ids->len; i-- > 0 && n_linked < LINKED_MAX;)
    {
      guint32 id = g_array_index (ids, guint32, i);
      g_autoptr (EspProfile) profile = esp_profile_get (store, id);

      /* The thread alone will not do: an object outside the evidence may have joined it up. */
      if (profile == NULL || !esp_profile_is_linked (self->profile, profile))
        continue;

      n_linked++;
      g_array_append_val (neighbours, id);
    }
}

static int
compare_farthest_first (gconstpointer one, gconstpointer other, gpointer census)
{
  guint32 first = *(const guint32 *) one, second = *(const guint32 *) other;
  guint64 first_gap = esp_census_get_gap (census, first);
  guint64 second_gap = esp_census_get_gap (census, second);

  if (first_gap != second_gap)
    return first_gap > second_gap ? -1 : 1;

  return (first > second) - (first < second);
}

/* The ids of the most alike matches, with room made for the rarer keywords. */
static GArray *
select_varied (const EspInquiry *self)
{
  GArray *ids = esp_clues_select_matches (self->clues, CONSIDERED_MAX);
  g_autoptr (GArray) passed = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint *places = g_new0 (guint, self->labels->sets->len);
  guint n_kept = 0;

  for (guint i = 0; i < ids->len && n_kept < POOL_SIZE; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);

      if (places[esp_labels_get_set (self->labels, id)]++ < PLACES_PER_SET)
        g_array_index (ids, guint32, n_kept++) = id;
      else
        g_array_append_val (passed, id);
    }
  g_array_set_size (ids, n_kept);

  return g_array_append_vals (ids, passed->data, MIN (passed->len, POOL_SIZE - n_kept));
}

static GArray *
choose_neighbours (const EspInquiry *self, EspStore *store, const EspQuestion *question)
{
  GArray *neighbours;

  for (guint i = 0; i < self->clues->matches->len; i++)
    {
      EspMatching *match = &g_array_index (self->clues->matches, EspMatching, i);

      match->freshness = self->census->freshness[esp_census_get_distance (self->census, match->id)];
      match->likeness *= STALE_LIKENESS + (1 - STALE_LIKENESS) * match->freshness;
    }

  neighbours = select_varied (self);
  g_array_append_vals (neighbours, self->census->latest,
                       MIN (self->census->n_objects, ESP_N_LATEST));
  if (self->profile->root != 0)
    add_thread (self, store, question, neighbours);

  /* Each model replays them in this order, towards the object's date. */
  g_array_sort_with_data (neighbours, compare_farthest_first, self->census);
  for (guint i = neighbours->len; i-- > 1;)
    if (g_array_index (neighbours, guint32, i) == g_array_index (neighbours, guint32, i - 1))
      g_array_remove_index (neighbours, i);

  return neighbours;
}

static float *
estimate_promise (const EspInquiry *self, const EspNeighbourhood *near, const EspQuestion *question)
{
  g_autofree float *names = esp_signals_find_names (self);
  g_autofree float *followers = esp_signals_find_followers (self, question->own);
  float *promise = g_new0 (float, self->labels->keywords->len + 1);
  guint keyword;

  for (guint i = 0; i < self->pool->n_members; i++)
    for (guint32 set = esp_labels_get_set (self->labels, self->pool->ids[i]);
         esp_labels_next (self->labels, &set, &keyword);)
      promise[keyword] +=
          near->fresh_votes[i] + near->regressions[0].shares[i] + near->regressions[1].shares[i];

  for (keyword = 0; keyword < self->labels->keywords->len; keyword++)
    {
      const EspUsage *usage = &self->census->usage[keyword];

      promise[keyword] = MAX (promise[keyword], 0) + names[keyword] / 2 + followers[keyword]
                         + (usage->lately[1] + usage->lately[2]) / 8
                         + (float) usage->count / (float) self->census->n_objects / 100;
      if (usage->count == 0 || (question->barred != NULL && question->barred[keyword]))
        promise[keyword] = 0;
    }

  for (guint i = 0; i < question->own->len; i++)
    promise[g_array_index (question->own, guint, i)] = 0;

  return promise;
}

static void
choose_contenders (EspInquiry *self, const float *promise)
{
  const EspLabels *labels = self->labels;
  g_autoptr (GArray) best = esp_scores_select (promise, labels->keywords->len, ESP_CONTENDERS_MAX);
  g_autofree guint16 *bits = g_new0 (guint16, labels->keywords->len + 1);

  for (guint i = 0; i < best->len && promise[g_array_index (best, guint32, i)] > 0; i++)
    {
      EspContender *contender = &self->contenders[self->n_contenders++];

      contender->keyword = g_array_index (best, guint32, i);
      contender->n_counter_examples =
          self->census->n_objects - self->census->usage[contender->keyword].count;
      bits[contender->keyword] = 1U << i;
    }

  self->set_masks = g_new0 (guint16, labels->sets->len);
  for (guint32 set = 1; set < labels->sets->len; set++)
    {
      const EspLabelSet *link = &g_array_index (labels->sets, EspLabelSet, set);

      self->set_masks[set] = self->set_masks[link->rest] | bits[link->keyword];
    }
}

static void
weigh_rejections (EspInquiry *self, EspStore *store, const EspNeighbourhood *near)
{
  for (guint i = 0; i < self->n_contenders; i++)
    {
      EspContender *contender = &self->contenders[i];
      const EspIdSet *rejecters = esp_marks_get (store, ESP_MARK_REJECTED,
                                                 self->labels->keywords->pdata[contender->keyword],
                                                 ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE);
      float against = 0, total = 1e-6f;

      /* The sixth power: a rejection tells against its like, and hardly beyond. */
      for (guint member = 0; member < self->pool->n_members; member++)
        {
          guint32 id = self->pool->ids[member];
          float weight = near->fresh_votes[member] * near->votes[member];

          if (roaring_bitmap_contains (rejecters, id))
            against += weight;
          else if ((esp_inquiry_get_mask (self, id) >> i) & 1)
            total += weight;
        }
      contender->rejection = against / (against + total);
    }
}

EspInquiry *
esp_inquiry_new (EspStore *store, const EspQuestion *question, float **promise)
{
  g_autoptr (EspInquiry) self = g_new0 (EspInquiry, 1);
  g_auto (EspNeighbourhood) near = { 0 };
  g_autoptr (GArray) neighbours = NULL;
  g_autofree float *estimates = NULL;

  self->terms = g_ptr_array_new_with_free_func (g_free);
  self->profile = esp_profile_load (store, question->id, self->terms);
  if (self->profile == NULL)
    return NULL;

  self->labels = esp_labels_get (store);
  self->census = esp_census_new (store, self->labels, question->evidence, question->id);
  self->clues = esp_clues_new (store, self->profile->features, self->terms, question->background,
                               question->id);
  esp_clues_follow (self->clues, store, question->evidence, question->background, question->id);
  neighbours = choose_neighbours (self, store, question);
  self->pool = esp_pool_new (store, self->profile, self->clues, neighbours);

  self->quoted = esp_quotation_measure (store, question->id, self->pool);

  esp_neighbourhood_init (&near, self);
  estimates = estimate_promise (self, &near, question);
  choose_contenders (self, estimates);

  esp_signals_from_neighbours (self, &near);
  esp_signals_from_clues (self);
  esp_signals_from_use (self, &near, question->own);
  weigh_rejections (self, store, &near);

  if (promise != NULL)
    *promise = g_steal_pointer (&estimates);

  return g_steal_pointer (&self);
}

void
esp_inquiry_free (EspInquiry *self)
{
  g_clear_pointer (&self->pool, esp_pool_free);
  g_clear_pointer (&self->clues, esp_clues_free);
  g_clear_pointer (&self->census, esp_census_free);
  esp_profile_unref (self->profile);
  g_ptr_array_unref (self->terms);
  g_free (self->quoted);
  g_free (self->set_masks);
  g_free (self);
}
