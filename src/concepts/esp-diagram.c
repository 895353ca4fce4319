/* Building a diagram from its plan, and updating it as objects come and go. */

#include "concepts/esp-diagram.h"

static void
concept_clear (gpointer data)
{
  EspConcept *concept = data;

  g_free (concept->generator);
  g_free (concept->intent);
}

static EspDiagram *
diagram_new (EspContext *context)
{
  EspDiagram *self = g_new0 (EspDiagram, 1);

  self->context = esp_context_ref (context);
  self->plan = g_array_new (FALSE, FALSE, sizeof (EspConcept));
  self->concepts = g_array_new (FALSE, FALSE, sizeof (EspConcept));
  self->covers = g_array_new (FALSE, FALSE, sizeof (EspCover));
  g_array_set_clear_func (self->plan, concept_clear);

  return self;
}

void
esp_diagram_free (EspDiagram *self)
{
  esp_context_unref (self->context);
  g_array_unref (self->plan);
  g_array_unref (self->concepts);
  g_array_unref (self->covers);
  g_free (self);
}

static void
close_concept (const EspContext *context, EspConcept *concept)
{
  g_autoptr (EspExtent) extent = esp_context_get_extent (context, concept->generator);

  g_free (concept->intent);
  concept->intent = esp_context_get_intent (context, extent);
  concept->count = esp_extent_count (extent);
}

static const EspConcept *
add_to_plan (EspDiagram *self, const guint64 *generator)
{
  EspConcept concept = { esp_bits_copy (generator, self->context->intent_words) };

  close_concept (self->context, &concept);
  g_array_append_val (self->plan, concept);

  return &g_array_index (self->plan, EspConcept, self->plan->len - 1);
}

/* Shows @concept unless it is shown already, or hidden. */
static gboolean
show (EspDiagram *self, const EspConcept *concept)
{
  if (concept->count == 0 && self->concepts->len > 0 && !self->whole)
    return FALSE;

  for (guint i = 0; i < self->concepts->len; i++)
    if (esp_bits_equal (esp_diagram_get_concept (self, i)->intent, concept->intent,
                        self->context->intent_words))
      return FALSE;

  g_array_append_val (self->concepts, *concept);

  return TRUE;
}

static gboolean
is_above (const EspDiagram *self, guint upper, guint lower)
{
  return upper != lower
         && esp_bits_within (esp_diagram_get_concept (self, upper)->intent,
                             esp_diagram_get_concept (self, lower)->intent,
                             self->context->intent_words);
}

static EspDiagram *
link_covers (EspDiagram *self)
{
  guint n_concepts = self->concepts->len;

  for (guint upper = 0; upper < n_concepts; upper++)
    for (guint lower = 0; lower < n_concepts; lower++)
      {
        gboolean covers = is_above (self, upper, lower);

        for (guint between = 0; covers && between < n_concepts; between++)
          covers = !is_above (self, upper, between) || !is_above (self, between, lower);
        if (covers)
          g_array_append_val (self->covers, ((EspCover){ upper, lower }));
      }

  return self;
}

EspDiagram *
esp_diagram_new (EspContext *context, const GPtrArray *plan)
{
  EspDiagram *self = diagram_new (context);

  for (guint i = 0; i < plan->len; i++)
    show (self, add_to_plan (self, plan->pdata[i]));

  return link_covers (self);
}

EspDiagram *
esp_diagram_new_whole (EspContext *context, guint most)
{
  g_autoptr (EspDiagram) self = diagram_new (context);
  g_autofree guint64 *generator = g_new0 (guint64, context->intent_words);

  self->whole = TRUE;
  show (self, add_to_plan (self, generator));
  for (guint i = 0; i < self->concepts->len; i++)
    {
      const guint64 *above = esp_diagram_get_concept (self, i)->generator;
      g_autoptr (EspExtent) extent = esp_context_get_extent (context, above);
      g_autoptr (GArray) attributes = esp_context_list_covers (context, extent);

      for (guint j = 0; j < attributes->len; j++)
        {
          memcpy (generator, above, context->intent_words * sizeof (guint64));
          esp_bits_add (generator, g_array_index (attributes, guint, j));
          if (!show (self, add_to_plan (self, generator)))
            g_array_set_size (self->plan, self->plan->len - 1);
          if (self->concepts->len > most)
            return NULL;
        }
    }

  return link_covers (g_steal_pointer (&self));
}

