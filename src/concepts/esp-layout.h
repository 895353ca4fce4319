/* Placing the boxes of a diagram in rows, and routing its edges between them.
 *
 * An edge is a list of points, each joined to the next by a curve that leaves and arrives
 * vertically. It changes x only in the gaps between rows, so it meets no box. */

#pragma once

#include "concepts/esp-diagram.h"

/* Between the boxes of a row. */
#define ESP_LAYOUT_GAP 8

typedef struct
{
  double x, y;
} EspPoint;

typedef struct
{
  double width, height; /* Given. The height grows to that of the tallest in its row. */
  double seed;          /* Given: its x in the previous picture, or NaN. */
  double x, y;          /* Its centre. Rows are centred near x = 0, and y grows downwards. */
  guint layer;
} EspBox;

/* Places @boxes, among which @covers is an array of EspCover. Returns, for each cover, an array of
 * the EspPoint that it passes between leaving the upper box and reaching the lower. Unref it. */
GPtrArray *esp_layout (EspBox *boxes, guint n_boxes, const GArray *covers, guint *crossings);
