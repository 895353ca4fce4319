/* Drawing the lattice around a query, and keeping it up to date. */

#include "archive/esp-archive-lattice.h"

#include <glib/gi18n.h>

#include "archive/esp-archive-private.h"
#include "archive/esp-subcontext.h"
#include "concepts/esp-choice.h"
#include "concepts/esp-parting.h"
#include "store/esp-objects.h"

/* The features are chosen again after more changes than this at once, or when the answers have
 * grown or shrunk by this factor since they were chosen. Lower keeps them more telling, and moves
 * the picture more often. */
#define CHANGES_MAX 5000
#define GROWTH_MAX 1.5

/* In the units of a picture: wider rows hold more groups, and are drawn smaller beside the list. */
#define ROW_WIDTH 720

/* With no more answers than this, the list shows the rest at a glance. */
#define REST_FROM 20

static const char *const aspect_names[ESP_N_ASPECTS] = { "mix",   "keywords", "people", "words",
                                                         "dates", "kinds",    "pinned" };

gboolean
esp_aspect_parse (const char *name, EspAspect *aspect)
{
  for (*aspect = 0; *aspect < ESP_N_ASPECTS; (*aspect)++)
    if (g_str_equal (name, aspect_names[*aspect]))
      return TRUE;

  return FALSE;
}

EspLattice *
esp_lattice_ref (EspLattice *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
lattice_clear (gpointer data)
{
  EspLattice *self = data;

  esp_picture_unref (self->picture);
  esp_formula_unref (self->query);
}

void
esp_lattice_unref (EspLattice *self)
{
  g_atomic_rc_box_release_full (self, lattice_clear);
}

static guint64 *
add_to_plan (const EspContext *context, GPtrArray *plan, guint n_parts)
{
  guint64 *generator = g_new0 (guint64, context->intent_words);

  for (guint i = 0; i < n_parts; i++)
    esp_bits_add (generator, i);
  g_ptr_array_add (plan, generator);

  return generator;
}

/* So that every answer is in some group, the spare attribute becomes the feature of those that the
 * first row leaves out. Returns FALSE if it is not needed. */
static gboolean
add_rest (EspSubcontext *view, EspContext *context, GPtrArray *plan)
{
  g_autoptr (GPtrArray) row = g_ptr_array_new ();
  g_autoptr (EspIdSet) rest = roaring_bitmap_copy (view->scope);
  g_autoptr (EspFormula) any = NULL;
  g_autoptr (GArray) ids = NULL;
  guint spare = view->features->len;

  for (guint attribute = view->n_parts; attribute < spare; attribute++)
    for (guint i = 1; i < plan->len; i++)
      if (esp_bits_has (plan->pdata[i], attribute))
        {
          g_ptr_array_add (row, g_array_index (view->features, EspAttribute, attribute).formula);
          roaring_bitmap_andnot_inplace (rest, view->extents->pdata[attribute]);
        }

  ids = esp_id_set_to_array (rest);
  if (ids->len == 0 || ids->len == esp_id_set_count (view->scope)
      || esp_id_set_count (view->scope) <= REST_FROM)
    return FALSE;

  any = esp_formula_new_or ((EspFormula **) row->pdata, row->len);
  g_array_append_val (
      view->features,
      ((EspAttribute){ esp_formula_new_not (any), g_strdup (_ ("the rest")), ESP_FAMILY_REST }));
  for (guint i = 0; i < ids->len; i++)
    esp_bits_add (esp_context_column (context, spare), g_array_index (ids, guint32, i));
  esp_bits_add (add_to_plan (context, plan, view->n_parts), spare);

  return TRUE;
}

static EspDiagram *
choose_diagram (EspSubcontext *view, EspContext *context)
{
  g_autoptr (GPtrArray) plan = g_ptr_array_new_with_free_func (g_free);
  g_autofree EspTaste *tastes = g_new0 (EspTaste, context->n_attributes);
  guint n_above = esp_choice_count_way_up (context, add_to_plan (context, plan, view->n_parts));

  for (guint i = 0; i < view->features->len; i++)
    {
      const EspAttribute *feature = &g_array_index (view->features, EspAttribute, i);

      tastes[i] = (EspTaste){ feature->appeal, feature->family,
                              esp_group_measure (feature->label) / ROW_WIDTH };
    }
  for (guint i = view->n_parts; i < view->n_parts + view->n_pinned; i++)
    if (!roaring_bitmap_is_subset (view->scope, view->extents->pdata[i]))
      esp_bits_add (add_to_plan (context, plan, view->n_parts), i);

  esp_choice_add_row (context, tastes, plan);
  if (!add_rest (view, context, plan))
    context->intent_words = esp_bits_words (--context->n_attributes);
  esp_choice_add_depth (context, tastes, ESP_CHOICE_NODES - n_above, plan);
  esp_choice_finish (context, plan);

  return esp_diagram_new (context, plan);
}

static EspLattice *
draw (EspStore *store, EspFormula *query, EspAspect aspect, const EspLattice *previous,
      GError **error)
{
  g_autoptr (EspSubcontext) view = esp_subcontext_choose (store, query, aspect);
  g_autoptr (EspContext) context = esp_subcontext_to_context (view, store, 1);
  EspLattice lattice = {
    .aspect = aspect,
    .chosen_count = esp_id_set_count (view->scope),
    .offer = esp_subcontext_get_offer (view, store),
  };

  if (!esp_store_check (store, error))
    return NULL;

  lattice.query = esp_formula_ref (query);
  lattice.picture = esp_picture_new (choose_diagram (view, context), view->features,
                                     previous != NULL ? previous->picture : NULL);

  return g_atomic_rc_box_dup (sizeof lattice, &lattice);
}

EspLattice *
esp_archive_draw_lattice (EspArchive *self, EspFormula *query, EspAspect aspect,
                          const EspLattice *previous, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);

  return draw (visit->store, query, aspect, previous, error);
}

