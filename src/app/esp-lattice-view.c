/* The diagram's nodes: which there are, how they look, and which are selected. */

#include "config.h"

#include "app/esp-lattice-view-private.h"

#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define GLIDE_MS 280

/* What a dragged node keeps between itself and its parents and children. */
#define ORDER_GAP 6

G_DEFINE_FINAL_TYPE (EspLatticeView, esp_lattice_view, GTK_TYPE_WIDGET)

int
esp_lattice_view_find (EspLatticeView *self, GtkWidget *widget)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (GTK_WIDGET (esp_lattice_view_get_slot (self, i)->node) == widget)
      return (int) i;

  return -1;
}

static EspNodeLook
get_look (EspLatticeView *self, int index)
{
  EspNodeLook look = index == 0 && !self->picture->diagram->whole ? ESP_NODE_FOCUS : 0;

  if (esp_lattice_view_get_slot (self, index)->selected || index == self->drop_target)
    look |= ESP_NODE_SELECTED;
  if (self->marked >= 0 && esp_picture_holds (self->picture, index, self->marked))
    look |= ESP_NODE_MARKED;
  if (self->pointed >= 0
      && (esp_picture_is_above (self->picture, index, self->pointed)
          || esp_picture_is_above (self->picture, self->pointed, index)))
    look |= ESP_NODE_LIT;
  else if (self->pointed >= 0 && (look & ESP_NODE_SELECTED) == 0)
    look |= ESP_NODE_DIMMED;

  return look;
}

void
esp_lattice_view_update_looks (EspLatticeView *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    esp_lattice_node_set_look (esp_lattice_view_get_slot (self, i)->node, get_look (self, (int) i));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
esp_lattice_view_point_at (EspLatticeView *self, int index)
{
  if (index == self->pointed)
    return;

  self->pointed = index;
  esp_lattice_view_update_looks (self);
  g_signal_emit_by_name (self, "pointed",
                         index >= 0 ? esp_picture_get_group (self->picture, index) : NULL);
}

void
esp_lattice_view_open (EspLatticeView *self, const EspGroup *group)
{
  g_autoptr (EspPicture) held = esp_picture_ref (self->picture);

  if (group != esp_picture_get_group (held, 0))
    g_signal_emit_by_name (self, "opened", group);
}

void
esp_lattice_view_select (EspLatticeView *self, int index, gboolean combine)
{
  /* What lies above the focus cannot be shown within it. */
  if (index > 0 && !esp_picture_is_above (self->picture, 0, index))
    {
      esp_lattice_view_open (self, esp_picture_get_group (self->picture, index));
      return;
    }

  for (int i = 1; i < (int) self->slots->len; i++)
    {
      EspSlot *slot = esp_lattice_view_get_slot (self, i);

      slot->selected = combine && index > 0 ? slot->selected != (i == index) : i == index;
    }
  esp_lattice_view_update_looks (self);
  g_signal_emit_by_name (self, "selected");
}

void
esp_lattice_view_unselect (EspLatticeView *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    esp_lattice_view_get_slot (self, i)->selected = FALSE;
  esp_lattice_view_update_looks (self);
}

GPtrArray *
esp_lattice_view_list_selected (EspLatticeView *self)
{
  GPtrArray *groups = g_ptr_array_new ();

  for (guint i = 0; i < self->slots->len; i++)
    if (esp_lattice_view_get_slot (self, i)->selected)
      g_ptr_array_add (groups, (gpointer) esp_picture_get_group (self->picture, i));

  return groups;
}

void
esp_lattice_view_move (EspLatticeView *self, guint index, double x, double y)
{
  const GArray *covers = self->picture->diagram->covers;
  EspSlot *slot = esp_lattice_view_get_slot (self, index);

  for (guint i = 0; i < covers->len; i++)
    {
      EspCover cover = g_array_index (covers, EspCover, i);
      const EspBox *upper = &esp_lattice_view_get_slot (self, cover.upper)->to;
      const EspBox *lower = &esp_lattice_view_get_slot (self, cover.lower)->to;
      double apart = (upper->height + lower->height) / 2 + ORDER_GAP;

      if (cover.lower == index)
        y = MAX (y, upper->y + apart);
      else if (cover.upper == index)
        y = MIN (y, lower->y - apart);
    }

  slot->dragged_x += x - slot->to.x;
  slot->to.x = x;
  slot->to.y = y;
  slot->from = slot->to;
  self->fitted = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
answer_node (EspLatticeView *self, gboolean open, GtkWidget *node)
{
  int index = esp_lattice_view_find (self, node);

  if (node == GTK_WIDGET (self->more.node))
    esp_lattice_view_show_more (self);
  else if (index >= 0 && open)
    esp_lattice_view_open (self, esp_picture_get_group (self->picture, index));
  else if (index >= 0)
    esp_lattice_view_select (self, index, FALSE);
}

static EspLatticeNode *
add_node (EspLatticeView *self)
{
  EspLatticeNode *node = esp_lattice_node_new ();

  g_signal_connect_swapped (node, "asked", G_CALLBACK (answer_node), self);
  gtk_widget_set_parent (GTK_WIDGET (node), GTK_WIDGET (self));

  return node;
}

static void
slot_clear (gpointer data)
{
  EspSlot *slot = data;

  if (slot->node != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&slot->node)));
}

