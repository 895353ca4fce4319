/* Putting concepts into words. A group is labelled with what it adds to the groups just above it;
 * one that adds nothing, being their meet, with what each of those adds. */

#include "concepts/esp-group.h"

#include <glib/gi18n.h>
#include <math.h>

#include "concepts/esp-caption.h"

/* The width at which labels break, in the crowded rows below the focus and in the others. */
#define NARROW_LABEL 84
#define WIDE_LABEL 300

#define BOX_WIDTH_MIN 60

typedef struct
{
  const EspDiagram *diagram;
  const GArray *features;
  gsize n_words;
} Wording;

const char *
esp_family_to_string (EspFamily family)
{
  static const char *const names[ESP_N_FAMILIES] = { "keyword", "person", "word", "date",
                                                     "kind",    "other",  "rest" };

  return names[family];
}

static void
attribute_clear (gpointer data)
{
  EspAttribute *feature = data;

  g_clear_pointer (&feature->formula, esp_formula_unref);
  g_free (feature->label);
}

GArray *
esp_attributes_new (void)
{
  GArray *features = g_array_new (FALSE, FALSE, sizeof (EspAttribute));

  g_array_set_clear_func (features, attribute_clear);

  return features;
}

static void
group_clear (gpointer data)
{
  EspGroup *group = data;

  g_free (group->query);
  g_free (group->key);
  g_free (group->label);
  g_strfreev (group->lines);
  g_strfreev (group->intent);
  g_strfreev (group->keywords);
  g_free (group->generator);
  g_clear_pointer (&group->formula, esp_formula_unref);
  g_clear_pointer (&group->condition, esp_formula_unref);
}

static GArray *
groups_new (void)
{
  GArray *groups = g_array_new (FALSE, TRUE, sizeof (EspGroup));

  g_array_set_clear_func (groups, group_clear);

  return groups;
}

/* The EspAttribute of @attributes, without those that another entails. */
static GPtrArray *
list_features (const Wording *self, const guint64 *attributes)
{
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < self->features->len; i++)
    if (esp_bits_has (attributes, i))
      g_ptr_array_add (listed, &g_array_index (self->features, EspAttribute, i));

  for (guint i = listed->len; i-- > 0;)
    {
      const EspFormula *formula = ((EspAttribute *) listed->pdata[i])->formula;
      gboolean entailed = FALSE;

      for (guint j = 0; formula != NULL && !entailed && j < listed->len; j++)
        entailed =
            j != i && esp_formula_entails (((EspAttribute *) listed->pdata[j])->formula, formula);
      if (entailed)
        g_ptr_array_remove_index (listed, i);
    }

  return listed;
}

static GStrv
list_labels (const GPtrArray *features)
{
  GStrv labels = g_new0 (char *, features->len + 1);

  for (guint i = 0; i < features->len; i++)
    labels[i] = g_strdup (((EspAttribute *) features->pdata[i])->label);

  return labels;
}

static int
compare_strings (const void *one, const void *other)
{
  return strcmp (*(char *const *) one, *(char *const *) other);
}

static EspFormula *
conjoin (const GPtrArray *features)
{
  g_autofree EspFormula **parts = g_new (EspFormula *, features->len + 1);

  for (guint i = 0; i < features->len; i++)
    parts[i] = ((EspAttribute *) features->pdata[i])->formula;

  return esp_formula_new_and (parts, features->len);
}

static void
set_query (const Wording *self, EspGroup *group)
{
  g_autoptr (GPtrArray) features = list_features (self, group->generator);
  g_autofree guint64 *added = esp_bits_copy (group->generator, self->n_words);
  g_autoptr (GPtrArray) added_features = NULL;
  g_auto (GStrv) names = list_labels (features);

  for (gsize i = 0; i < self->n_words; i++)
    added[i] &= ~esp_diagram_get_concept (self->diagram, 0)->generator[i];
  added_features = list_features (self, added);

  if (self->diagram->context->attribute_names != NULL)
    group->query = g_strjoinv (", ", names);
  else
    {
      group->formula = conjoin (features);
      group->condition = conjoin (added_features);
      group->query = esp_formula_to_string (group->formula);
    }

  /* A file's attributes may share a name, and a person's label may change with the sample. */
  for (guint i = 0; i < features->len; i++)
    {
      const EspAttribute *feature = features->pdata[i];

      g_free (names[i]);
      names[i] =
          feature->formula != NULL
              ? esp_formula_to_string (feature->formula)
              : g_strdup_printf ("%td", feature - &g_array_index (self->features, EspAttribute, 0));
    }
  qsort (names, features->len, sizeof (char *), compare_strings);
  group->key = g_strjoinv ("\n", names);
}