/* NULL if the features should be chosen again. */
static EspDiagram *
update_diagram (EspStore *store, const EspLattice *previous)
{
  const EspDiagram *before = previous->picture->diagram;
  guint n_parts = esp_bits_count (esp_diagram_get_concept (before, 0)->generator,
                                  before->context->intent_words);
  g_autoptr (EspSubcontext) view =
      esp_subcontext_evaluate (store, previous->picture->features, n_parts);
  g_autoptr (EspContext) context = NULL;
  guint count = esp_id_set_count (view->scope);

  if (count > previous->chosen_count * GROWTH_MAX || count * GROWTH_MAX < previous->chosen_count
      || esp_subcontext_get_offer (view, store) != previous->offer)
    return NULL;

  context = esp_subcontext_to_context (view, store, 0);

  return esp_store_stopped (store) ? NULL : esp_diagram_update (before, context, CHANGES_MAX);
}

EspLattice *
esp_archive_update_lattice (EspArchive *self, const EspLattice *previous, GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  EspDiagram *diagram = update_diagram (visit->store, previous);
  EspLattice lattice = *previous;

  if (diagram == NULL)
    return draw (visit->store, previous->query, previous->aspect, previous, error);

  lattice.query = esp_formula_ref (previous->query);
  lattice.picture = esp_picture_new (diagram, previous->picture->features, previous->picture);
  lattice.updated = TRUE;

  return g_atomic_rc_box_dup (sizeof lattice, &lattice);
}

static char *
name_object (guint id, gpointer store)
{
  g_autoptr (EspRecord) record = esp_objects_load_head (store, id);

  return g_strchomp (
      g_strdup_printf ("%u %s", id, record != NULL && record->title != NULL ? record->title : ""));
}

GString *
esp_archive_export_picture (EspArchive *self, const EspPicture *picture, EspPictureFormat format,
                            GError **error)
{
  g_autoptr (EspVisit) visit = self != NULL ? esp_visit_read (self, NULL) : NULL;
  g_autoptr (GString) text =
      esp_picture_export (picture, format, name_object, visit != NULL ? visit->store : NULL);

  return visit == NULL || esp_store_check (visit->store, error) ? g_steal_pointer (&text) : NULL;
}

gboolean
esp_archive_pin (EspArchive *self, const EspFormula *query, gboolean pinned, EspOutcome *outcome,
                 GError **error)
{
  g_autofree char *name = esp_formula_to_string (query);

  return esp_archive_set_note (self, pinned ? _ ("Pin Feature") : _ ("Unpin Feature"),
                               ESP_NOTE_PINNED, name, pinned ? "" : NULL, outcome, error);
}

EspFormula *
esp_archive_find_parting (EspArchive *self, guint32 one, guint32 other, gboolean *reversed,
                          GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  g_autoptr (EspFormula) parting = esp_parting_find (visit->store, one, other, reversed);
  gboolean has_one = roaring_bitmap_contains (esp_objects_get_all (visit->store), one);

  if (!esp_store_check (visit->store, error))
    return NULL;

  if (one == other)
    g_set_error (error, ESP_ERROR, ESP_ERROR_USAGE, _ ("Nothing parts an object from itself"));
  else if (parting == NULL)
    g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no object %u"),
                 has_one ? other : one);

  return g_steal_pointer (&parting);
}
