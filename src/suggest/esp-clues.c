#include "suggest/esp-clues.h"

#include "store/esp-column.h"
#include "store/esp-index.h"
#include "store/esp-objects.h"

#include <math.h>
#include <string.h>

/* Postings walked for one object: at least so many, and one for every few objects of a larger
 * archive. More lets common words speak, and takes longer. */
#define POSTINGS_BUDGET 50000
#define OBJECTS_PER_POSTING 4

/* Rarity is judged as if the archive had so many more objects, all unlike this one. Otherwise what
 * the few objects of a new archive share would count for nothing. */
#define UNSEEN_OBJECTS 40

/* The sender and the list are followed as if they were so many times rarer. */
#define SENDER_PREFERENCE 16

/* Extents kept with a connection for replays, in ids. */
#define KEPT_POSTINGS_MAX (32 << 20)

/* A scale of 1, were it to fit a byte. */
#define SCALE_UNIT 360

const float esp_view_weights[ESP_N_VIEWS] = { 0.1f, 0.1f, 0.2f, 0.4f, 0.1f, 0.1f };

typedef struct
{
  GHashTable *by_term;
  gsize size;
} Extents;

static void
extents_free (gpointer data)
{
  Extents *extents = data;

  g_hash_table_unref (extents->by_term);
  g_free (extents);
}

/* Good until the next call. */
static const EspIdSet *
get_extent (EspStore *store, const char *term)
{
  static const char key;
  Extents *extents = esp_store_recall (store, &key);
  EspIdSet *extent;

  if (extents == NULL)
    {
      extents = g_new0 (Extents, 1);
      extents->by_term = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, esp_id_set_free);
      esp_store_keep (store, &key, ESP_DEPENDS_ON_OBJECTS, extents, extents_free);
    }

  extent = g_hash_table_lookup (extents->by_term, term);
  if (extent != NULL)
    return extent;

  if (extents->size > KEPT_POSTINGS_MAX)
    {
      g_hash_table_remove_all (extents->by_term);
      extents->size = 0;
    }

  extent = esp_index_lookup (store, term);
  extents->size += esp_id_set_count (extent) + 128; /* What an empty set takes. */
  g_hash_table_insert (extents->by_term, g_strdup (term), extent);

  return extent;
}

static guint
count_within (EspStore *store, const char *term, const EspIdSet *background, guint32 id)
{
  const EspIdSet *extent = get_extent (store, term);

  return roaring_bitmap_and_cardinality (extent, background)
         + (roaring_bitmap_contains (extent, id) && !roaring_bitmap_contains (background, id));
}

EspClues *
esp_clues_new (EspStore *store, const EspFeature *features, const GPtrArray *terms,
               const EspIdSet *background, guint32 id)
{
  EspClues *self = g_new0 (EspClues, 1);
  const char *chosen[ESP_CLUES_MAX];

  self->n_background = background == NULL ? esp_id_set_count (esp_objects_get_all (store))
                                          : esp_id_set_count (background)
                                                + !roaring_bitmap_contains (background, id);
  self->clues = g_array_new (FALSE, FALSE, sizeof (EspClue));
  self->matches = g_array_new (FALSE, FALSE, sizeof (EspMatching));
  self->postings = g_array_sized_new (FALSE, FALSE, sizeof (guint32), POSTINGS_BUDGET);

  for (guint i = 0; i < terms->len && self->clues->len < ESP_CLUES_MAX; i++)
    if (terms->pdata[i] != NULL)
      {
        EspClue clue = { terms->pdata[i], features[i].key, features[i].weight };

        chosen[self->clues->len] = clue.term;
        g_array_append_val (self->clues, clue);
      }

  if (background == NULL)
    self->lookup = esp_lookup_new (store, chosen, self->clues->len);
  for (guint i = 0; i < self->clues->len; i++)
    {
      EspClue *clue = &g_array_index (self->clues, EspClue, i);

      clue->frequency = background == NULL ? esp_lookup_count (self->lookup, i)
                                           : count_within (store, clue->term, background, id);
      clue->rarity =
          logf (((float) self->n_background + UNSEEN_OBJECTS) / ((float) clue->frequency + 0.5f));
    }

  return self;
}

void
esp_clues_free (EspClues *self)
{
  g_clear_pointer (&self->lookup, esp_lookup_free);
  g_array_unref (self->clues);
  g_array_unref (self->matches);
  g_array_unref (self->postings);
  g_free (self);
}

