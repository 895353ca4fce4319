/* A diagram: some concepts of a context, and the cover edges among those.
 *
 * It is drawn from a plan, a list of attribute sets, and shows the closure of each. The first is
 * the focus. With the same plan, a diagram that was updated equals one that is built afresh. */

#pragma once

#include "concepts/esp-context.h"

typedef struct
{
  guint64 *generator; /* The first set of the plan that closes to this concept. */
  guint64 *intent;
  guint count;
} EspConcept;

typedef struct
{
  guint upper, lower; /* Places in the array of concepts. */
} EspCover;

/* It does not change, and is free to share between threads. */
typedef struct
{
  EspContext *context;
  GArray *plan;     /* Of EspConcept, one for each set of the plan. */
  GArray *concepts; /* Of EspConcept: the distinct ones, the focus first. They own nothing. */
  GArray *covers;   /* Of EspCover. */
  gboolean whole;   /* It shows the empty bottom too, which otherwise only a focus may be. */

  /* What the update that made it found: Ferré and Ridoux, definitions 10 and 11. */
  guint n_modified, n_new;
} EspDiagram;

/* @plan is an array of attribute sets, and is not empty. */
EspDiagram *esp_diagram_new (EspContext *context, const GPtrArray *plan);

/* Every concept of the context, the top first; NULL if they are more than @most. */
EspDiagram *esp_diagram_new_whole (EspContext *context, guint most);
void esp_diagram_free (EspDiagram *self);

/* The diagram of the same plan over @context, which has the same attributes, and in which objects
 * have come, gone or changed. NULL if more than @most_changes have. */
EspDiagram *esp_diagram_update (const EspDiagram *self, EspContext *context, guint most_changes);

static inline const EspConcept *
esp_diagram_get_concept (const EspDiagram *self, guint index)
{
  return &g_array_index (self->concepts, EspConcept, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDiagram, esp_diagram_free)
