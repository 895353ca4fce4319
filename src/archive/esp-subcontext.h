/* The sub-context around a query (Ferré and Ridoux, definition 6): the features that its diagram is
 * drawn with, and their extents. Not for the front ends.
 *
 * The first features are the query's own parts. The others are kept only within its answers, which
 * changes no concept at or below it; nor any above, unless a feature holds all the answers, and
 * then it is kept whole. */

#pragma once

#include "archive/esp-archive-lattice.h"

typedef struct
{
  GArray *features;   /* Of EspAttribute. */
  GPtrArray *extents; /* Of EspIdSet, one for each. */
  guint n_parts;      /* Of the query. */
  guint n_pinned;     /* These follow, and are drawn whatever they are worth. */
  EspIdSet *scope;    /* The query's answers. */
} EspSubcontext;

EspSubcontext *esp_subcontext_choose (EspStore *store, EspFormula *query, EspAspect aspect);

/* The same @features, as the archive now stands. */
EspSubcontext *esp_subcontext_evaluate (EspStore *store, GArray *features, guint n_parts);
void esp_subcontext_free (EspSubcontext *self);

/* Its objects are numbered by id. It has @n_spare attributes more, which no object has. */
EspContext *esp_subcontext_to_context (const EspSubcontext *self, EspStore *store, guint n_spare);

/* Changes when there is a new feature to choose from: a keyword among the answers, or a pin. */
guint esp_subcontext_get_offer (const EspSubcontext *self, EspStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSubcontext, esp_subcontext_free)
