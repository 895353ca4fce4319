/* A best-first descent through the closed sets of examples.
 *
 * Where a counter-example still shares the intent, every hypothesis below has a feature that this
 * one lacks, so only those features are branched on. A branch may not use the rarer ones, which
 * makes each closed set turn up once. Nodes are visited by falling support: a pure one is minimal
 * unless it lies within one found before, and nothing smaller than the last one asked for is
 * ever opened. */

#include "concepts/esp-hypotheses.h"

/* How many common features are tried in the search for a close counter-example. More costs reading
 * their extents, and saves branches. */
#define WITNESS_FEATURES 24

typedef struct
{
  guint feature; /* First, so that the feature alone is a key. */
  guint count;   /* Of the node's examples that have it. */
  guint rank;    /* Among the branches, from 1, the commonest first; 0 if it is not one. */
} Tally;

typedef struct
{
  EspIdSet *examples, *counter_examples;
  GArray *view;     /* The features of the search's view that are common enough here, or NULL. */
  GArray *allowed;  /* Of Tally, by feature. */
  GArray *branches; /* Of Tally, by rank. */
  guint n_taken;
  guint serial;
} Node;

struct _EspHypotheses
{
  EspIncidence *context;
  GArray *view;
  guint least_support;
  Node *root;             /* Until it is visited. */
  GSequence *open;        /* Of Node with branches left, the one with the largest first. */
  GPtrArray *found;       /* Of EspAssociative. */
  GHashTable *by_example; /* An example's id to the found extents that hold it. */
  GArray *counts;         /* Of guint, by feature; all 0 between uses. */
  guint n_nodes;
};

static Node *
node_new (EspIdSet *examples, EspIdSet *counter_examples)
{
  Node *node = g_new0 (Node, 1);

  node->examples = examples;
  node->counter_examples = counter_examples;
  node->allowed = g_array_new (FALSE, FALSE, sizeof (Tally));
  node->branches = g_array_new (FALSE, FALSE, sizeof (Tally));

  return node;
}

static void
node_free (Node *node)
{
  esp_id_set_free (node->examples);
  esp_id_set_free (node->counter_examples);
  g_clear_pointer (&node->view, g_array_unref);
  g_array_unref (node->allowed);
  g_array_unref (node->branches);
  g_free (node);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Node, node_free)

static int
compare_by_feature (gconstpointer one, gconstpointer other)
{
  return (int) *(const guint *) one - (int) *(const guint *) other;
}

static int
compare_commonest_first (gconstpointer one, gconstpointer other)
{
  int order = (int) ((const Tally *) other)->count - (int) ((const Tally *) one)->count;

  return order != 0 ? order : compare_by_feature (one, other);
}

static int
compare_nodes (gconstpointer one, gconstpointer other, gpointer data)
{
  const Node *node = one, *rival = other;
  int order = (int) g_array_index (rival->branches, Tally, rival->n_taken).count
              - (int) g_array_index (node->branches, Tally, node->n_taken).count;

  return order != 0 ? order : (int) rival->serial - (int) node->serial;
}

static Tally *
find_allowed (const Node *node, guint feature)
{
  return bsearch (&feature, node->allowed->data, node->allowed->len, sizeof (Tally),
                  compare_by_feature);
}

/* Whether the branch of @parent that was taken last may use @feature. */
static gboolean
may_use (const Node *parent, guint feature)
{
  const Tally *tally;

  if (parent == NULL)
    return TRUE;

  tally = find_allowed (parent, feature);

  return tally != NULL && tally->rank <= parent->n_taken;
}

/* A view's few columns are cheaper to read than many rows. Leaves in the node those of @view that
 * it tallies. */
static GArray *
tally_columns (EspHypotheses *self, Node *node, const GArray *view)
{
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (Tally));

  node->view = esp_feature_set_new ();
  for (guint i = 0; i < view->len; i++)
    {
      Tally tally = { .feature = g_array_index (view, guint, i) };

      tally.count = (guint) roaring_bitmap_and_cardinality (
          node->examples, self->context->get_extent (self->context, tally.feature));
      if (tally.count < self->least_support)
        continue;
      g_array_append_val (tallies, tally);
      g_array_append_val (node->view, tally.feature);
    }

  return tallies;
}

/* A Tally for each feature that any of @examples has, by feature. */
static GArray *
tally_rows (EspHypotheses *self, const EspIdSet *examples)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (examples);
  g_autoptr (GArray) met = esp_feature_set_new ();
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (Tally));

  for (guint i = 0; i < ids->len; i++)
    {
      const GArray *row = self->context->get_row (self->context, g_array_index (ids, guint32, i));

      for (guint j = 0; j < row->len; j++)
        {
          guint feature = g_array_index (row, guint, j);

          if (feature >= self->counts->len)
            g_array_set_size (self->counts, feature + 1);
          if (g_array_index (self->counts, guint, feature)++ == 0)
            g_array_append_val (met, feature);
        }
    }

  esp_feature_set_sort (met);
  for (guint i = 0; i < met->len; i++)
    {
      Tally tally = { .feature = g_array_index (met, guint, i) };

      tally.count = g_array_index (self->counts, guint, tally.feature);
      g_array_index (self->counts, guint, tally.feature) = 0;
      g_array_append_val (tallies, tally);
    }

  return tallies;
}

