/* Each object's row is what it shares with the features. The intents are the intersections of
 * rows, and those of the minimal concepts are the maximal rows, so no subset is ever searched. */

#include "concepts/esp-associative.h"

#include "base/esp-hash.h"

/* A set of features, as wide as need be. */
typedef struct
{
  guint n_words, n_features;
  guint64 words[];
} Mask;

/* The objects that share one row. Each feature splits the groups that it meets, so they form a tree
 * in which the way up from a group spells its row. */
typedef struct
{
  guint parent, feature;
  guint n_objects;
  guint split_by, split; /* The last feature that split it, plus one, and the group that made. */
} Group;

static Mask *
mask_new (guint n_words)
{
  Mask *mask = g_malloc0 (sizeof (Mask) + n_words * sizeof (guint64));

  mask->n_words = n_words;

  return mask;
}

static gboolean
mask_includes (const Mask *mask, const Mask *part)
{
  for (guint i = 0; i < mask->n_words; i++)
    if ((part->words[i] & ~mask->words[i]) != 0)
      return FALSE;

  return TRUE;
}

static Mask *
mask_new_meet (const Mask *one, const Mask *other)
{
  Mask *meet = mask_new (one->n_words);

  for (guint i = 0; i < meet->n_words; i++)
    {
      meet->words[i] = one->words[i] & other->words[i];
      meet->n_features += __builtin_popcountll (meet->words[i]);
    }

  return meet;
}

static guint
mask_hash (gconstpointer key)
{
  const Mask *mask = key;

  return (guint) esp_hash (mask->words, mask->n_words * sizeof (guint64));
}

static gboolean
mask_equal (gconstpointer one, gconstpointer other)
{
  return mask_includes (one, other) && mask_includes (other, one);
}

static int
compare_fullest_first (gconstpointer one, gconstpointer other)
{
  return (int) (*(const Mask **) other)->n_features - (int) (*(const Mask **) one)->n_features;
}

/* Moves each of @objects from its group to that group's child for @feature. */
static void
split_groups (GArray *groups, guint *group_of, guint feature, const EspIdSet *objects)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);

  for (guint i = 0; i < ids->len; i++)
    {
      guint *place = &group_of[g_array_index (ids, guint32, i)];
      Group *group = &g_array_index (groups, Group, *place);

      group->n_objects--;
      if (group->split_by == feature + 1)
        {
          *place = group->split;
          g_array_index (groups, Group, *place).n_objects++;
        }
      else
        {
          Group child = { .parent = *place, .feature = feature, .n_objects = 1 };

          group->split_by = feature + 1;
          group->split = *place = groups->len;
          g_array_append_val (groups, child);
        }
    }
}

/* The distinct rows as Mask, the fullest first. */
static GPtrArray *
find_rows (const EspIdSet *const *extents, guint n_features, const EspIdSet *domain)
{
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (Group));
  g_autofree guint *group_of = g_new0 (guint, (gsize) roaring_bitmap_maximum (domain) + 1);
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_free);
  Group root = { .n_objects = esp_id_set_count (domain) };

  g_array_append_val (groups, root);
  for (guint i = 0; i < n_features; i++)
    {
      g_autoptr (EspIdSet) objects = roaring_bitmap_and (extents[i], domain);

      split_groups (groups, group_of, i, objects);
    }

  for (guint i = 0; i < groups->len; i++)
    {
      const Group *all = (const Group *) groups->data;
      Mask *row;

      if (all[i].n_objects == 0)
        continue;

      row = mask_new (n_features / 64 + 1);
      for (guint up = i; up != 0; up = all[up].parent, row->n_features++)
        row->words[all[up].feature / 64] |= G_GUINT64_CONSTANT (1) << (all[up].feature % 64);
      g_ptr_array_add (rows, row);
    }

  g_ptr_array_sort (rows, compare_fullest_first);

  return rows;
}

/* The result borrows its masks from @rows. */
static GPtrArray *
find_maximal_rows (const GPtrArray *rows)
{
  GPtrArray *maximal = g_ptr_array_new ();

  for (guint i = 0; i < rows->len; i++)
    if (!g_ptr_array_find_with_equal_func (maximal, rows->pdata[i], (GEqualFunc) mask_includes,
                                           NULL))
      g_ptr_array_add (maximal, rows->pdata[i]);

  return maximal;
}

