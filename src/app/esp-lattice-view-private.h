/* What the parts of the diagram's widget share: esp-lattice-view.c holds the nodes,
 * esp-lattice-camera.c draws them, esp-lattice-pointer.c and esp-lattice-keys.c take input. */

#pragma once

#include "app/esp-lattice-node.h"
#include "app/esp-lattice-view.h"

/* Where a node stands, in the units of the picture. It glides from one box to the other. */
typedef struct
{
  EspLatticeNode *node;
  EspBox from, to;
  double from_opacity, to_opacity;
  double dragged_x; /* How far the owner moved it across. */
  gboolean selected;
} EspSlot;

/* A point of the picture is drawn at point × zoom + offset. */
typedef struct
{
  double zoom, x, y;
} EspCamera;

struct _EspLatticeView
{
  GtkWidget parent_instance;

  EspPicture *picture;
  GArray *slots;   /* Of EspSlot, one for each group. */
  GArray *leaving; /* Of EspSlot, for groups of the picture before. */
  EspSlot more;
  GtkWidget *popover;
  GSimpleActionGroup *actions;

  AdwAnimation *animation;
  double progress; /* Of nodes and camera alike; 1 at rest. */
  EspCamera from, to;
  gboolean fitted; /* The camera follows the size of the widget and of the picture. */

  int pointed, drop_target; /* Places in slots, or -1. */
  gint64 marked;

  /* The gesture under way. */
  char *pressed_key;
  guint32 pressed_at; /* The event's time. */
  gboolean pressed_twice;
  EspPoint pointer, pressed, grip;
  double pinch_zoom;
  gboolean dragging;
};

static inline EspSlot *
esp_lattice_view_get_slot (EspLatticeView *self, guint index)
{
  return &g_array_index (self->slots, EspSlot, index);
}

/* The place of the slot whose node is @widget, or -1. */
int esp_lattice_view_find (EspLatticeView *self, GtkWidget *widget);
void esp_lattice_view_update_looks (EspLatticeView *self);
void esp_lattice_view_point_at (EspLatticeView *self, int index);

/* What a click does; with -1 or the focus, nothing stays selected. */
void esp_lattice_view_select (EspLatticeView *self, int index, gboolean combine);
void esp_lattice_view_open (EspLatticeView *self, const EspGroup *group);
void esp_lattice_view_show_more (EspLatticeView *self);

/* As near to @y as leaves the node under its parents and over its children. */
void esp_lattice_view_move (EspLatticeView *self, guint index, double x, double y);

/* Makes where things stand now the start of the next glide, and then begins it. */
void esp_lattice_view_freeze (EspLatticeView *self);
void esp_lattice_view_glide (EspLatticeView *self);

EspCamera esp_lattice_view_get_camera (EspLatticeView *self);
void esp_lattice_view_fit (EspLatticeView *self);
void esp_lattice_view_zoom (EspLatticeView *self, double zoom, double x, double y);
void esp_lattice_view_pan (EspLatticeView *self, double x, double y);
void esp_lattice_view_reveal (EspLatticeView *self, const EspBox *box);
void esp_lattice_view_allocate (GtkWidget *widget, int width, int height, int baseline);
void esp_lattice_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

void esp_lattice_view_add_pointer (EspLatticeView *self);
void esp_lattice_view_add_keys (EspLatticeView *self);
