/* Fewer crossings: barycentre sweeps, then sifting, from several starts. */

#include "concepts/esp-layers.h"

#include <math.h>

/* The crossings that are accepted to keep two vertices in the order that they had. */
#define SWAP_COST 3

/* Starts to try: at most so many, and fewer when the squares of the layers' sizes add up to more
 * than a share of the effort. Each start may save crossings and takes as long as the last. */
#define STARTS_MAX 60
#define STARTS_MIN 4
#define EFFORT 40000

#define SWEEPS 2

static EspVertex *
get_vertex (const GPtrArray *layer, guint place)
{
  return layer->pdata[place];
}

static void
number (GPtrArray *layer)
{
  for (guint i = 0; i < layer->len; i++)
    get_vertex (layer, i)->place = i;
}

static int
compare_ranks (gconstpointer one, gconstpointer other)
{
  const EspVertex *first = *(EspVertex *const *) one, *second = *(EspVertex *const *) other;

  return (first->rank > second->rank) - (first->rank < second->rank);
}

static void
sort_by_rank (GPtrArray *layer)
{
  g_ptr_array_sort (layer, compare_ranks);
  number (layer);
}

static void
sort_by_barycentre (GPtrArray *layer, const GPtrArray *fixed, gboolean downwards)
{
  for (guint i = 0; i < layer->len; i++)
    {
      EspVertex *vertex = get_vertex (layer, i);
      const GPtrArray *neighbours = downwards ? vertex->above : vertex->below;

      vertex->rank = neighbours->len > 0 ? 0 : (i + 0.5) * fixed->len / layer->len - 0.5;
      for (guint j = 0; j < neighbours->len; j++)
        vertex->rank += (double) get_vertex (neighbours, j)->place / neighbours->len;
    }
  sort_by_rank (layer);
}

static void
sweep (GPtrArray *layers, gboolean downwards)
{
  for (guint i = 1; i < layers->len; i++)
    {
      guint moving = downwards ? i : layers->len - 1 - i;

      sort_by_barycentre (layers->pdata[moving], layers->pdata[downwards ? moving - 1 : moving + 1],
                          downwards);
    }
}

static int
count_crossings (const GPtrArray *of_left, const GPtrArray *of_right)
{
  int crossings = 0;

  for (guint i = 0; i < of_left->len; i++)
    for (guint j = 0; j < of_right->len; j++)
      crossings += get_vertex (of_left, i)->place > get_vertex (of_right, j)->place;

  return crossings;
}

static int
get_pair_cost (const EspVertex *left, const EspVertex *right)
{
  return count_crossings (left->above, right->above) + count_crossings (left->below, right->below)
         + (left->seed > right->seed ? SWAP_COST : 0);
}

/* Moves the vertex to its cheapest place, and returns whether that saved anything. */
static gboolean
sift (GPtrArray *layer, EspVertex *vertex)
{
  int best_change = 0, best = (int) vertex->place;

  for (int step = -1; step <= 1; step += 2)
    for (int i = (int) vertex->place + step, change = 0; i >= 0 && i < (int) layer->len; i += step)
      {
        const EspVertex *other = get_vertex (layer, i);

        change += step * (get_pair_cost (other, vertex) - get_pair_cost (vertex, other));
        if (change < best_change)
          {
            best_change = change;
            best = i;
          }
      }

  g_ptr_array_insert (layer, best, g_ptr_array_steal_index (layer, vertex->place));
  number (layer);

  return best_change < 0;
}

static void
sift_all (GPtrArray *layers)
{
  for (gboolean better = TRUE; better;)
    {
      better = FALSE;
      for (guint i = 0; i < layers->len; i++)
        for (guint j = 0; j < ((GPtrArray *) layers->pdata[i])->len; j++)
          better |= sift (layers->pdata[i], get_vertex (layers->pdata[i], j));
    }
}

static guint
get_cost (const GPtrArray *layers, guint swap_cost)
{
  guint cost = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *layer = layers->pdata[i];

      for (guint right = 0; right < layer->len; right++)
        for (guint left = 0; left < right; left++)
          cost +=
              count_crossings (get_vertex (layer, left)->below, get_vertex (layer, right)->below)
              + (get_vertex (layer, left)->seed > get_vertex (layer, right)->seed) * swap_cost;
    }

  return cost;
}

/* The first start is the previous picture, or else the order given. The others are random. */
static void
start (GPtrArray *layers, guint attempt, GRand *random)
{
  for (guint i = 0; i < layers->len; i++)
    {
      GPtrArray *layer = layers->pdata[i];

      if (attempt == 0 && i > 0)
        sort_by_barycentre (layer, layers->pdata[i - 1], TRUE);
      for (guint j = 0; j < layer->len; j++)
        {
          EspVertex *vertex = get_vertex (layer, j);

          if (attempt > 0)
            vertex->rank = g_rand_double (random);
          else if (!isnan (vertex->seed))
            vertex->rank = vertex->seed;
          else
            vertex->rank = j > 0 ? get_vertex (layer, j - 1)->rank : -G_MAXDOUBLE;
        }
      sort_by_rank (layer);
    }

  for (guint i = 0; attempt > 0 && i < 2 * SWEEPS + attempt % 2; i++)
    sweep (layers, i % 2 == 1);
}

static gpointer
copy_layer (gconstpointer layer, gpointer data)
{
  return g_ptr_array_copy ((GPtrArray *) layer, NULL, NULL);
}

guint
esp_layers_order (GPtrArray *layers)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) best = NULL;
  guint best_cost = G_MAXUINT, work = 1;

  for (guint i = 0; i < layers->len; i++)
    work += ((GPtrArray *) layers->pdata[i])->len * ((GPtrArray *) layers->pdata[i])->len;

  for (guint i = 0; best_cost > 0 && i < CLAMP (EFFORT / work, STARTS_MIN, STARTS_MAX); i++)
    {
      guint cost;

      start (layers, i, random);
      sift_all (layers);
      cost = get_cost (layers, SWAP_COST);
      if (cost < best_cost)
        {
          g_clear_pointer (&best, g_ptr_array_unref);
          best = g_ptr_array_copy (layers, copy_layer, NULL);
          best_cost = cost;
        }
    }

  for (guint i = 0; i < layers->len; i++)
    {
      gpointer last = layers->pdata[i];

      layers->pdata[i] = best->pdata[i];
      best->pdata[i] = last;
      number (layers->pdata[i]);
    }

  return get_cost (layers, 0);
}
