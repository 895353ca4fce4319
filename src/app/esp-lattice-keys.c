/* The diagram under the keyboard, and its actions. */

#include "config.h"

#include "app/esp-lattice-view-private.h"

#include "app/esp-widgets.h"

#include <math.h>

#define KEY_ZOOM 1.25

/* Of the groups joined to this one by an edge, the nearest above or below; else -1. */
static int
find_along_edge (EspLatticeView *self, guint index, gboolean upwards)
{
  const GArray *covers = self->picture->diagram->covers;
  double least = G_MAXDOUBLE, x = esp_lattice_view_get_slot (self, index)->to.x;
  int nearest = -1;

  for (guint i = 0; i < covers->len; i++)
    {
      EspCover cover = g_array_index (covers, EspCover, i);
      guint other = upwards ? cover.upper : cover.lower;
      double distance = fabs (esp_lattice_view_get_slot (self, other)->to.x - x);

      if ((upwards ? cover.lower : cover.upper) == index && distance < least)
        {
          least = distance;
          nearest = (int) other;
        }
    }

  return nearest;
}

/* The next in the row, to the left with a @side of -1 and to the right with 1; else -1. */
static int
find_beside (EspLatticeView *self, guint index, int side)
{
  const EspBox *box = &esp_lattice_view_get_slot (self, index)->to;
  double least = G_MAXDOUBLE;
  int nearest = -1;

  for (guint i = 0; i < self->slots->len; i++)
    {
      const EspBox *other = &esp_lattice_view_get_slot (self, i)->to;
      double distance = (other->x - box->x) * side;

      if (other->layer == box->layer && distance > 0 && distance < least)
        {
          least = distance;
          nearest = (int) i;
        }
    }

  return nearest;
}

static void
walk (EspLatticeView *self, int from, guint key)
{
  gboolean to_more =
      from == 0 && key == GDK_KEY_Right && gtk_widget_get_visible (GTK_WIDGET (self->more.node));
  const EspSlot *slot;
  int to = 0;

  if (from >= 0 && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    to = find_along_edge (self, from, key == GDK_KEY_Up);
  else if (from >= 0)
    to = find_beside (self, from, key == GDK_KEY_Left ? -1 : 1);
  if (to < 0 && !to_more)
    return;

  slot = to_more ? &self->more : esp_lattice_view_get_slot (self, to);
  gtk_widget_grab_focus (GTK_WIDGET (slot->node));
  esp_lattice_view_reveal (self, &slot->to);
  esp_lattice_view_point_at (self, to_more ? -1 : to);
}

static gboolean
press_key (EspLatticeView *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self));
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();
  g_autoptr (GPtrArray) selected = esp_lattice_view_list_selected (self);
  int index = esp_lattice_view_find (self, focus);

  if (!ESP_IS_LATTICE_NODE (focus))
    return GDK_EVENT_PROPAGATE;

  if (modifiers == 0 && key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    walk (self, index, key);
  else if (modifiers == GDK_CONTROL_MASK && key == GDK_KEY_space)
    esp_lattice_view_select (self, index, TRUE);
  else if (key == GDK_KEY_Escape && selected->len > 0)
    esp_lattice_view_select (self, -1, FALSE);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
lose_focus (EspLatticeView *self)
{
  esp_lattice_view_point_at (self, -1);
}

/* The first group above the focus is the one without the condition that came last. A focus that
 * holds everything has none, and the way up is then to no condition at all. */
static void
activate_up (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspLatticeView *self = data;

  for (guint i = 1; i < self->slots->len; i++)
    if (esp_picture_is_above (self->picture, i, 0))
      {
        esp_lattice_view_open (self, esp_picture_get_group (self->picture, i));
        return;
      }

  esp_lattice_view_open (self, NULL);
}

static void
activate_fit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_lattice_view_freeze (data);
  esp_lattice_view_fit (data);
  esp_lattice_view_glide (data);
}

static void
activate_zoom (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gboolean in = g_str_equal (g_action_get_name (G_ACTION (action)), "zoom-in");

  esp_lattice_view_zoom (data,
                         esp_lattice_view_get_camera (data).zoom * (in ? KEY_ZOOM : 1 / KEY_ZOOM),
                         gtk_widget_get_width (data) / 2.0, gtk_widget_get_height (data) / 2.0);
}

void
esp_lattice_view_add_keys (EspLatticeView *self)
{
  static const GActionEntry entries[] = {
    { "up", activate_up },
    { "fit", activate_fit },
    { "zoom-in", activate_zoom },
    { "zoom-out", activate_zoom },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "up")), FALSE);
  esp_lattice_view_lend_actions (self, GTK_WIDGET (self));

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (press_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (lose_focus), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  esp_widget_add_shortcut (self, "BackSpace|<Alt>Up", "diagram.up");
  esp_widget_add_shortcut (self, "0|Home|<Control>0", "diagram.fit");
  esp_widget_add_shortcut (self, "plus|equal|KP_Add|<Control>plus", "diagram.zoom-in");
  esp_widget_add_shortcut (self, "minus|KP_Subtract|<Control>minus", "diagram.zoom-out");
}