static void
choose_followed (EspClues *self)
{
  g_autofree float *merits = g_new (float, self->clues->len + 1);
  g_autoptr (GArray) order = NULL;
  guint budget = MAX (POSTINGS_BUDGET, self->n_background / OBJECTS_PER_POSTING);

  for (guint i = 0; i < self->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (self->clues, EspClue, i);
      gboolean is_sender =
          esp_feature_get_view (clue->key) == ESP_VIEW_FROM && esp_term_is_value (clue->term);

      merits[i] =
          clue->weight * (is_sender ? SENDER_PREFERENCE : 1) / ((float) clue->frequency + 1);
    }

  order = esp_scores_select (merits, self->clues->len, self->clues->len);
  for (guint i = 0; i < order->len; i++)
    {
      EspClue *clue = &g_array_index (self->clues, EspClue, g_array_index (order, guint32, i));

      clue->followed = clue->frequency <= budget;
      if (clue->followed)
        budget -= clue->frequency;
    }
}

static void
collect_within (EspStore *store, const char *term, const EspIdSet *background, GArray *ids)
{
  g_autoptr (EspIdSet) within = roaring_bitmap_and (get_extent (store, term), background);
  guint start = ids->len;

  g_array_set_size (ids, start + esp_id_set_count (within));
  roaring_bitmap_to_uint32_array (within, &g_array_index (ids, guint32, start));
}

/* Which ids are matches, and where each stands among them. */
typedef struct
{
  guint32 bits;
  guint32 before;
} Word;

static guint8
get_scale (guint length)
{
  return SCALE_UNIT / sqrtf ((float) length + 2);
}

static void
make_matches (EspClues *self, EspStore *store, const guint32 *ids, guint n_ids)
{
  g_autofree gint64 *lengths = g_new (gint64, n_ids + 1);
  guint8 usual_scales[256];

  for (guint length = 0; length < G_N_ELEMENTS (usual_scales); length++)
    usual_scales[length] = get_scale (length);

  esp_column_gather (esp_store_get_column (store, ESP_COLUMN_LENGTHS), ids, n_ids, lengths);
  g_array_set_size (self->matches, n_ids);
  for (guint i = 0; i < n_ids; i++)
    {
      EspMatching *match = &g_array_index (self->matches, EspMatching, i);

      *match = (EspMatching){ ids[i] };
      for (guint view = 0; view <= ESP_VIEW_TEXT; view++)
        {
          guint length = esp_lengths_get (lengths[i], view);

          match->scales[view] =
              length < G_N_ELEMENTS (usual_scales) ? usual_scales[length] : get_scale (length);
        }
    }
}

/* Makes a match of each target among the ids in the postings, in order of id. The result is by id
 * divided by 32, and its last word, which is empty, stands for all later ids. Free it. */
static Word *
find_matches (EspClues *self, EspStore *store, const EspIdSet *targets, guint32 id, guint32 n_words)
{
  const guint32 *postings = (guint32 *) (gpointer) self->postings->data;
  g_autofree guint32 *ids = g_new (guint32, self->postings->len + 1);
  Word *words = g_new0 (Word, n_words);
  guint n_matches = 0;

  for (guint i = 0; i < self->postings->len; i++)
    words[MIN (postings[i] / 32, n_words - 1)].bits |= 1U << (postings[i] % 32);
  words[MIN (id / 32, n_words - 1)].bits &= ~(1U << (id % 32));
  words[n_words - 1].bits = 0;

  for (guint32 word = 0; word < n_words; word++)
    {
      words[word].before = n_matches;
      for (guint32 bits = words[word].bits; bits != 0; bits &= bits - 1)
        {
          guint32 match = 32 * word + __builtin_ctz (bits);

          if (roaring_bitmap_contains (targets, match))
            ids[n_matches++] = match;
          else
            words[word].bits ^= 1U << (match % 32);
        }
    }

  make_matches (self, store, ids, n_matches);

  return words;
}

