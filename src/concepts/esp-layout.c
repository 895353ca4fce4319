/* A layered layout after Sugiyama: rows by longest path, an order for each, then coordinates. */

#include "concepts/esp-layout.h"

#include <math.h>

#include "concepts/esp-layers.h"

#define BEND_WIDTH 2

/* The gap between rows grows with their width, so that edges keep a slope that the eye follows. */
#define ROW_GAP_MIN 20
#define ROW_GAP_PER_WIDTH 0.06
#define ROW_GAP_MAX 240

/* Passes that draw each vertex towards its neighbours: more come nearer to rest. */
#define RELAXATIONS 24

static void
vertex_free (gpointer data)
{
  EspVertex *vertex = data;

  g_ptr_array_unref (vertex->above);
  g_ptr_array_unref (vertex->below);
  g_free (vertex);
}

static EspVertex *
add_vertex (GPtrArray *vertices, GPtrArray *layers, guint layer, const EspBox *box)
{
  EspVertex *vertex = g_new (EspVertex, 1);

  while (layers->len <= layer)
    g_ptr_array_add (layers, g_ptr_array_new ());
  *vertex = (EspVertex){
    .above = g_ptr_array_new (),
    .below = g_ptr_array_new (),
    .place = ((GPtrArray *) layers->pdata[layer])->len,
    .seed = box != NULL ? box->seed : NAN,
    .width = box != NULL ? box->width : BEND_WIDTH,
  };
  g_ptr_array_add (layers->pdata[layer], vertex);
  g_ptr_array_add (vertices, vertex);

  return vertex;
}

static void
assign_layers (EspBox *boxes, guint n_boxes, const GArray *covers)
{
  for (guint i = 0; i < n_boxes; i++)
    boxes[i].layer = 0;

  for (gboolean moved = TRUE; moved;)
    {
      moved = FALSE;
      for (guint i = 0; i < covers->len; i++)
        {
          EspCover cover = g_array_index (covers, EspCover, i);

          moved |= boxes[cover.lower].layer <= boxes[cover.upper].layer;
          boxes[cover.lower].layer = MAX (boxes[cover.lower].layer, boxes[cover.upper].layer + 1);
        }
    }
}

/* The bends follow the boxes in @vertices, cover by cover and from the top down. */
static void
link_vertices (GPtrArray *vertices, GPtrArray *layers, const EspBox *boxes, const GArray *covers)
{
  for (guint i = 0; i < covers->len; i++)
    {
      EspCover cover = g_array_index (covers, EspCover, i);
      EspVertex *upper = vertices->pdata[cover.upper];

      for (guint layer = boxes[cover.upper].layer + 1; layer <= boxes[cover.lower].layer; layer++)
        {
          EspVertex *lower = layer == boxes[cover.lower].layer
                                 ? vertices->pdata[cover.lower]
                                 : add_vertex (vertices, layers, layer, NULL);

          g_ptr_array_add (upper->below, lower);
          g_ptr_array_add (lower->above, upper);
          upper = lower;
        }
    }
}

static double
get_packed_width (const GPtrArray *layer)
{
  double width = -ESP_LAYOUT_GAP;

  for (guint i = 0; i < layer->len; i++)
    width += ((EspVertex *) layer->pdata[i])->width + ESP_LAYOUT_GAP;

  return width;
}

static double
get_mean_x (const GPtrArray *vertices)
{
  double sum = 0;

  for (guint i = 0; i < vertices->len; i++)
    sum += ((EspVertex *) vertices->pdata[i])->x;

  return sum / vertices->len;
}

/* Under its parents and over its children, both sides counting alike; alone at the top, central. */
static double
get_wish (const EspVertex *vertex, const GPtrArray *layer)
{
  if (vertex->above->len == 0)
    return layer->len == 1 || vertex->below->len == 0 ? 0 : get_mean_x (vertex->below);
  if (vertex->below->len == 0 || layer->len == 1)
    return get_mean_x (vertex->above);

  return (get_mean_x (vertex->above) + get_mean_x (vertex->below)) / 2;
}

/* Puts the vertices as near their wishes as their order and @width allow, by least squares: each
 * run that would overlap moves as one (pooling adjacent violators). */
