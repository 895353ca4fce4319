/* A lazy greedy choice. Candidates are weighed on a sample of the focus; the one that wins is
 * closed in the whole context before it is taken. */

#include "concepts/esp-choice.h"

#include <math.h>

/* Objects that candidates are weighed on: more see smaller groups, and take longer. */
#define SAMPLE_SIZE 3000

/* Rows below the focus. */
#define DEPTH_MAX 3

#define LEAST_ROOM (1 / (ESP_CHOICE_ROW + 0.9))

/* Groups just above the focus. */
#define WAYS_UP 4

/* A list this short is read at a glance, so narrowing it further is worth nothing. */
#define SHORT_LIST 12

/* A group with more than this share of the one above it looks like the same group. */
#define NEARLY_ALL 0.85

/* In the first row, the worth of narrowing for an object that another group already holds. Lower
 * favours coverage over overlaps. */
#define ALREADY_HELD 0.25

/* What is left of a candidate's worth for each sibling of its family in the first row, and for each
 * sibling below it. Lower gives more variety and less telling groups. */
#define FAMILY_DECAY 0.88
#define SIBLING_DECAY 0.78

/* The worth of a group that is the meet of others, and of one whose edge would pass a row. The
 * first makes a lattice of a tree; the second saves crossings. */
#define MEET_BONUS 2.2
#define LONG_EDGE_PENALTY 0.4

/* The worth of a group that lies under several others only by chance, and adds to all of them. */
#define STRAY_PENALTY 0.6

/* Below the first row, worth grows as this power of the gain. Lower lets small, telling groups
 * stand against the parts of large ones. */
#define GAIN_POWER 0.33

/* The worth of a group whose attribute lies mostly elsewhere, where 1 more is for one that lies
 * wholly inside its parent. Lower favours real subdivisions over large ones. */
#define CHANCE_OVERLAP 0.3

/* Candidates worth less than this share of the best are not worth their room. */
#define LEAST_SHARE 0.04

typedef struct
{
  const guint64 *generator;
  guint64 *intent;
  EspExtent *sampled;
  guint size; /* In the sample. */
  guint layer, n_children, family;
} Group;

typedef struct
{
  guint parent, attribute;
  double worth;
  guint weighed_at; /* How many groups there were then. */
} Candidate;

typedef struct
{
  const EspContext *context;
  const EspTaste *tastes;
  EspContext *sample;
  EspExtent *meet;
  GArray *groups, *candidates;
  float *told; /* For each sampled object, the bits that its smallest group tells. */
  double short_list, least;
  guint least_layer, most_layer;
  double row_used[DEPTH_MAX + 2];
} Choice;

typedef struct
{
  guint layer, n_parents, smallest_parent, most_siblings;
  gboolean has_long_edge;
} Place;

static Group *
get_group (const Choice *self, guint index)
{
  return &g_array_index (self->groups, Group, index);
}

static EspTaste
get_taste (const Choice *self, guint attribute)
{
  EspTaste taste = self->tastes != NULL ? self->tastes[attribute] : (EspTaste){ 1 };

  taste.room = MAX (taste.room, LEAST_ROOM);

  return taste;
}

static gboolean
is_parent (const Choice *self, guint index, const guint64 *intent)
{
  gsize n_words = self->context->intent_words;
  gboolean above = esp_bits_within (get_group (self, index)->intent, intent, n_words);

  for (guint i = index + 1; above && i < self->groups->len; i++)
    above =
        !esp_bits_within (get_group (self, i)->intent, intent, n_words)
        || !esp_bits_within (get_group (self, index)->intent, get_group (self, i)->intent, n_words);

  return above;
}

/* Returns FALSE if the concept has no room, or would come above a chosen one and move it. */
static gboolean
find_place (const Choice *self, const guint64 *intent, double room, Place *place)
{
  guint highest = G_MAXUINT;

  *place = (Place){ .smallest_parent = G_MAXUINT };
  for (guint i = 0; i < self->groups->len; i++)
    {
      const Group *group = get_group (self, i);

      if (esp_bits_within (intent, group->intent, self->context->intent_words))
        return FALSE;
      if (!is_parent (self, i, intent))
        continue;

      place->n_parents++;
      place->layer = MAX (place->layer, group->layer + 1);
      place->smallest_parent = MIN (place->smallest_parent, group->size);
      place->most_siblings = MAX (place->most_siblings, group->n_children);
      highest = MIN (highest, group->layer);
    }
  place->has_long_edge = place->layer > highest + 1;

  return place->layer >= self->least_layer && place->layer <= self->most_layer
         && self->row_used[place->layer] + room <= 1;
}