/* Turns the postings from ids into places in the matches, and drops those that are no match. */
static void
place_postings (EspClues *self, const Word *words, guint32 n_words, guint32 id)
{
  guint32 *postings = (guint32 *) (gpointer) self->postings->data;
  guint n_kept = 0;

  for (guint i = 0; i < self->clues->len; i++)
    {
      EspClue *clue = &g_array_index (self->clues, EspClue, i);
      guint start = n_kept;
      gboolean held = FALSE;

      for (guint j = clue->start, end = clue->end; j < end; j++)
        {
          Word word = words[MIN (postings[j] / 32, n_words - 1)];
          guint32 bit = 1U << (postings[j] % 32);

          held |= postings[j] == id;
          postings[n_kept] = word.before + __builtin_popcount (word.bits & (bit - 1));
          n_kept += (word.bits & bit) != 0;
        }
      clue->held = held;
      clue->start = start;
      clue->end = n_kept;
    }

  g_array_set_size (self->postings, n_kept);
}

G_STATIC_ASSERT ((int) ESP_VIEW_FROM == ESP_LENGTH_FROM && (int) ESP_VIEW_TO == ESP_LENGTH_TO
                 && (int) ESP_VIEW_SUBJECT == ESP_LENGTH_SUBJECT
                 && (int) ESP_VIEW_TEXT == ESP_LENGTH_BODY);

static void
score_matches (EspClues *self)
{
  float squares[ESP_N_VIEWS] = { 0 };
  float usual_rarity = logf ((float) self->n_background + 1) / 2;

  for (guint i = 0; i < self->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (self->clues, EspClue, i);

      squares[esp_feature_get_view (clue->key)] += powf (clue->weight * clue->rarity, 2);
    }

  for (guint i = 0; i < self->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (self->clues, EspClue, i);
      EspView view = esp_feature_get_view (clue->key);
      float worth = esp_view_weights[view] * clue->weight * clue->rarity * clue->rarity
                    / (sqrtf (squares[view]) * usual_rarity * SCALE_UNIT);

      for (guint j = clue->start; j < clue->end; j++)
        {
          EspMatching *match = &g_array_index (self->matches, EspMatching,
                                               g_array_index (self->postings, guint32, j));

          match->likeness += worth * (float) match->scales[view];
        }
    }
}

void
esp_clues_follow (EspClues *self, EspStore *store, const EspIdSet *targets,
                  const EspIdSet *background, guint32 id)
{
  guint32 n_words = roaring_bitmap_maximum (targets) / 32 + 2;
  g_autofree Word *words = NULL;

  choose_followed (self);
  for (guint i = 0; i < self->clues->len; i++)
    {
      EspClue *clue = &g_array_index (self->clues, EspClue, i);

      clue->start = self->postings->len;
      if (clue->followed && background == NULL)
        esp_lookup_collect (self->lookup, i, self->postings);
      else if (clue->followed)
        collect_within (store, clue->term, background, self->postings);
      clue->end = self->postings->len;
    }

  words = find_matches (self, store, targets, id, n_words);
  place_postings (self, words, n_words, id);
  score_matches (self);
}

GArray *
esp_clues_select_matches (const EspClues *self, guint limit)
{
  g_autofree float *scores = g_new (float, self->matches->len + 1);
  GArray *best;

  for (guint i = 0; i < self->matches->len; i++)
    scores[i] = g_array_index (self->matches, EspMatching, i).likeness;

  best = esp_scores_select (scores, self->matches->len, limit);
  for (guint i = 0; i < best->len; i++)
    {
      guint32 *place = &g_array_index (best, guint32, i);

      *place = g_array_index (self->matches, EspMatching, *place).id;
    }

  return best;
}

GArray *
esp_scores_select (const float *scores, guint n_scores, guint limit)
{
  GArray *array = g_array_sized_new (FALSE, FALSE, sizeof (guint32), MIN (limit, n_scores) + 1);
  guint32 *best = &g_array_index (array, guint32, 0);
  guint n_best = 0;

  for (guint i = n_scores; i-- > 0 && limit > 0;)
    if (n_best < limit || scores[i] > scores[best[n_best - 1]])
      {
        guint last = n_best < limit ? n_best++ : n_best - 1, place = 0;

        for (guint left = last; left > 0;)
          {
            gboolean behind = scores[i] <= scores[best[place + left / 2]];

            place += behind ? left / 2 + 1 : 0;
            left = (left - behind) / 2;
          }
        memmove (best + place + 1, best + place, (last - place) * sizeof *best);
        best[place] = i;
      }

  return g_array_set_size (array, n_best);
}
