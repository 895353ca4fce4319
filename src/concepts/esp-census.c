/* Counting concepts in the manner of Andrews's In-Close: depth first, each concept reached only
 * from its canonical parent, and nothing stored. */

#include "concepts/esp-census.h"

#include <glib/gi18n.h>

#include "base/esp-error.h"

/* Concepts counted before the size of the whole is estimated. Lower refuses sooner, and makes more
 * of the ordinary counts pay for an estimate. */
#define ESTIMATE_AFTER 500000

/* Extents that stand for all in an estimate: more are surer and slower. */
#define ESTIMATE_SAMPLE 1000

/* How far above the limit an estimate must be to be believed. */
#define ESTIMATE_MARGIN 1.5

/* What one depth of the search needs, allocated when the search first gets there. */
typedef struct
{
  EspExtent *extent;
  guint64 *open;     /* Attributes that some of the extent may have, but not all. */
  guint *candidates; /* Those that may still give a canonical child, here or below. */
  guint *children;   /* Places in candidates. */
} Level;

typedef struct
{
  EspContext *context, *rows;
  Level *levels;
  EspExtent *scratch;
  guint *covers; /* NULL unless edges are counted. */
  guint64 most;
  double estimate;
  EspCensus census;
} Search;

static int
compare_supports (gconstpointer one, gconstpointer other, gpointer data)
{
  const guint *supports = data;
  guint first = supports[*(const guint *) one], second = supports[*(const guint *) other];

  return (first > second) - (first < second);
}

/* By the first attribute that only one of the two has. */
static int
compare_rows (gconstpointer one, gconstpointer other, gpointer data)
{
  const EspContext *rows = data;
  const guint64 *first = esp_context_column (rows, *(const guint *) one);
  const guint64 *second = esp_context_column (rows, *(const guint *) other);

  for (gsize i = 0; i < rows->column_words; i++)
    if (first[i] != second[i])
      return (first[i] >> __builtin_ctzll (first[i] ^ second[i]) & 1) != 0 ? -1 : 1;

  return 0;
}

static EspContext *
sort_columns (const EspContext *context, GArray *order, GCompareDataFunc compare, gpointer data)
{
  EspContext *sorted = esp_context_new (context->n_objects, order->len);

  g_array_sort_with_data (order, compare, data);
  for (guint i = 0; i < order->len; i++)
    memcpy (esp_context_column (sorted, i),
            esp_context_column (context, g_array_index (order, guint, i)),
            context->column_words * sizeof (guint64));

  return sorted;
}

/* Rare attributes first, so that extents shrink early, and like objects together, so that they take
 * few blocks. Returns the rows. */
static EspContext *
arrange (const EspContext *context)
{
  g_autofree guint *supports = g_new (guint, context->n_attributes + 1);
  g_autoptr (GArray) attributes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (EspExtent) all = esp_context_get_extent (context, NULL);
  g_autoptr (GArray) objects = esp_extent_list (all, G_MAXUINT);
  g_autoptr (EspContext) by_support = NULL;
  g_autoptr (EspContext) rows = NULL;

  for (guint i = 0; i < context->n_attributes; i++)
    {
      supports[i] = esp_bits_count (esp_context_column (context, i), context->column_words);
      g_array_append_val (attributes, i);
    }
  by_support = sort_columns (context, attributes, compare_supports, supports);
  rows = esp_context_transpose (by_support);

  return sort_columns (rows, objects, compare_rows, rows);
}

static Level *
get_level (Search *self, guint depth)
{
  Level *level = &self->levels[depth];

  if (level->extent == NULL)
    {
      level->extent = esp_extent_new (self->context->column_words);
      level->open = g_new0 (guint64, self->context->intent_words);
      level->candidates = g_new (guint, self->context->n_attributes + 1);
      level->children = g_new (guint, self->context->n_attributes + 1);
    }

  return level;
}

/* The first open attribute before @attribute that all of @meet have, else @attribute. Only those of
 * its first and last objects can be. */
static inline guint
find_witness (const Search *self, const EspExtent *meet, const guint64 *open, guint attribute)
{
  const EspBlock *head = meet->blocks, *tail = head + meet->n_blocks - 1;
  guint last_object = (tail->index + 1) * ESP_BITS_PER_WORD - 1 - __builtin_clzll (tail->bits);
  const guint64 *first = esp_context_column (self->rows, esp_bits_first (head->bits, head->index));
  const guint64 *last = esp_context_column (self->rows, last_object);

  for (gsize i = 0; i <= attribute / ESP_BITS_PER_WORD; i++)
    for (guint64 word = first[i] & last[i] & open[i]; word != 0; word &= word - 1)
      {
        guint witness = esp_bits_first (word, i);

        if (witness >= attribute
            || esp_extent_within (meet, esp_context_column (self->context, witness)))
          return MIN (witness, attribute);
      }

  return attribute;
}

static void
count_covers (Search *self, Level *level, gboolean is_bottom)
{
  guint n_open = 0;

  for (gsize i = 0; i < self->context->intent_words; i++)
    for (guint64 word = level->open[i]; word != 0; word &= word - 1)
      {
        guint attribute = esp_bits_first (word, i);

        esp_extent_meet (level->extent, esp_context_column (self->context, attribute),
                         self->scratch);
        if (self->scratch->n_blocks > 0)
          self->covers[n_open++] = attribute;
        else
          esp_bits_remove (level->open, attribute);
      }

  if (n_open > 0)
    self->census.edges +=
        esp_context_keep_covers (self->context, level->extent, self->covers, n_open, self->scratch);
  else if (!is_bottom)
    self->census.edges++;
}

