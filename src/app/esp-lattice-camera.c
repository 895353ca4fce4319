/* Where the diagram is on the screen: zoom, pan and glides; placing the nodes and drawing edges. */

#include "config.h"

#include "app/esp-lattice-view-private.h"

#include <math.h>

#define ZOOM_MIN 0.08
#define ZOOM_MAX 4.0

/* A small diagram is not blown up past this to fill its pane. */
#define FIT_ZOOM_MAX 1.4

/* Pixels: around a fitted picture, and of the buttons that float in each top corner. */
#define MARGIN 12
#define CORNER_WIDTH 150
#define CORNER_HEIGHT 44

/* Pixels of the picture that a pan leaves in sight. */
#define KEPT_IN_SIGHT 60

/* An exported image has this many pixels to a unit, and at most so many a side. */
#define RENDER_SCALE 2.0
#define RENDER_SIDE_MAX 8000

static double
blend (double from, double to, double progress)
{
  return from + (to - from) * progress;
}

static EspBox
get_box (const EspSlot *slot, double progress)
{
  EspBox box = slot->to;

  box.x = blend (slot->from.x, slot->to.x, progress);
  box.y = blend (slot->from.y, slot->to.y, progress);

  return box;
}

static double
get_opacity (const EspSlot *slot, double progress)
{
  return blend (slot->from_opacity, slot->to_opacity, progress);
}

EspCamera
esp_lattice_view_get_camera (EspLatticeView *self)
{
  return (EspCamera){ blend (self->from.zoom, self->to.zoom, self->progress),
                      blend (self->from.x, self->to.x, self->progress),
                      blend (self->from.y, self->to.y, self->progress) };
}

typedef void (*SlotFunc) (EspLatticeView *self, EspSlot *slot, gpointer data);

static void
for_each_slot (EspLatticeView *self, SlotFunc func, gpointer data)
{
  for (guint i = 0; i < self->leaving->len; i++)
    func (self, &g_array_index (self->leaving, EspSlot, i), data);
  if (gtk_widget_get_visible (GTK_WIDGET (self->more.node)))
    func (self, &self->more, data);
  for (guint i = 0; i < self->slots->len; i++)
    func (self, esp_lattice_view_get_slot (self, i), data);
}

static void
freeze_slot (EspLatticeView *self, EspSlot *slot, gpointer data)
{
  slot->from = get_box (slot, self->progress);
  slot->from_opacity = get_opacity (slot, self->progress);
}

void
esp_lattice_view_freeze (EspLatticeView *self)
{
  for_each_slot (self, freeze_slot, NULL);
  self->from = esp_lattice_view_get_camera (self);
  self->progress = 0;
}

void
esp_lattice_view_glide (EspLatticeView *self)
{
  adw_animation_reset (self->animation);
  adw_animation_play (self->animation);
}

static graphene_rect_t
get_rect (const EspBox *box)
{
  return GRAPHENE_RECT_INIT (box->x - box->width / 2, box->y - box->height / 2, box->width,
                             box->height);
}

static void
include_slot (EspLatticeView *self, EspSlot *slot, gpointer bounds)
{
  graphene_rect_t rect = get_rect (&slot->to);

  if (slot->to_opacity > 0)
    graphene_rect_union (bounds, &rect, bounds);
}

static graphene_rect_t
get_bounds (EspLatticeView *self)
{
  const EspPicture *picture = self->picture;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (picture->left, 0, picture->right - picture->left, picture->bottom);

  for_each_slot (self, include_slot, &bounds);

  return bounds;
}

static EspCamera
frame (const graphene_rect_t *bounds, double width, double height, double top)
{
  double zoom = MIN ((width - 2 * MARGIN) / bounds->size.width,
                     (height - top - MARGIN) / bounds->size.height);

  zoom = CLAMP (zoom, ZOOM_MIN, FIT_ZOOM_MAX);

  return (EspCamera){ zoom, width / 2 - (bounds->origin.x + bounds->size.width / 2) * zoom,
                      (top + height - MARGIN) / 2
                          - (bounds->origin.y + bounds->size.height / 2) * zoom };
}

