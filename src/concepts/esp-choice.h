/* Choosing the few concepts to draw below a focus, for coverage and variety.
 *
 * A concept is worth what it tells of the objects that it holds: the bits by which a click on it
 * narrows the search for each, beyond what the concepts already chosen do. */

#pragma once

#include "concepts/esp-context.h"

/* People lose their way in larger diagrams, and wider rows do not fit beside the list. */
#define ESP_CHOICE_NODES 25
#define ESP_CHOICE_ROW 8

/* What the caller knows of an attribute. */
typedef struct
{
  double appeal; /* Up to 1; with 0 it leads to no concept. */
  guint family;  /* Each use of a family makes the next less welcome. */
  double room;   /* The share of a row that its label takes. */
} EspTaste;

/* Both append to @plan, an array of attribute sets that frees them, whose first is the focus and
 * whose others, if any, are below it. @tastes has one for each attribute, or is NULL. */

/* Concepts of which none is below another, each adding one attribute to the focus. The row keeps
 * room for one more. */
void esp_choice_add_row (const EspContext *context, const EspTaste *tastes, GPtrArray *plan);

/* Parts and meets of those in the plan, until it has @most. */
void esp_choice_add_depth (const EspContext *context, const EspTaste *tastes, guint most,
                           GPtrArray *plan);

/* Ends a plan. It gains the way up from the focus: the focus without each of the last few of its
 * attributes, or else the top. It also gains each concept's intent, so that the concept stays when
 * an update finds a new one above it. */
void esp_choice_finish (const EspContext *context, GPtrArray *plan);

/* How many groups that may add above the focus. */
guint esp_choice_count_way_up (const EspContext *context, const guint64 *focus);