static gboolean
is_too_large (Search *self)
{
  if (self->census.concepts == ESTIMATE_AFTER)
    self->estimate = esp_census_estimate (self->context, self->most * ESTIMATE_MARGIN);

  return self->census.concepts > self->most || self->estimate > self->most * ESTIMATE_MARGIN;
}

/* Counts the concept at @depth and those that it generates with attributes from @start on. */
static gboolean
visit (Search *self, guint depth, guint start, const guint *inherited, guint n_inherited,
       guint n_shared)
{
  Level *level = &self->levels[depth], *next = get_level (self, depth + 1);
  guint n_candidates = 0, n_children = 0;

  self->census.concepts++;
  if (is_too_large (self))
    return FALSE;

  for (guint i = 0; i < n_inherited; i++)
    {
      guint attribute = inherited[i], witness;
      gboolean lost = esp_extent_meet (level->extent, esp_context_column (self->context, attribute),
                                       next->extent);

      if (!lost || next->extent->n_blocks == 0)
        {
          n_shared += !lost;
          esp_bits_remove (level->open, attribute);
          continue;
        }

      /* A witness before the start joins no intent below, so it would fail there too. */
      witness = find_witness (self, next->extent, level->open, attribute);
      if (witness == attribute)
        level->children[n_children++] = n_candidates;
      if (witness >= start)
        level->candidates[n_candidates++] = attribute;
    }

  if (self->covers != NULL)
    count_covers (self, level, n_shared == self->context->n_attributes);

  for (guint i = 0; i < n_children; i++)
    {
      guint place = level->children[i], attribute = level->candidates[place];

      esp_extent_meet (level->extent, esp_context_column (self->context, attribute), next->extent);
      memcpy (next->open, level->open, self->context->intent_words * sizeof (guint64));
      esp_bits_remove (next->open, attribute);
      if (!visit (self, depth + 1, attribute + 1, level->candidates + place + 1,
                  n_candidates - place - 1, n_shared + 1))
        return FALSE;
    }

  return TRUE;
}

static gboolean
run (Search *self)
{
  const EspContext *context = self->context;
  g_autoptr (EspExtent) top = esp_context_get_extent (context, NULL);
  g_autoptr (EspExtent) bottom = esp_context_get_extent (context, self->rows->present);
  g_autofree guint *attributes = g_new (guint, context->n_attributes + 1);
  Level *level = get_level (self, 0);

  esp_extent_meet (top, context->present, level->extent);
  for (guint i = 0; i < context->n_attributes; i++)
    {
      attributes[i] = i;
      esp_bits_add (level->open, i);
    }

  /* The search meets only the concepts that have objects. */
  self->census.concepts = bottom->n_blocks == 0;

  return top->n_blocks == 0 || visit (self, 0, 0, attributes, context->n_attributes, 0);
}

gboolean
esp_census_take (const EspContext *context, gboolean with_edges, guint64 most, EspCensus *census,
                 GError **error)
{
  /* The dual lattice has the same counts, and the search is faster with few attributes. */
  gboolean wide = context->n_attributes > context->n_objects
                  && esp_bits_count (context->present, context->column_words) == context->n_objects;
  g_autoptr (EspContext) dual = wide ? esp_context_transpose (context) : NULL;
  g_autoptr (EspContext) rows = arrange (wide ? dual : context);
  g_autoptr (EspContext) columns = esp_context_transpose (rows);
  g_autoptr (EspExtent) scratch = esp_extent_new (columns->column_words);
  g_autofree guint *covers = with_edges ? g_new (guint, columns->n_attributes + 1) : NULL;
  g_autofree Level *levels = g_new0 (Level, columns->n_attributes + 3);
  Search search = { columns, rows, levels, scratch, covers, most };
  gboolean counted = run (&search);

  for (Level *level = levels; level->extent != NULL; level++)
    {
      g_free (level->extent);
      g_free (level->open);
      g_free (level->candidates);
      g_free (level->children);
    }

  *census = search.census;
  if (!counted)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                 _ ("Its lattice has more than %'lu concepts, and would not fit in memory"),
                 (gulong) most);

  return counted;
}

/* Whether @meet, which @attribute cuts from @extent, is no extent of the attributes before it. */
static gboolean
is_new_extent (const EspContext *context, const EspExtent *extent, const EspExtent *meet,
               guint attribute)
{
  for (guint earlier = 0; earlier < attribute; earlier++)
    if (esp_extent_within (meet, esp_context_column (context, earlier))
        && !esp_extent_within (extent, esp_context_column (context, earlier)))
      return FALSE;

  return TRUE;
}

/* Attributes are added one by one, and each extent gives at most one new one. Whenever there are
 * too many, a random half is kept and counts double. */
double
esp_census_estimate (const EspContext *context, double enough)
{
  g_autoptr (GPtrArray) extents = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double weight = 1;

  g_ptr_array_add (extents, esp_context_get_extent (context, NULL));
  for (guint attribute = 0; attribute < context->n_attributes && weight * extents->len <= enough;
       attribute++)
    {
      for (guint i = 0, n_old = extents->len; i < n_old; i++)
        {
          const EspExtent *extent = extents->pdata[i];
          g_autoptr (EspExtent) meet = esp_extent_new (extent->n_blocks);

          if (esp_extent_meet (extent, esp_context_column (context, attribute), meet)
              && is_new_extent (context, extent, meet, attribute))
            g_ptr_array_add (extents, g_steal_pointer (&meet));
        }

      if (extents->len <= ESTIMATE_SAMPLE)
        continue;

      weight *= 2;
      for (guint i = extents->len; i-- > 0;)
        if (g_rand_boolean (random))
          g_ptr_array_remove_index_fast (extents, i);
    }

  return weight * extents->len;
}