static void
check_corners (EspLatticeView *self, EspSlot *slot, gpointer covered)
{
  double from_middle = fabs (slot->to.x * self->to.zoom + self->to.x
                             - gtk_widget_get_width (GTK_WIDGET (self)) / 2.0);

  *(gboolean *) covered |=
      slot->to_opacity > 0
      && (slot->to.y - slot->to.height / 2) * self->to.zoom + self->to.y < CORNER_HEIGHT
      && from_middle + slot->to.width / 2 * self->to.zoom
             > gtk_widget_get_width (GTK_WIDGET (self)) / 2.0 - CORNER_WIDTH;
}

void
esp_lattice_view_fit (EspLatticeView *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  double height = gtk_widget_get_height (GTK_WIDGET (self));
  gboolean covered = FALSE;
  graphene_rect_t bounds;

  self->fitted = TRUE;
  if (self->picture == NULL)
    return;

  bounds = get_bounds (self);
  self->to = frame (&bounds, width, height, MARGIN);
  for_each_slot (self, check_corners, &covered);
  if (covered)
    self->to = frame (&bounds, width, height, CORNER_HEIGHT);
}

void
esp_lattice_view_pan (EspLatticeView *self, double x, double y)
{
  EspCamera camera = esp_lattice_view_get_camera (self);
  graphene_rect_t bounds;

  if (self->picture == NULL)
    return;

  bounds = get_bounds (self);
  graphene_rect_scale (&bounds, camera.zoom, camera.zoom, &bounds);
  x = MIN (x, gtk_widget_get_width (GTK_WIDGET (self)) - KEPT_IN_SIGHT - bounds.origin.x);
  y = MIN (y, gtk_widget_get_height (GTK_WIDGET (self)) - KEPT_IN_SIGHT - bounds.origin.y);
  camera.x = MAX (x, KEPT_IN_SIGHT - bounds.origin.x - bounds.size.width);
  camera.y = MAX (y, KEPT_IN_SIGHT - bounds.origin.y - bounds.size.height);

  self->from = self->to = camera;
  self->fitted = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
esp_lattice_view_zoom (EspLatticeView *self, double zoom, double x, double y)
{
  EspCamera before = esp_lattice_view_get_camera (self);

  zoom = CLAMP (zoom, ZOOM_MIN, ZOOM_MAX);
  self->from.zoom = self->to.zoom = zoom;
  esp_lattice_view_pan (self, x - (x - before.x) * zoom / before.zoom,
                        y - (y - before.y) * zoom / before.zoom);
}

static GtkAllocation
project (const EspBox *box, EspCamera camera)
{
  return (GtkAllocation){ (int) round ((box->x - box->width / 2) * camera.zoom + camera.x),
                          (int) round ((box->y - box->height / 2) * camera.zoom + camera.y),
                          (int) ceil (box->width * camera.zoom),
                          (int) ceil (box->height * camera.zoom) };
}

static int
get_overhang (int start, int size, int room)
{
  return start < 0 ? start - MARGIN : start + size > room ? start + size + MARGIN - room : 0;
}

void
esp_lattice_view_reveal (EspLatticeView *self, const EspBox *box)
{
  GtkAllocation place = project (box, self->to);
  int across = get_overhang (place.x, place.width, gtk_widget_get_width (GTK_WIDGET (self)));
  int down = get_overhang (place.y, place.height, gtk_widget_get_height (GTK_WIDGET (self)));

  if (across == 0 && down == 0)
    return;

  esp_lattice_view_freeze (self);
  self->to.x -= across;
  self->to.y -= down;
  self->fitted = FALSE;
  esp_lattice_view_glide (self);
}

static void
allocate_slot (EspLatticeView *self, EspSlot *slot, gpointer camera)
{
  EspBox box = get_box (slot, self->progress);
  GtkAllocation place = project (&box, *(EspCamera *) camera);

  gtk_widget_measure (GTK_WIDGET (slot->node), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                      NULL);
  gtk_widget_size_allocate (GTK_WIDGET (slot->node), &place, -1);
}

void
esp_lattice_view_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  EspLatticeView *self = ESP_LATTICE_VIEW (widget);
  EspCamera camera;

  if (self->fitted)
    esp_lattice_view_fit (self);
  camera = esp_lattice_view_get_camera (self);
  for_each_slot (self, allocate_slot, &camera);
  if (self->popover != NULL)
    gtk_popover_present (GTK_POPOVER (self->popover));
}

static gboolean
is_lit (EspLatticeView *self, EspCover cover)
{
  return self->pointed >= 0
         && (esp_picture_is_above (self->picture, cover.lower, self->pointed)
             || esp_picture_is_above (self->picture, self->pointed, cover.upper));
}

