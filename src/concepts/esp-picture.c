/* Putting a diagram's groups in their places. */

#include "concepts/esp-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "concepts/esp-caption.h"
#include "concepts/esp-choice.h"

/* A context with more concepts than this is drawn around a focus, like an archive. */
#define WHOLE_MAX 200

#define MORE_GAP 14
#define MORE_HEIGHT 26

static void
place_groups (EspPicture *self, const EspPicture *previous)
{
  g_autofree EspBox *boxes = g_new (EspBox, self->groups->len);

  for (guint i = 0; i < self->groups->len; i++)
    {
      const EspGroup *group = esp_picture_get_group (self, i);
      int before = previous != NULL ? esp_picture_find (previous, group->key) : -1;

      boxes[i] = group->box;
      boxes[i].seed = before >= 0 ? esp_picture_get_group (previous, before)->box.x : NAN;
    }

  self->routes = esp_layout (boxes, self->groups->len, self->diagram->covers, &self->crossings);
  for (guint i = 0; i < self->groups->len; i++)
    g_array_index (self->groups, EspGroup, i).box = boxes[i];
}

/* Beside the focus, where no edge runs: every group is above the focus or below it. */
static void
place_more (EspPicture *self)
{
  g_autofree char *label = esp_picture_dup_more_label (self);
  const EspBox *focus = &esp_picture_get_group (self, 0)->box;
  double width = 2 * ceil (esp_caption_measure (label) / 2 + ESP_CAPTION_MARGIN);

  self->more_box = (EspBox){
    .width = width,
    .height = MORE_HEIGHT,
    .x = focus->x + focus->width / 2 + MORE_GAP + width / 2,
    .y = focus->y,
  };
}

static void
include (EspPicture *self, const EspBox *box)
{
  self->left = MIN (self->left, box->x - box->width / 2);
  self->right = MAX (self->right, box->x + box->width / 2);
  self->bottom = MAX (self->bottom, box->y + box->height / 2);
}

EspPicture *
esp_picture_new (EspDiagram *diagram, GArray *features, const EspPicture *previous)
{
  EspPicture *self = g_atomic_rc_box_new0 (EspPicture);

  self->diagram = diagram;
  self->features = g_array_ref (features);
  self->groups = esp_groups_new (diagram, features);
  self->more = esp_groups_new_hidden (diagram, features);
  place_groups (self, previous);
  if (self->more->len > 0)
    place_more (self);

  include (self, &self->more_box);
  for (guint i = 0; i < self->groups->len; i++)
    include (self, &esp_picture_get_group (self, i)->box);
  for (guint i = 0; i < self->routes->len; i++)
    for (guint j = 0; j < ((GArray *) self->routes->pdata[i])->len; j++)
      include (self,
               &(EspBox){ .x = g_array_index ((GArray *) self->routes->pdata[i], EspPoint, j).x });

  return self;
}

EspPicture *
esp_picture_new_for_context (EspContext *context, const guint64 *focus, const EspPicture *previous)
{
  g_autoptr (GArray) features = esp_attributes_new ();
  g_autoptr (GPtrArray) plan = g_ptr_array_new_with_free_func (g_free);
  gboolean at_top = focus == NULL || esp_bits_count (focus, context->intent_words) == 0;
  EspDiagram *whole = at_top ? esp_diagram_new_whole (context, WHOLE_MAX) : NULL;

  for (guint i = 0; i < context->n_attributes; i++)
    g_array_append_val (features, ((EspAttribute){ NULL, g_strdup (context->attribute_names[i]),
                                                   ESP_FAMILY_KEYWORD, 1 }));
  if (whole != NULL)
    return esp_picture_new (whole, features, previous);

  g_ptr_array_add (plan, at_top ? g_new0 (guint64, context->intent_words)
                                : esp_bits_copy (focus, context->intent_words));
  esp_choice_add_row (context, NULL, plan);
  esp_choice_add_depth (context, NULL,
                        ESP_CHOICE_NODES - esp_choice_count_way_up (context, plan->pdata[0]), plan);
  esp_choice_finish (context, plan);

  return esp_picture_new (esp_diagram_new (context, plan), features, previous);
}

EspPicture *
esp_picture_ref (EspPicture *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
picture_clear (gpointer data)
{
  EspPicture *self = data;

  esp_diagram_free (self->diagram);
  g_array_unref (self->features);
  g_array_unref (self->groups);
  g_array_unref (self->more);
  g_ptr_array_unref (self->routes);
}

void
esp_picture_unref (EspPicture *self)
{
  g_atomic_rc_box_release_full (self, picture_clear);
}

int
esp_picture_find (const EspPicture *self, const char *key)
{
  for (guint i = 0; i < self->groups->len; i++)
    if (g_strcmp0 (esp_picture_get_group (self, i)->key, key) == 0)
      return (int) i;

  return -1;
}

gboolean
esp_picture_is_above (const EspPicture *self, guint upper, guint lower)
{
  return esp_bits_within (esp_diagram_get_concept (self->diagram, upper)->intent,
                          esp_diagram_get_concept (self->diagram, lower)->intent,
                          self->diagram->context->intent_words);
}

gboolean
esp_picture_holds (const EspPicture *self, guint index, guint object)
{
  const EspContext *context = self->diagram->context;
  const guint64 *generator = esp_picture_get_group (self, index)->generator;
  gboolean holds = object < context->n_objects && esp_bits_has (context->present, object);

  for (guint i = 0; holds && i < context->n_attributes; i++)
    holds = !esp_bits_has (generator, i) || esp_bits_has (esp_context_column (context, i), object);

  return holds;
}

GArray *
esp_picture_trace (const EspPicture *self, guint cover, const EspBox *upper, const EspBox *lower)
{
  const GArray *route = self->routes->pdata[cover];
  GArray *points = g_array_new (FALSE, FALSE, sizeof (EspPoint));
  EspPoint start = { upper->x, upper->y + upper->height / 2 };
  EspPoint end = { lower->x, lower->y - lower->height / 2 };

  g_array_append_val (points, start);
  for (guint i = 0; i < route->len; i++)
    if (g_array_index (route, EspPoint, i).y > start.y
        && g_array_index (route, EspPoint, i).y < end.y)
      g_array_append_val (points, g_array_index (route, EspPoint, i));

  return g_array_append_val (points, end);
}

char *
esp_picture_dup_more_label (const EspPicture *self)
{
  return g_strdup_printf (ngettext ("+%u more", "+%u more", self->more->len), self->more->len);
}