static GArray *
slots_new (void)
{
  GArray *slots = g_array_new (FALSE, TRUE, sizeof (EspSlot));

  g_array_set_clear_func (slots, slot_clear);

  return slots;
}

/* A group that stays keeps its node; a new one grows out of the focus. */
static void
adopt_group (EspLatticeView *self, const EspGroup *group, const EspPicture *before, GArray *old,
             gboolean same_focus)
{
  int index = before != NULL ? esp_picture_find (before, group->key) : -1;
  EspSlot slot = { .from = group->box };

  if (index >= 0 && g_array_index (old, EspSlot, index).node != NULL)
    {
      slot = g_array_index (old, EspSlot, index);
      g_array_index (old, EspSlot, index).node = NULL;
    }
  else
    {
      slot.node = add_node (self);
      if (self->slots->len > 0 && !same_focus)
        {
          slot.from.x = esp_lattice_view_get_slot (self, 0)->from.x;
          slot.from.y = esp_lattice_view_get_slot (self, 0)->from.y;
        }
    }

  slot.selected &= same_focus && self->slots->len > 0;
  slot.dragged_x *= same_focus;
  slot.to = group->box;
  slot.to.x += slot.dragged_x;
  slot.to_opacity = 1;
  esp_lattice_node_set_group (slot.node, group);
  g_array_append_val (self->slots, slot);
}

/* Returns whether any of them was selected. */
static gboolean
dismiss (EspLatticeView *self, GArray *old)
{
  gboolean selected = FALSE;

  g_array_set_size (self->leaving, 0);
  for (guint i = 0; i < old->len; i++)
    {
      EspSlot *slot = &g_array_index (old, EspSlot, i);

      if (slot->node == NULL)
        continue;

      if (gtk_widget_is_focus (GTK_WIDGET (slot->node)))
        gtk_widget_grab_focus (GTK_WIDGET (esp_lattice_view_get_slot (self, 0)->node));
      gtk_widget_set_can_target (GTK_WIDGET (slot->node), FALSE);
      selected |= slot->selected;
      slot->to = slot->from;
      slot->to_opacity = 0;
      g_array_append_val (self->leaving, *slot);
      slot->node = NULL;
    }

  return selected;
}

static void
adopt_more (EspLatticeView *self, gboolean same_focus)
{
  g_autofree char *label = esp_picture_dup_more_label (self->picture);
  gboolean shown = self->picture->more->len > 0;

  self->more.to = self->picture->more_box;
  self->more.to_opacity = 1;
  if (!same_focus)
    {
      self->more.from = self->more.to;
      self->more.from_opacity = 0;
    }
  esp_lattice_node_set_label (self->more.node, label, &self->more.to);
  gtk_widget_set_visible (GTK_WIDGET (self->more.node), shown);
}

void
esp_lattice_view_set_picture (EspLatticeView *self, EspPicture *picture)
{
  g_autoptr (EspPicture) before = self->picture;
  g_autoptr (GArray) old = self->slots;
  gboolean same_focus =
      before != NULL && esp_picture_find (before, esp_picture_get_group (picture, 0)->key) == 0;
  int pointed = same_focus && self->pointed >= 0
                    ? esp_picture_find (picture, esp_picture_get_group (before, self->pointed)->key)
                    : -1;
  gboolean lost_selection;

  esp_lattice_view_freeze (self);
  self->picture = esp_picture_ref (picture);
  self->slots = slots_new ();
  self->pointed = self->drop_target = -1;
  for (guint i = 0; i < picture->groups->len; i++)
    adopt_group (self, esp_picture_get_group (picture, i), before, old, same_focus);
  lost_selection = dismiss (self, old);
  adopt_more (self, same_focus);

  self->pointed = pointed;
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "up")),
      esp_bits_count (esp_picture_get_group (picture, 0)->generator,
                      picture->diagram->context->intent_words)
          > 0);
  esp_lattice_view_update_looks (self);
  if (self->fitted || !same_focus)
    esp_lattice_view_fit (self);
  if (before == NULL)
    self->from = self->to;
  esp_lattice_view_glide (self);
  g_signal_emit_by_name (self, "pointed",
                         pointed >= 0 ? esp_picture_get_group (picture, pointed) : NULL);
  if (lost_selection && same_focus)
    g_signal_emit_by_name (self, "selected");
}