static void
relax (const GPtrArray *layer, double width)
{
  g_autofree double *offsets = g_new (double, layer->len);
  g_autofree double *shifts = g_new (double, layer->len);
  g_autofree guint *sizes = g_new (guint, layer->len);
  double packed = 0;
  guint n_runs = 0;

  for (guint i = 0; i < layer->len; i++)
    {
      const EspVertex *vertex = layer->pdata[i];

      offsets[i] = packed + vertex->width / 2;
      packed += vertex->width + ESP_LAYOUT_GAP;
      shifts[n_runs] = get_wish (vertex, layer) - offsets[i];
      sizes[n_runs++] = 1;
      for (; n_runs > 1 && shifts[n_runs - 2] > shifts[n_runs - 1]; n_runs--)
        {
          guint last = n_runs - 1, pooled = sizes[last - 1] + sizes[last];

          shifts[last - 1] += (shifts[last] - shifts[last - 1]) * sizes[last] / pooled;
          sizes[last - 1] = pooled;
        }
    }

  for (guint run = 0, i = 0; run < n_runs; run++)
    for (guint end = i + sizes[run]; i < end; i++)
      ((EspVertex *) layer->pdata[i])->x =
          offsets[i] + MAX (MIN (shifts[run], width / 2 - packed + ESP_LAYOUT_GAP), -width / 2);
}

static void
place_across (const GPtrArray *layers)
{
  double width = 0;

  for (guint i = 0; i < layers->len; i++)
    width = MAX (width, get_packed_width (layers->pdata[i]));

  for (guint pass = 0; pass < RELAXATIONS; pass++)
    for (guint i = 0; i < layers->len; i++)
      relax (layers->pdata[pass % 2 == 1 ? i : layers->len - 1 - i], width);
}

typedef struct
{
  double top, height;
} Row;

static Row *
place_down (const GPtrArray *layers, const EspBox *boxes, guint n_boxes)
{
  Row *rows = g_new0 (Row, layers->len);

  for (guint i = 0; i < n_boxes; i++)
    rows[boxes[i].layer].height = MAX (rows[boxes[i].layer].height, boxes[i].height);

  for (guint i = 1; i < layers->len; i++)
    {
      double width =
          MAX (get_packed_width (layers->pdata[i - 1]), get_packed_width (layers->pdata[i]));

      rows[i].top = rows[i - 1].top + rows[i - 1].height
                    + round (CLAMP (width * ROW_GAP_PER_WIDTH, ROW_GAP_MIN, ROW_GAP_MAX));
    }

  return rows;
}

static GPtrArray *
route (const GPtrArray *vertices, const Row *rows, const EspBox *boxes, guint n_boxes,
       const GArray *covers)
{
  GPtrArray *routes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint bend = n_boxes;

  for (guint i = 0; i < covers->len; i++)
    {
      EspCover cover = g_array_index (covers, EspCover, i);
      GArray *points = g_array_new (FALSE, FALSE, sizeof (EspPoint));

      for (guint layer = boxes[cover.upper].layer + 1; layer < boxes[cover.lower].layer; layer++)
        {
          double x = round (((EspVertex *) vertices->pdata[bend++])->x);
          EspPoint ends[] = { { x, rows[layer].top }, { x, rows[layer].top + rows[layer].height } };

          g_array_append_vals (points, ends, G_N_ELEMENTS (ends));
        }
      g_ptr_array_add (routes, points);
    }

  return routes;
}

GPtrArray *
esp_layout (EspBox *boxes, guint n_boxes, const GArray *covers, guint *crossings)
{
  g_autoptr (GPtrArray) vertices = g_ptr_array_new_with_free_func (vertex_free);
  g_autoptr (GPtrArray) layers =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autofree Row *rows = NULL;

  assign_layers (boxes, n_boxes, covers);
  for (guint i = 0; i < n_boxes; i++)
    add_vertex (vertices, layers, boxes[i].layer, &boxes[i]);
  link_vertices (vertices, layers, boxes, covers);

  *crossings = esp_layers_order (layers);
  place_across (layers);
  rows = place_down (layers, boxes, n_boxes);
  for (guint i = 0; i < n_boxes; i++)
    {
      boxes[i].height = rows[boxes[i].layer].height;
      boxes[i].x = round (((EspVertex *) vertices->pdata[i])->x);
      boxes[i].y = rows[boxes[i].layer].top + boxes[i].height / 2;
    }

  return route (vertices, rows, boxes, n_boxes, covers);
}