static float
get_bits (const Choice *self, guint size)
{
  return log2f (self->sample->n_objects / MAX ((float) size, (float) self->short_list));
}

static double
get_gain (const Choice *self, const EspExtent *extent, guint size)
{
  float bits = get_bits (self, size), held = self->most_layer == 1 ? ALREADY_HELD : 1, gain = 0;

  for (guint i = 0; i < extent->n_blocks; i++)
    for (guint64 word = extent->blocks[i].bits; word != 0; word &= word - 1)
      {
        float told = self->told[esp_bits_first (word, extent->blocks[i].index)];

        gain += told == 0 ? bits : held * MAX (bits - told, 0);
      }

  return gain;
}

static double
weigh (const Choice *self, const Candidate *candidate)
{
  const guint64 *column = esp_context_column (self->sample, candidate->attribute);
  EspTaste taste = get_taste (self, candidate->attribute);
  g_autofree guint64 *intent = NULL;
  gboolean is_meet = FALSE;
  double gain, inside;
  guint size;
  Place place;

  esp_extent_meet (get_group (self, candidate->parent)->sampled, column, self->meet);
  size = esp_extent_count (self->meet);
  if (size == 0 || (size == 1 && self->sample->n_objects > SHORT_LIST && self->most_layer > 1))
    return 0;

  intent = esp_context_get_intent (self->sample, self->meet);
  if (!find_place (self, intent, taste.room, &place) || size > NEARLY_ALL * place.smallest_parent)
    return 0;

  for (guint i = 0; i < self->groups->len; i++)
    is_meet |= is_parent (self, i, intent)
               && esp_bits_has (get_group (self, i)->intent, candidate->attribute);

  gain = get_gain (self, self->meet, size);
  if (place.layer == 1)
    {
      for (guint i = 1; i < self->groups->len; i++)
        gain *= get_group (self, i)->family == taste.family ? FAMILY_DECAY : 1;

      return gain * taste.appeal;
    }

  /* An attribute that lies mostly inside the parent names a real part of it: wheat, in grain. */
  inside = (double) size / esp_bits_count (column, self->sample->column_words);

  return pow (gain, GAIN_POWER) * taste.appeal * pow (SIBLING_DECAY, place.most_siblings)
         * (CHANCE_OVERLAP + inside)
         * (place.n_parents == 1 ? 1
            : is_meet            ? MEET_BONUS
                                 : STRAY_PENALTY)
         * (place.has_long_edge ? LONG_EDGE_PENALTY : 1);
}

static void
offer_parts (Choice *self, guint parent)
{
  const Group *group = get_group (self, parent);

  if (group->layer + 1 < self->least_layer || group->layer + 1 > self->most_layer)
    return;

  for (guint attribute = 0; attribute < self->context->n_attributes; attribute++)
    if (get_taste (self, attribute).appeal > 0 && !esp_bits_has (group->intent, attribute))
      g_array_append_val (self->candidates, ((Candidate){ parent, attribute, G_MAXDOUBLE }));
}

/* Takes @intent, and returns FALSE if it has no place. */
static gboolean
add_group (Choice *self, const guint64 *generator, guint64 *intent, EspTaste taste)
{
  Group group = { generator, intent, .family = taste.family };
  Place place = { 0 };

  if (self->groups->len > 0 && !find_place (self, intent, taste.room, &place))
    {
      g_free (intent);
      return FALSE;
    }

  group.layer = place.layer;
  group.sampled = esp_context_get_extent (self->sample, generator);
  group.size = esp_extent_count (group.sampled);
  for (guint i = 0; i < self->groups->len; i++)
    get_group (self, i)->n_children += is_parent (self, i, intent);
  for (guint i = 0; i < group.sampled->n_blocks; i++)
    for (guint64 word = group.sampled->blocks[i].bits; word != 0; word &= word - 1)
      {
        float *told = &self->told[esp_bits_first (word, group.sampled->blocks[i].index)];

        *told = MAX (*told, get_bits (self, group.size));
      }

  self->row_used[group.layer] += taste.room;
  g_array_append_val (self->groups, group);

  return TRUE;
}

static guint64 *
close_exactly (const EspContext *context, const guint64 *generator)
{
  g_autoptr (EspExtent) extent = esp_context_get_extent (context, generator);

  return esp_context_get_intent (context, extent);
}

static int
compare_worth (gconstpointer one, gconstpointer other)
{
  const Candidate *first = one, *second = other;

  return (first->worth > second->worth) - (first->worth < second->worth);
}