/* An edge has the colour of the group that it leads to, and is thicker for a larger one. */
static void
draw_edge (EspLatticeView *self, cairo_t *cairo, guint index, gboolean stark)
{
  EspCover cover = g_array_index (self->picture->diagram->covers, EspCover, index);
  const EspGroup *group = esp_picture_get_group (self->picture, cover.lower);
  const EspSlot *upper = esp_lattice_view_get_slot (self, cover.upper);
  const EspSlot *lower = esp_lattice_view_get_slot (self, cover.lower);
  EspBox start = get_box (upper, self->progress);
  EspBox end = get_box (lower, self->progress);
  g_autoptr (GArray) points = esp_picture_trace (self->picture, index, &start, &end);
  const EspPoint *point = &g_array_index (points, EspPoint, 0);
  double shown = MIN (get_opacity (upper, self->progress), get_opacity (lower, self->progress));
  gboolean lit = is_lit (self, cover);
  double strength = lit || stark ? 1 : self->pointed >= 0 ? 0.2 : 0.55;
  GdkRGBA colour = esp_lattice_get_colour (group->family, (float) (strength * shown * shown));

  cairo_move_to (cairo, point->x, point->y);
  for (guint i = 1; i < points->len; i++)
    {
      double middle = (point[i - 1].y + point[i].y) / 2;

      cairo_curve_to (cairo, point[i - 1].x, middle, point[i].x, middle, point[i].x, point[i].y);
    }
  gdk_cairo_set_source_rgba (cairo, &colour);
  cairo_set_line_width (cairo, 1 + 1.6 * group->fill + (lit ? 0.6 + stark : 0));
  cairo_stroke (cairo);
}

static void
draw_slot (EspLatticeView *self, EspSlot *slot, gpointer snapshot)
{
  gtk_snapshot_push_opacity (snapshot, get_opacity (slot, self->progress));
  gtk_widget_snapshot_child (GTK_WIDGET (self), GTK_WIDGET (slot->node), snapshot);
  gtk_snapshot_pop (snapshot);
}

static void
draw_edges (EspLatticeView *self, GtkSnapshot *snapshot, EspCamera camera,
            const graphene_rect_t *area)
{
  gboolean stark = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
  cairo_t *cairo = gtk_snapshot_append_cairo (snapshot, area);

  cairo_translate (cairo, camera.x, camera.y);
  cairo_scale (cairo, camera.zoom, camera.zoom);
  for (guint i = 0; i < self->picture->routes->len; i++)
    draw_edge (self, cairo, i, stark);
  cairo_destroy (cairo);
}

void
esp_lattice_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  EspLatticeView *self = ESP_LATTICE_VIEW (widget);

  if (self->picture == NULL)
    return;

  draw_edges (
      self, snapshot, esp_lattice_view_get_camera (self),
      &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
  for_each_slot (self, draw_slot, snapshot);
}

/* The nodes are placed for the image, drawn, and put back before the next frame. */
GdkTexture *
esp_lattice_view_render (EspLatticeView *self)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  GdkRGBA ground = esp_lattice_get_ground (GTK_WIDGET (self));
  g_autoptr (GskRenderNode) node = NULL;
  GtkSnapshot *snapshot;
  graphene_rect_t area;
  EspCamera camera;

  if (self->picture == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return NULL;

  adw_animation_skip (self->animation);
  esp_lattice_view_point_at (self, -1);
  area = get_bounds (self);
  graphene_rect_inset (&area, -2 * MARGIN, -2 * MARGIN);
  camera.zoom = MIN (RENDER_SCALE, RENDER_SIDE_MAX / MAX (area.size.width, area.size.height));
  camera.x = -area.origin.x * camera.zoom;
  camera.y = -area.origin.y * camera.zoom;
  area = GRAPHENE_RECT_INIT (0, 0, ceil (area.size.width * camera.zoom),
                             ceil (area.size.height * camera.zoom));

  snapshot = gtk_snapshot_new ();
  gtk_snapshot_append_color (snapshot, &ground, &area);
  draw_edges (self, snapshot, camera, &area);
  for_each_slot (self, allocate_slot, &camera);
  for_each_slot (self, draw_slot, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  gtk_widget_queue_allocate (GTK_WIDGET (self));

  return gsk_renderer_render_texture (gtk_native_get_renderer (native), node, &area);
}