EspPicture *
esp_lattice_view_get_picture (EspLatticeView *self)
{
  return self->picture;
}

void
esp_lattice_view_set_marked (EspLatticeView *self, gint64 object)
{
  self->marked = object;
  esp_lattice_view_update_looks (self);
}

const EspGroup *
esp_lattice_view_get_group (EspLatticeView *self, GtkWidget *widget)
{
  int index = esp_lattice_view_find (self, widget);

  return index >= 0 ? esp_picture_get_group (self->picture, index) : NULL;
}

void
esp_lattice_view_lend_actions (EspLatticeView *self, GtkWidget *widget)
{
  gtk_widget_insert_action_group (widget, "diagram", G_ACTION_GROUP (self->actions));
}

static void
advance (double progress, gpointer data)
{
  EspLatticeView *self = data;

  self->progress = progress;
  if (progress >= 1)
    g_array_set_size (self->leaving, 0);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The diagram is one stop for Tab; the arrows move within it. */
static gboolean
esp_lattice_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_get_focus_child (widget) == NULL && gtk_widget_grab_focus (widget);
}

static gboolean
esp_lattice_view_grab_focus (GtkWidget *widget)
{
  EspLatticeView *self = ESP_LATTICE_VIEW (widget);

  return self->slots->len > 0
         && gtk_widget_grab_focus (GTK_WIDGET (esp_lattice_view_get_slot (self, 0)->node));
}

static void
esp_lattice_view_dispose (GObject *object)
{
  EspLatticeView *self = ESP_LATTICE_VIEW (object);

  if (self->animation != NULL)
    adw_animation_pause (self->animation);
  g_clear_object (&self->animation);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->pointed = -1;
  g_array_set_size (self->slots, 0);
  g_array_set_size (self->leaving, 0);
  slot_clear (&self->more);

  G_OBJECT_CLASS (esp_lattice_view_parent_class)->dispose (object);
}

static void
esp_lattice_view_finalize (GObject *object)
{
  EspLatticeView *self = ESP_LATTICE_VIEW (object);

  g_clear_pointer (&self->picture, esp_picture_unref);
  g_array_unref (self->slots);
  g_array_unref (self->leaving);
  g_object_unref (self->actions);
  g_free (self->pressed_key);

  G_OBJECT_CLASS (esp_lattice_view_parent_class)->finalize (object);
}

static void
esp_lattice_view_class_init (EspLatticeViewClass *klass)
{
  static const char *const signals[] = { "selected", "opened", "pointed", "dropped" };
  static const guint n_arguments[] = { 0, 1, 1, 2 };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_lattice_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_lattice_view_finalize;
  widget_class->size_allocate = esp_lattice_view_allocate;
  widget_class->snapshot = esp_lattice_view_snapshot;
  widget_class->focus = esp_lattice_view_focus;
  widget_class->grab_focus = esp_lattice_view_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "lattice");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], ESP_TYPE_LATTICE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, n_arguments[i], G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
esp_lattice_view_init (EspLatticeView *self)
{
  self->slots = slots_new ();
  self->leaving = slots_new ();
  self->more.node = add_node (self);
  self->pointed = self->drop_target = -1;
  self->marked = -1;
  self->progress = 1;
  self->from = self->to = (EspCamera){ .zoom = 1 };
  self->animation = adw_timed_animation_new (
      GTK_WIDGET (self), 0, 1, GLIDE_MS, adw_callback_animation_target_new (advance, self, NULL));

  gtk_widget_set_visible (GTK_WIDGET (self->more.node), FALSE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  esp_widget_set_name (self, _ ("Diagram of groups"));
  esp_lattice_view_add_pointer (self);
  esp_lattice_view_add_keys (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