/* Fills in what the node may use and narrows its counter-examples to its intent, which it returns.
 * Returns NULL if this closed set is another branch's. */
static GArray *
close_node (EspHypotheses *self, Node *node, const Node *parent)
{
  g_autoptr (GArray) tallies =
      self->view != NULL ? tally_columns (self, node, parent != NULL ? parent->view : self->view)
                         : tally_rows (self, node->examples);
  g_autoptr (GArray) intent = esp_feature_set_new ();
  guint support = esp_id_set_count (node->examples);

  for (guint i = 0; i < tallies->len; i++)
    {
      const Tally *tally = &g_array_index (tallies, Tally, i);
      gboolean allowed = may_use (parent, tally->feature);

      if (allowed)
        g_array_append_vals (node->allowed, tally, 1);
      if (tally->count == support && !allowed)
        return NULL;
      if (tally->count == support)
        g_array_append_vals (intent, &tally->feature, 1);
    }

  for (guint i = 0; i < intent->len && !roaring_bitmap_is_empty (node->counter_examples); i++)
    roaring_bitmap_and_inplace (
        node->counter_examples,
        self->context->get_extent (self->context, g_array_index (intent, guint, i)));

  return g_steal_pointer (&intent);
}

/* The row of a counter-example that has many of the @commonest features. */
static const GArray *
find_witness (EspHypotheses *self, const Node *node, const GArray *commonest)
{
  g_autoptr (EspIdSet) closest = roaring_bitmap_copy (node->counter_examples);

  for (guint i = 0; i < MIN (commonest->len, WITNESS_FEATURES); i++)
    {
      const EspIdSet *extent =
          self->context->get_extent (self->context, g_array_index (commonest, Tally, i).feature);

      if (roaring_bitmap_intersect (closest, extent))
        roaring_bitmap_and_inplace (closest, extent);
    }

  return self->context->get_row (self->context, roaring_bitmap_minimum (closest));
}

/* Takes @node. */
static void
open_node (EspHypotheses *self, Node *node)
{
  g_autoptr (GArray) commonest = g_array_new (FALSE, FALSE, sizeof (Tally));
  guint support = esp_id_set_count (node->examples);
  const GArray *witness;

  for (guint i = 0; i < node->allowed->len; i++)
    if (g_array_index (node->allowed, Tally, i).count < support)
      g_array_append_val (commonest, g_array_index (node->allowed, Tally, i));
  g_array_sort (commonest, compare_commonest_first);

  witness = find_witness (self, node, commonest);
  for (guint i = 0; i < commonest->len; i++)
    {
      const Tally *tally = &g_array_index (commonest, Tally, i);

      if (esp_feature_set_contains (witness, tally->feature))
        continue;

      g_array_append_vals (node->branches, tally, 1);
      find_allowed (node, tally->feature)->rank = node->branches->len;
    }

  node->serial = self->n_nodes++;
  if (node->branches->len > 0)
    g_sequence_insert_sorted (self->open, node, compare_nodes, NULL);
  else
    node_free (node);
}

static gboolean
is_covered (EspHypotheses *self, const EspIdSet *examples)
{
  const GPtrArray *extents =
      g_hash_table_lookup (self->by_example, GUINT_TO_POINTER (roaring_bitmap_minimum (examples)));
  guint32 last = roaring_bitmap_maximum (examples);

  for (guint i = 0; extents != NULL && i < extents->len; i++)
    if (roaring_bitmap_contains (extents->pdata[i], last)
        && roaring_bitmap_is_subset (examples, extents->pdata[i]))
      return TRUE;

  return FALSE;
}

/* Takes @intent and @extent. */
static const EspAssociative *
add_hypothesis (EspHypotheses *self, GArray *intent, EspIdSet *extent)
{
  EspAssociative *hypothesis = g_new0 (EspAssociative, 1);
  g_autoptr (GArray) ids = esp_id_set_to_array (extent);

  *hypothesis = (EspAssociative){ .intent = intent, .extent = extent, .support = ids->len };
  g_ptr_array_add (self->found, hypothesis);

  for (guint i = 0; i < ids->len; i++)
    {
      gpointer key = GUINT_TO_POINTER (g_array_index (ids, guint32, i));
      GPtrArray *extents = g_hash_table_lookup (self->by_example, key);

      if (extents == NULL)
        g_hash_table_insert (self->by_example, key, extents = g_ptr_array_new ());
      g_ptr_array_add (extents, extent);
    }

  return hypothesis;
}