/* Worth only falls as groups are added, so an old figure bounds the new one. */
static gboolean
pop_best (Choice *self, Candidate *best)
{
  GArray *candidates = self->candidates;
  guint winner = 0;

  best->worth = 0;
  g_array_sort (candidates, compare_worth);
  for (guint i = candidates->len; i-- > 0;)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->worth <= best->worth)
        break;
      if (candidate->weighed_at != self->groups->len)
        candidate->worth = weigh (self, candidate);
      candidate->weighed_at = self->groups->len;
      if (candidate->worth > best->worth)
        {
          *best = *candidate;
          winner = i;
        }
    }

  if (best->worth <= self->least)
    return FALSE;

  self->least = MAX (self->least, best->worth * LEAST_SHARE);
  g_array_remove_index (candidates, winner);

  return TRUE;
}

static void
grow (Choice *self, guint most, GPtrArray *plan)
{
  Candidate best = { 0 };

  for (guint i = 0; i < self->groups->len; i++)
    offer_parts (self, i);

  while (plan->len < most && pop_best (self, &best))
    {
      g_autofree guint64 *generator =
          esp_bits_copy (get_group (self, best.parent)->generator, self->context->intent_words);

      esp_bits_add (generator, best.attribute);
      if (!add_group (self, generator, close_exactly (self->context, generator),
                      get_taste (self, best.attribute)))
        continue;

      g_ptr_array_add (plan, g_steal_pointer (&generator));
      offer_parts (self, self->groups->len - 1);
    }
}

static void
group_clear (gpointer data)
{
  Group *group = data;

  g_free (group->intent);
  g_free (group->sampled);
}

static void
choose (const EspContext *context, const EspTaste *tastes, gboolean deep, guint most,
        GPtrArray *plan)
{
  g_autoptr (EspExtent) focus = esp_context_get_extent (context, plan->pdata[0]);
  g_autoptr (GArray) objects = esp_extent_list (focus, SAMPLE_SIZE);
  g_autoptr (EspContext) sample =
      esp_context_select (context, &g_array_index (objects, guint, 0), objects->len);
  g_autoptr (EspExtent) meet = esp_extent_new (sample->column_words);
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (Group));
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree float *told = g_new0 (float, objects->len + 1);
  Choice self = { context, tastes, sample, meet, groups, candidates, told };
  guint count = esp_extent_count (focus);

  if (count == 0)
    return;

  self.short_list = MIN (SHORT_LIST, count / (double) ESP_CHOICE_ROW) * objects->len / count;
  self.most_layer = deep ? DEPTH_MAX : 1;
  g_array_set_clear_func (groups, group_clear);
  for (guint i = 0; i < plan->len; i++)
    add_group (&self, plan->pdata[i], close_exactly (context, plan->pdata[i]),
               (EspTaste){ 0, G_MAXUINT, LEAST_ROOM });

  self.row_used[1] += LEAST_ROOM;
  self.least_layer = deep ? 2 : 1;
  grow (&self, most, plan);
}

void
esp_choice_add_row (const EspContext *context, const EspTaste *tastes, GPtrArray *plan)
{
  choose (context, tastes, FALSE, ESP_CHOICE_ROW, plan);
}

void
esp_choice_add_depth (const EspContext *context, const EspTaste *tastes, guint most,
                      GPtrArray *plan)
{
  choose (context, tastes, TRUE, most, plan);
}

guint
esp_choice_count_way_up (const EspContext *context, const guint64 *focus)
{
  return MIN (esp_bits_count (focus, context->intent_words), WAYS_UP);
}

void
esp_choice_finish (const EspContext *context, GPtrArray *plan)
{
  gsize n_words = context->intent_words;
  g_autofree guint64 *focus = close_exactly (context, plan->pdata[0]);
  guint n_below = plan->len;

  for (guint i = context->n_attributes; i-- > 0 && plan->len < n_below + WAYS_UP;)
    if (esp_bits_has (plan->pdata[0], i))
      {
        g_autofree guint64 *wider = esp_bits_copy (plan->pdata[0], n_words);
        g_autofree guint64 *intent = NULL;

        esp_bits_remove (wider, i);
        intent = close_exactly (context, wider);
        if (!esp_bits_equal (intent, focus, n_words))
          g_ptr_array_add (plan, g_steal_pointer (&wider));
      }
  if (plan->len == n_below)
    g_ptr_array_add (plan, g_new0 (guint64, n_words));

  for (guint i = 1; i < n_below; i++)
    g_ptr_array_add (plan, close_exactly (context, plan->pdata[i]));
}