static void
set_intent (const Wording *self, EspGroup *group, const guint64 *intent)
{
  g_autoptr (GPtrArray) features = list_features (self, intent);
  guint n_keywords = 0;

  group->intent = g_new0 (char *, features->len + 1);
  group->keywords = g_new0 (char *, features->len + 1);
  for (guint i = 0; i < features->len; i++)
    {
      const EspAttribute *feature = features->pdata[i];
      const EspFormula *formula = feature->formula;

      group->intent[i] =
          formula != NULL ? esp_formula_describe (formula) : g_strdup (feature->label);
      if (formula != NULL && formula->type == ESP_FORMULA_KEYWORD && *formula->text != '\0')
        group->keywords[n_keywords++] = g_strdup (formula->text);
    }
}

static void
set_lines (EspGroup *group, const char *const *parts, double width)
{
  g_autofree char *count = g_strdup_printf ("%'u", group->count);
  double widest = esp_caption_measure (count);

  group->label = g_strjoinv (" + ", (GStrv) parts);
  group->lines = esp_caption_break (parts, width);
  for (guint i = 0; group->lines[i] != NULL; i++)
    widest = MAX (widest, esp_caption_measure (group->lines[i]));

  group->box.width = MAX (2 * ceil (widest / 2) + 2 * ESP_CAPTION_MARGIN, BOX_WIDTH_MIN);
  group->box.height = g_strv_length (group->lines) * ESP_CAPTION_LINE_HEIGHT
                      + ESP_CAPTION_COUNT_HEIGHT + ESP_CAPTION_MARGIN + ESP_CAPTION_BAR_HEIGHT;
}

double
esp_group_measure (const char *label)
{
  EspGroup group = { 0 };

  set_lines (&group, (const char *[]){ label, NULL }, NARROW_LABEL);
  group_clear (&group);

  return group.box.width + ESP_LAYOUT_GAP;
}

static void
set_label (const Wording *self, EspGroup *group, const guint64 *said, double width)
{
  g_autoptr (GPtrArray) features = list_features (self, said);
  g_auto (GStrv) labels = list_labels (features);
  const char *top[] = { _ ("All"), NULL };

  group->family = features->len > 0 ? ((EspAttribute *) features->pdata[features->len - 1])->family
                                    : ESP_FAMILY_REST;
  set_lines (group, features->len > 0 ? (const char *const *) labels : top, width);
}

/* A group above a long query is told better by what it lacks. */
static void
set_label_by_lack (const Wording *self, EspGroup *group)
{
  const guint64 *focus = esp_diagram_get_concept (self->diagram, 0)->generator;
  g_autofree char *label = NULL;
  guint lacking = self->features->len - 1;

  while (lacking > 0
         && (!esp_bits_has (focus, lacking) || esp_bits_has (group->generator, lacking)))
    lacking--;

  /* Translators: a group like the current one but for one condition, such as “from alice”. */
  label =
      g_strdup_printf (_ ("Drop: %s"), g_array_index (self->features, EspAttribute, lacking).label);
  group->family = ESP_FAMILY_REST;
  set_lines (group, (const char *[]){ label, NULL }, WIDE_LABEL / 2.0);
}