/* The intersections of rows, until there are @limit. */
static GPtrArray *
find_meets (const GPtrArray *rows, guint limit)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (mask_hash, mask_equal);
  GPtrArray *meets = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < rows->len && meets->len < limit; i++)
    {
      const Mask *row = rows->pdata[i];
      guint n_earlier = meets->len;

      /* What is there is closed under intersection, so a row among it adds nothing. */
      if (g_hash_table_contains (seen, row))
        continue;

      for (guint j = 0; j <= n_earlier && meets->len < limit; j++)
        {
          g_autofree Mask *meet = mask_new_meet (row, j == 0 ? row : meets->pdata[j - 1]);

          if (g_hash_table_contains (seen, meet))
            continue;

          g_hash_table_add (seen, meet);
          g_ptr_array_add (meets, g_steal_pointer (&meet));
        }
    }

  return meets;
}

static EspAssociative *
concept_new (const Mask *intent, const EspIdSet *const *extents, const guint *sizes,
             const EspIdSet *domain)
{
  EspAssociative *self = g_new0 (EspAssociative, 1);
  guint rarest = G_MAXUINT;

  self->intent = g_array_sized_new (FALSE, FALSE, sizeof (guint), intent->n_features);
  for (guint i = 0; i < intent->n_words; i++)
    for (guint64 bits = intent->words[i]; bits != 0; bits &= bits - 1)
      {
        guint feature = 64 * i + __builtin_ctzll (bits);

        g_array_append_val (self->intent, feature);
        if (rarest == G_MAXUINT || sizes[feature] < sizes[rarest])
          rarest = feature;
      }

  self->extent = roaring_bitmap_and (domain, rarest == G_MAXUINT ? domain : extents[rarest]);
  for (guint i = 0; i < self->intent->len; i++)
    roaring_bitmap_and_inplace (self->extent, extents[g_array_index (self->intent, guint, i)]);
  self->support = esp_id_set_count (self->extent);

  return self;
}

static int
compare_largest_first (gconstpointer one, gconstpointer other)
{
  guint support = (*(const EspAssociative **) one)->support;
  guint other_support = (*(const EspAssociative **) other)->support;

  return (support < other_support) - (support > other_support);
}

static GPtrArray *
make_concepts (const GPtrArray *intents, const EspIdSet *const *extents, guint n_features,
               const EspIdSet *domain)
{
  GPtrArray *concepts = g_ptr_array_new_full (intents->len, (GDestroyNotify) esp_associative_free);
  g_autofree guint *sizes = g_new0 (guint, n_features + 1);

  for (guint i = 0; i < n_features; i++)
    sizes[i] = esp_id_set_count (extents[i]);
  for (guint i = 0; i < intents->len; i++)
    g_ptr_array_add (concepts, concept_new (intents->pdata[i], extents, sizes, domain));
  g_ptr_array_sort (concepts, compare_largest_first);

  return concepts;
}

void
esp_associative_free (EspAssociative *self)
{
  g_array_unref (self->intent);
  esp_id_set_free (self->extent);
  g_free (self);
}

GPtrArray *
esp_associative_find_minimal (const EspIdSet *const *extents, guint n_features,
                              const EspIdSet *domain)
{
  g_autoptr (GPtrArray) rows = find_rows (extents, n_features, domain);
  g_autoptr (GPtrArray) intents = find_maximal_rows (rows);

  return make_concepts (intents, extents, n_features, domain);
}

GPtrArray *
esp_associative_find_all (const EspIdSet *const *extents, guint n_features, const EspIdSet *domain,
                          guint limit)
{
  guint most = limit == 0 ? G_MAXUINT : limit;
  g_autoptr (GPtrArray) rows = find_rows (extents, n_features, domain);
  g_autoptr (GPtrArray) intents = find_maximal_rows (rows);
  g_autoptr (GPtrArray) meets = find_meets (rows, most);
  g_autoptr (GHashTable) taken = g_hash_table_new (mask_hash, mask_equal);

  for (guint i = 0; i < intents->len; i++)
    g_hash_table_add (taken, intents->pdata[i]);
  for (guint i = 0; i < meets->len; i++)
    if (!g_hash_table_contains (taken, meets->pdata[i]))
      g_ptr_array_add (intents, meets->pdata[i]);
  g_ptr_array_set_size (intents, (int) MIN (intents->len, most));

  return make_concepts (intents, extents, n_features, domain);
}
