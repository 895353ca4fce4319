/* A layered graph, and the order within its layers that has the fewest crossings. For the layout
 * alone. */

#pragma once

#include <glib.h>

typedef struct
{
  GPtrArray *above, *below; /* Of EspVertex in the neighbouring layers. */
  guint place;              /* In its layer. */
  double seed;              /* Its x in the previous picture, or NaN. */
  double width, x;
  double rank; /* For sorting. */
} EspVertex;

/* Orders each layer, an array of EspVertex, and returns the crossings. Vertices with seeds stay in
 * their order unless that costs more than a few crossings. The same input gives the same order. */
guint esp_layers_order (GPtrArray *layers);