static guint64
get_word (const EspContext *context, const guint64 *column, gsize index)
{
  return index < context->column_words ? column[index] : 0;
}

/* The objects, as guint, that are not described alike in the two; NULL if more than @most. */
static GArray *
list_changes (const EspContext *before, const EspContext *after, guint most)
{
  gsize n_words = MAX (before->column_words, after->column_words);
  g_autofree guint64 *changed = g_new (guint64, n_words);
  GArray *objects;

  for (gsize i = 0; i < n_words; i++)
    changed[i] = get_word (before, before->present, i) ^ get_word (after, after->present, i);
  for (guint attribute = 0; attribute < after->n_attributes; attribute++)
    for (gsize i = 0; i < n_words; i++)
      changed[i] |= get_word (before, esp_context_column (before, attribute), i)
                    ^ get_word (after, esp_context_column (after, attribute), i);

  if (esp_bits_count (changed, n_words) > most)
    return NULL;

  objects = g_array_new (FALSE, FALSE, sizeof (guint));
  for (gsize i = 0; i < n_words; i++)
    for (guint64 word = changed[i]; word != 0; word &= word - 1)
      g_array_append_val (objects, ((guint){ esp_bits_first (word, i) }));

  return objects;
}

/* D(o), or NULL if the context has no such object. */
static guint64 *
describe (const EspContext *context, guint object)
{
  EspBlock block = { esp_bits_mask (object), object / ESP_BITS_PER_WORD };

  if (object >= context->n_objects || !esp_bits_has (context->present, object))
    return NULL;

  return esp_context_get_intent (context, &(EspExtent){ 1, &block });
}

/* Seen through the description, a concept whose generator it includes is an associative concept:
 * the same extent, and the part of the intent that is in the description. If that is the whole
 * intent the concept is modified (theorem 5), else the part is a new concept (theorem 6). Either
 * way it takes the object, and no other object is looked at. */
static void
insert (EspDiagram *self, const guint64 *description)
{
  gsize n_words = self->context->intent_words;

  for (guint i = 0; i < self->plan->len; i++)
    {
      EspConcept *concept = &g_array_index (self->plan, EspConcept, i);

      if (!esp_bits_within (concept->generator, description, n_words))
        continue;

      if (esp_bits_within (concept->intent, description, n_words))
        self->n_modified++;
      else
        self->n_new++;
      for (gsize j = 0; j < n_words; j++)
        concept->intent[j] &= description[j];
      concept->count++;
    }
}

/* A concept that loses an object may gain attributes, which only its other objects can tell. */
static void
withdraw (EspDiagram *self, const guint64 *description, gboolean *shrunk)
{
  for (guint i = 0; i < self->plan->len; i++)
    if (esp_bits_within (g_array_index (self->plan, EspConcept, i).generator, description,
                         self->context->intent_words))
      shrunk[i] = TRUE;
}

EspDiagram *
esp_diagram_update (const EspDiagram *self, EspContext *context, guint most_changes)
{
  g_autoptr (GArray) changes = list_changes (self->context, context, most_changes);
  g_autofree gboolean *shrunk = g_new0 (gboolean, self->plan->len);
  EspDiagram *updated;

  if (changes == NULL)
    return NULL;

  updated = diagram_new (context);
  for (guint i = 0; i < self->plan->len; i++)
    {
      EspConcept concept = g_array_index (self->plan, EspConcept, i);

      concept.generator = esp_bits_copy (concept.generator, context->intent_words);
      concept.intent = esp_bits_copy (concept.intent, context->intent_words);
      g_array_append_val (updated->plan, concept);
    }

  for (guint i = 0; i < changes->len; i++)
    {
      g_autofree guint64 *before = describe (self->context, g_array_index (changes, guint, i));
      g_autofree guint64 *after = describe (context, g_array_index (changes, guint, i));

      if (before != NULL)
        withdraw (updated, before, shrunk);
      if (after != NULL)
        insert (updated, after);
    }

  for (guint i = 0; i < updated->plan->len; i++)
    {
      if (shrunk[i])
        close_concept (context, &g_array_index (updated->plan, EspConcept, i));
      show (updated, &g_array_index (updated->plan, EspConcept, i));
    }

  return link_covers (updated);
}
