/* The diagram under the mouse and the fingers: hover, clicks, drags, the wheel, pinches and drops.
 */

#include "config.h"

#include "app/esp-lattice-view-private.h"

#include "app/esp-session.h"

#include <math.h>

/* The zoom for one notch of a wheel, and the pixels of a touchpad's scroll that count as one. */
#define NOTCH_ZOOM 1.15
#define PIXELS_PER_NOTCH 25

static GtkWidget *
pick (EspLatticeView *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
}

static int
pick_index (EspLatticeView *self, double x, double y)
{
  return esp_lattice_view_find (self, pick (self, x, y));
}

static int
find_pressed (EspLatticeView *self)
{
  return self->pressed_key != NULL ? esp_picture_find (self->picture, self->pressed_key) : -1;
}

/* GTK repeats the last position after each layout, which must not undo what the keys lit. */
static void
hover (EspLatticeView *self, double x, double y)
{
  if (x == self->pointer.x && y == self->pointer.y)
    return;

  self->pointer = (EspPoint){ x, y };
  if (!self->dragging)
    esp_lattice_view_point_at (self, pick_index (self, x, y));
}

static void
leave (EspLatticeView *self)
{
  esp_lattice_view_point_at (self, -1);
}

/* A double click is told by the events' own times, since the list that the first click changed may
 * keep the window busy. Its second press goes to the group of the first, wherever that is now. */
static void
press (EspLatticeView *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  guint32 time = gtk_event_controller_get_current_event_time (gesture);
  GtkWidget *target = pick (self, x, y);
  const EspGroup *group = esp_lattice_view_get_group (self, target);
  int interval, distance;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &interval,
                "gtk-double-click-distance", &distance, NULL);
  self->pressed_twice = !self->pressed_twice && time - self->pressed_at <= (guint) interval
                        && hypot (x - self->pressed.x, y - self->pressed.y) <= distance;
  self->pressed_at = time;
  self->pressed = (EspPoint){ x, y };
  if (!self->pressed_twice)
    {
      g_free (self->pressed_key);
      self->pressed_key = group != NULL ? g_strdup (group->key) : NULL;
    }
  gtk_widget_grab_focus (ESP_IS_LATTICE_NODE (target) ? target : GTK_WIDGET (self));
}

static void
release (EspLatticeView *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  gboolean combine =
      (gtk_event_controller_get_current_event_state (gesture) & GDK_CONTROL_MASK) != 0;
  int index = find_pressed (self);

  if (self->dragging || self->picture == NULL)
    return;

  if (pick (self, x, y) == GTK_WIDGET (self->more.node))
    esp_lattice_view_show_more (self);
  else if (!self->pressed_twice || combine)
    esp_lattice_view_select (self, index, combine);
  else if (index >= 0)
    esp_lattice_view_open (self, esp_picture_get_group (self->picture, index));
  else if (self->pressed_key == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "diagram.fit", NULL);
}

static void
drag (EspLatticeView *self, double across, double down, GtkGesture *gesture)
{
  EspCamera camera = esp_lattice_view_get_camera (self);
  int index = find_pressed (self);
  const EspBox *box = index >= 0 ? &esp_lattice_view_get_slot (self, index)->to : NULL;

  if (!self->dragging)
    {
      if (!gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) across, (int) down))
        return;

      self->dragging = TRUE;
      self->grip = box != NULL ? (EspPoint){ box->x, box->y } : (EspPoint){ camera.x, camera.y };
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }

  if (box != NULL)
    esp_lattice_view_move (self, index, self->grip.x + across / camera.zoom,
                           self->grip.y + down / camera.zoom);
  else if (self->pressed_key == NULL)
    esp_lattice_view_pan (self, self->grip.x + across, self->grip.y + down);
}

static void
end_drag (EspLatticeView *self)
{
  self->dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static gboolean
scroll (EspLatticeView *self, double across, double down, GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    down /= PIXELS_PER_NOTCH;
  esp_lattice_view_zoom (self, esp_lattice_view_get_camera (self).zoom * pow (NOTCH_ZOOM, -down),
                         self->pointer.x, self->pointer.y);

  return GDK_EVENT_STOP;
}

static void
begin_pinch (EspLatticeView *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinch_zoom = esp_lattice_view_get_camera (self).zoom;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
pinch (EspLatticeView *self, double scale, GtkGesture *gesture)
{
  EspPoint centre = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y);
  esp_lattice_view_zoom (self, self->pinch_zoom * scale, centre.x, centre.y);
}

static void
set_drop_target (EspLatticeView *self, int index)
{
  self->drop_target = index;
  esp_lattice_view_update_looks (self);
}

/* Only a group with keywords has anything to give. */
static GdkDragAction
hover_with_items (EspLatticeView *self, double x, double y)
{
  int index = pick_index (self, x, y);

  if (index >= 0 && esp_picture_get_group (self->picture, index)->keywords[0] == NULL)
    index = -1;
  set_drop_target (self, index);

  return index >= 0 ? GDK_ACTION_COPY : 0;
}

static void
leave_with_items (EspLatticeView *self)
{
  set_drop_target (self, -1);
}

static gboolean
drop (EspLatticeView *self, const GValue *value, double x, double y)
{
  gboolean taken = hover_with_items (self, x, y) != 0;

  if (taken)
    g_signal_emit_by_name (self, "dropped",
                           esp_picture_get_group (self->picture, self->drop_target),
                           g_value_get_boxed (value));
  leave_with_items (self);

  return taken;
}

static gpointer
add_controller (EspLatticeView *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);

  return controller;
}

void
esp_lattice_view_add_pointer (EspLatticeView *self)
{
  g_object_connect (add_controller (self, gtk_event_controller_motion_new ()),
                    "swapped-signal::enter", hover, self, "swapped-signal::motion", hover, self,
                    "swapped-signal::leave", leave, self, NULL);
  g_object_connect (add_controller (self, gtk_gesture_click_new ()), "swapped-signal::pressed",
                    press, self, "swapped-signal::released", release, self, NULL);
  g_object_connect (add_controller (self, gtk_gesture_drag_new ()), "swapped-signal::drag-update",
                    drag, self, "swapped-signal::drag-end", end_drag, self, NULL);
  g_object_connect (
      add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
      "swapped-signal::scroll", scroll, self, NULL);
  g_object_connect (add_controller (self, gtk_gesture_zoom_new ()), "swapped-signal::begin",
                    begin_pinch, self, "swapped-signal::scale-changed", pinch, self, NULL);
  g_object_connect (add_controller (self, gtk_drop_target_new (ESP_TYPE_ID_SET, GDK_ACTION_COPY)),
                    "swapped-signal::enter", hover_with_items, self, "swapped-signal::motion",
                    hover_with_items, self, "swapped-signal::leave", leave_with_items, self,
                    "swapped-signal::drop", drop, self, NULL);
}
