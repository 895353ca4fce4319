#include "suggest/esp-pool.h"

#include "suggest/esp-kernel.h"

#include <math.h>

/* A feature that one member alone has is taken to be this rare, beside one that no other object of
 * the archive has. */
#define LONE_RARITY 0.75f

/* Added to each squared length, so that sharing one common feature and no other is no match. */
#define UNSAID 1

/* One distinct feature of the pool. */
typedef struct
{
  guint32 key;
  guint32 n_holders;
  guint32 end; /* Of its holdings, once they are filled in. */
  float rarity;
} Entry;

typedef struct
{
  guint32 member;
  float weight;
} Holding;

typedef struct
{
  guint32 *table; /* Places in entries, from 1. */
  guint32 mask;
  Entry *entries;
  guint n_entries;
  guint32 *places; /* For each feature of each member in turn. */
  Holding *holdings;
} Vocabulary;

static void
vocabulary_clear (Vocabulary *self)
{
  g_free (self->table);
  g_free (self->entries);
  g_free (self->places);
  g_free (self->holdings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Vocabulary, vocabulary_clear)

static inline guint32
intern (Vocabulary *self, guint32 key)
{
  guint32 slot = ((key >> 3) + key) & self->mask;

  for (; self->table[slot] != 0; slot = (slot + 1) & self->mask)
    if (self->entries[self->table[slot] - 1].key == key)
      return self->table[slot] - 1;

  self->entries[self->n_entries] = (Entry){ key };
  self->table[slot] = ++self->n_entries;

  return self->n_entries - 1;
}

static void
gather (Vocabulary *self, const EspPool *pool)
{
  guint total = 1;
  guint next = 0;

  for (guint member = 0; member <= pool->n_members; member++)
    total += pool->profiles[member]->n_features;

  self->mask = (2U << g_bit_storage (total)) - 1;
  self->table = g_new0 (guint32, self->mask + 1);
  self->entries = g_new (Entry, total);
  self->places = g_new (guint32, total);
  self->holdings = g_new (Holding, total);

  for (guint member = 0; member <= pool->n_members; member++)
    for (guint i = 0; i < pool->profiles[member]->n_features; i++)
      {
        self->places[next] = intern (self, pool->profiles[member]->features[i].key);
        self->entries[self->places[next++]].n_holders++;
      }
}

static void
judge_rarities (Vocabulary *self, const EspPool *pool, const EspClues *clues)
{
  guint side = pool->n_members + 1;
  g_autofree float *rarities = g_new0 (float, side + 1);
  float stretch = LONE_RARITY * logf ((float) clues->n_background + 1) / logf ((float) side + 1);
  guint32 start = 0;

  for (guint holders = 1; holders <= side; holders++)
    rarities[holders] = MAX (stretch, 1) * logf (((float) side + 1) / (float) holders);

  for (guint i = 0; i < self->n_entries; i++)
    {
      self->entries[i].rarity = rarities[self->entries[i].n_holders];
      self->entries[i].end = start;
      start += self->entries[i].n_holders;
    }

  for (guint i = 0; i < clues->clues->len; i++)
    {
      const EspClue *clue = &g_array_index (clues->clues, EspClue, i);

      self->entries[intern (self, clue->key)].rarity = clue->rarity;
    }
}

/* Lists each feature's holders, with weights that give each member's views length 1. */
static void
fill_holdings (Vocabulary *self, const EspPool *pool)
{
  const guint32 *places = self->places;

  for (guint member = 0; member <= pool->n_members; member++)
    {
      const EspProfile *profile = pool->profiles[member];
      float scales[ESP_N_VIEWS] = { 0 };

      for (guint i = 0; i < profile->n_features; i++)
        {
          float weight = profile->features[i].weight * self->entries[places[i]].rarity;

          scales[esp_feature_get_view (profile->features[i].key)] += weight * weight;
        }

      for (guint view = 0; view < ESP_N_VIEWS; view++)
        if (scales[view] > 0)
          {
            pool->cosines[view][(gsize) member * (pool->n_members + 2)] =
                scales[view] / (scales[view] + UNSAID);
            scales[view] = 1 / sqrtf (scales[view] + UNSAID);
          }

      for (guint i = 0; i < profile->n_features; i++)
        {
          Entry *entry = &self->entries[places[i]];
          float scale = scales[esp_feature_get_view (entry->key)];

          self->holdings[entry->end++] =
              (Holding){ member, profile->features[i].weight * entry->rarity * scale };
        }
      places += profile->n_features;
    }
}

static void
multiply (const Vocabulary *self, EspPool *pool)
{
  gsize side = pool->n_members + 1;

  for (guint i = 0; i < self->n_entries; i++)
    {
      const Entry *entry = &self->entries[i];
      const Holding *holdings = self->holdings + entry->end - entry->n_holders;

      for (guint one = 1; one < entry->n_holders; one++)
        {
          float *row =
              pool->cosines[esp_feature_get_view (entry->key)] + holdings[one].member * side;
          float weight = holdings[one].weight;

          for (guint other = 0; other < one; other++)
            row[holdings[other].member] += weight * holdings[other].weight;
        }
    }
}

EspPool *
esp_pool_new (EspStore *store, EspProfile *object, const EspClues *clues, const GArray *ids)
{
  g_auto (Vocabulary) vocabulary = { 0 };
  EspPool *self = g_new0 (EspPool, 1);

  self->ids = g_new0 (guint32, ids->len + 1);
  self->profiles = g_new (EspProfile *, ids->len + 1);
  for (guint i = 0; i < ids->len; i++)
    {
      self->ids[self->n_members] = g_array_index (ids, guint32, i);
      self->profiles[self->n_members] = esp_profile_get (store, self->ids[self->n_members]);
      self->n_members += self->profiles[self->n_members] != NULL;
    }
  self->profiles[self->n_members] = g_rc_box_acquire (object);

  for (guint view = 0; view < ESP_N_VIEWS; view++)
    self->cosines[view] = g_new0 (float, (gsize) (self->n_members + 1) * (self->n_members + 1));

  gather (&vocabulary, self);
  judge_rarities (&vocabulary, self, clues);
  fill_holdings (&vocabulary, self);
  multiply (&vocabulary, self);

  return self;
}

void
esp_pool_free (EspPool *self)
{
  for (guint member = 0; member <= self->n_members; member++)
    esp_profile_unref (self->profiles[member]);
  for (guint view = 0; view < ESP_N_VIEWS; view++)
    g_free (self->cosines[view]);
  g_free (self->profiles);
  g_free (self->ids);
  g_free (self);
}

float *
esp_pool_mix (const EspPool *self, const float weights[ESP_N_VIEWS])
{
  gsize side = self->n_members + 1;
  float *mixed = g_new0 (float, side *side);

  for (guint view = 0; view < ESP_N_VIEWS; view++)
    for (gsize row = 0; row < side; row++)
      esp_add_scaled (mixed + row * side, self->cosines[view] + row * side, weights[view], row + 1);

  return mixed;
}