/* Sets @said to the attributes that label the concept at @index. */
static void
find_said (const Wording *self, guint index, guint64 *said)
{
  const EspConcept *concept = esp_diagram_get_concept (self->diagram, index);
  const GArray *covers = self->diagram->covers;
  g_autofree guint64 *added = esp_bits_copy (concept->intent, self->n_words);
  g_autofree guint64 *chosen = g_new (guint64, self->n_words);
  gboolean from_file = self->diagram->context->attribute_names != NULL;

  for (guint i = 0; i < covers->len; i++)
    for (gsize j = 0; g_array_index (covers, EspCover, i).lower == index && j < self->n_words; j++)
      added[j] &=
          ~esp_diagram_get_concept (self->diagram, g_array_index (covers, EspCover, i).upper)
               ->intent[j];

  /* What the objects of a small group happen to share is left for the full intent. */
  for (gsize j = 0; j < self->n_words; j++)
    chosen[j] = added[j] & concept->generator[j];
  if (self->diagram->whole || esp_bits_count (chosen, self->n_words) == 0)
    memcpy (chosen, added, self->n_words * sizeof (guint64));
  if (!from_file && esp_bits_count (concept->generator, self->n_words) == 0)
    return;

  for (gsize j = 0; j < self->n_words; j++)
    said[j] |= chosen[j];
  for (guint i = 0; esp_bits_count (chosen, self->n_words) == 0 && i < covers->len; i++)
    if (g_array_index (covers, EspCover, i).lower == index && !self->diagram->whole)
      find_said (self, g_array_index (covers, EspCover, i).upper, said);
  if (esp_bits_count (said, self->n_words) == 0)
    memcpy (said, concept->generator, self->n_words * sizeof (guint64));
}

static EspGroup
make_group (const Wording *self, const EspConcept *concept)
{
  guint focus_count = esp_diagram_get_concept (self->diagram, 0)->count;
  EspGroup group = {
    .generator = esp_bits_copy (concept->generator, self->n_words),
    .count = concept->count,
    .fill = sqrt (MIN ((double) concept->count / MAX (focus_count, 1), 1)),
  };

  set_query (self, &group);
  set_intent (self, &group, concept->intent);

  return group;
}

GArray *
esp_groups_new (const EspDiagram *diagram, const GArray *features)
{
  Wording self = { diagram, features, diagram->context->intent_words };
  const EspConcept *focus = esp_diagram_get_concept (diagram, 0);
  GArray *groups = groups_new ();

  for (guint i = 0; i < diagram->concepts->len; i++)
    {
      const EspConcept *concept = esp_diagram_get_concept (diagram, i);
      gboolean below = i > 0 && esp_bits_within (focus->intent, concept->intent, self.n_words);
      g_autofree guint64 *said = g_new0 (guint64, self.n_words);
      EspGroup group = make_group (&self, concept);

      if (below || diagram->whole)
        find_said (&self, i, said);
      if (i > 0 && !below && esp_bits_count (concept->generator, self.n_words) > 1)
        set_label_by_lack (&self, &group);
      else
        set_label (&self, &group, below || diagram->whole ? said : concept->generator,
                   !below           ? WIDE_LABEL
                   : diagram->whole ? WIDE_LABEL / 2.0
                                    : NARROW_LABEL);
      g_array_append_val (groups, group);
    }

  return groups;
}

static int
compare_counts (gconstpointer one, gconstpointer other)
{
  const EspGroup *first = one, *second = other;

  return (first->count < second->count) - (first->count > second->count);
}

GArray *
esp_groups_new_hidden (const EspDiagram *diagram, const GArray *features)
{
  Wording self = { diagram, features, diagram->context->intent_words };
  const EspConcept *focus = esp_diagram_get_concept (diagram, 0);
  g_autoptr (EspExtent) extent = esp_context_get_extent (diagram->context, focus->generator);
  g_autoptr (EspExtent) meet = esp_extent_new (extent->n_blocks);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  gsize size = self.n_words * sizeof (guint64);
  GArray *groups = groups_new ();

  for (guint i = 0; i < diagram->concepts->len; i++)
    g_hash_table_add (seen, g_bytes_new (esp_diagram_get_concept (diagram, i)->intent, size));

  for (guint i = 0; i < features->len; i++)
    {
      g_autofree guint64 *generator = esp_bits_copy (focus->generator, self.n_words);
      g_autofree guint64 *said = g_new0 (guint64, self.n_words);
      g_autofree guint64 *intent = NULL;
      EspGroup group;

      esp_extent_meet (extent, esp_context_column (diagram->context, i), meet);
      intent = esp_context_get_intent (diagram->context, meet);
      if (meet->n_blocks == 0 || !g_hash_table_add (seen, g_bytes_new (intent, size)))
        continue;

      esp_bits_add (generator, i);
      esp_bits_add (said, i);
      group = make_group (&self, &(EspConcept){ generator, intent, esp_extent_count (meet) });
      set_label (&self, &group, said, WIDE_LABEL);
      g_array_append_val (groups, group);
    }
  g_array_sort (groups, compare_counts);

  return groups;
}