/* Takes @taken, and returns it as a hypothesis if it is a minimal one. */
static const EspAssociative *
visit (EspHypotheses *self, Node *taken, const Node *parent)
{
  g_autoptr (Node) node = taken;
  g_autoptr (GArray) intent = NULL;

  if (esp_id_set_count (node->examples) < self->least_support || is_covered (self, node->examples))
    return NULL;

  if (parent != NULL)
    node->counter_examples = roaring_bitmap_and (
        parent->counter_examples,
        self->context->get_extent (
            self->context, g_array_index (parent->branches, Tally, parent->n_taken - 1).feature));

  intent = close_node (self, node, parent);
  if (intent == NULL)
    return NULL;

  if (roaring_bitmap_is_empty (node->counter_examples))
    return add_hypothesis (self, g_steal_pointer (&intent), g_steal_pointer (&node->examples));

  open_node (self, g_steal_pointer (&node));

  return NULL;
}

static const EspAssociative *
take_largest_branch (EspHypotheses *self)
{
  GSequenceIter *first = g_sequence_get_begin_iter (self->open);
  Node *parent = g_sequence_get (first);
  guint feature = g_array_index (parent->branches, Tally, parent->n_taken).feature;
  const EspIdSet *extent = self->context->get_extent (self->context, feature);
  const EspAssociative *hypothesis;

  g_sequence_remove (first);
  parent->n_taken++;
  hypothesis = visit (self, node_new (roaring_bitmap_and (parent->examples, extent), NULL), parent);

  if (parent->n_taken < parent->branches->len)
    g_sequence_insert_sorted (self->open, parent, compare_nodes, NULL);
  else
    node_free (parent);

  return hypothesis;
}

EspHypotheses *
esp_hypotheses_new (EspIncidence *context, const GArray *view, const EspIdSet *domain,
                    const EspIdSet *examples)
{
  EspHypotheses *self = g_new0 (EspHypotheses, 1);

  self->context = context;
  self->least_support = 1;
  self->view = view != NULL ? g_array_copy ((GArray *) view) : NULL;
  self->root =
      node_new (roaring_bitmap_and (domain, examples), roaring_bitmap_andnot (domain, examples));
  self->open = g_sequence_new (NULL);
  self->found = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_associative_free);
  self->by_example = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->counts = g_array_new (FALSE, TRUE, sizeof (guint));

  return self;
}

void
esp_hypotheses_set_least_support (EspHypotheses *self, guint support)
{
  g_return_if_fail (self->root != NULL && support > 0);

  self->least_support = support;
}

void
esp_hypotheses_free (EspHypotheses *self)
{
  for (GSequenceIter *place = g_sequence_get_begin_iter (self->open);
       !g_sequence_iter_is_end (place); place = g_sequence_iter_next (place))
    node_free (g_sequence_get (place));

  g_clear_pointer (&self->view, g_array_unref);
  g_clear_pointer (&self->root, node_free);
  g_sequence_free (self->open);
  g_ptr_array_unref (self->found);
  g_hash_table_unref (self->by_example);
  g_array_unref (self->counts);
  g_free (self);
}

const EspAssociative *
esp_hypotheses_next (EspHypotheses *self)
{
  const EspAssociative *hypothesis = NULL;

  if (self->root != NULL)
    hypothesis = visit (self, g_steal_pointer (&self->root), NULL);

  while (hypothesis == NULL && !g_sequence_is_empty (self->open)
         && !self->context->stopped (self->context))
    hypothesis = take_largest_branch (self);

  return hypothesis;
}

/* A hypothesis within the description is one of that narrower view too, and then so is a minimal
 * one of that view that is a part of it. It remains to see that it is closed in the whole view. */
static gboolean
includes_hypothesis (EspIncidence *context, const GArray *description, const EspIdSet *domain,
                     const EspIdSet *examples)
{
  g_autoptr (EspHypotheses) search = esp_hypotheses_new (context, description, domain, examples);
  const EspAssociative *hypothesis;

  while ((hypothesis = esp_hypotheses_next (search)) != NULL)
    {
      g_autoptr (GArray) shared = esp_incidence_find_shared (context, hypothesis->extent);

      if (shared->len == hypothesis->intent->len)
        return TRUE;
    }

  return FALSE;
}

EspVerdict
esp_hypotheses_judge (EspIncidence *context, const GArray *description, const EspIdSet *domain,
                      const EspIdSet *positive, const EspIdSet *negative)
{
  gboolean speaks_for = includes_hypothesis (context, description, domain, positive);
  gboolean speaks_against = includes_hypothesis (context, description, domain, negative);

  if (speaks_for)
    return speaks_against ? ESP_VERDICT_CONTRADICTORY : ESP_VERDICT_POSITIVE;

  return speaks_against ? ESP_VERDICT_NEGATIVE : ESP_VERDICT_UNDECIDED;
}
