/* The keywords of each object, as far as they are evidence: the marks turned round. Objects with
 * the same keywords share one set, so whatever is counted can be counted by set. */

#pragma once

#include "store/esp-store.h"

/* A keyword added to an earlier set. Set 0 is the empty one. */
typedef struct
{
  guint32 keyword, rest;
} EspLabelSet;

typedef struct
{
  GPtrArray *keywords; /* As spelled, sorted. A keyword's number is its place here. */
  GPtrArray *names;    /* For each, the folded words of its last level, as a GStrv. */
  GArray *sets;        /* Of EspLabelSet. */
  guint32 *set_of;     /* By id. */
  guint32 n_ids;
} EspLabels;

/* Belongs to the store, and lasts until the snapshot ends. */
const EspLabels *esp_labels_get (EspStore *store);

static inline guint32
esp_labels_get_set (const EspLabels *self, guint32 id)
{
  return id < self->n_ids ? self->set_of[id] : 0;
}

/* Takes one keyword out of @set; FALSE once it is empty. */
static inline gboolean
esp_labels_next (const EspLabels *self, guint32 *set, guint *keyword)
{
  const EspLabelSet *link = &g_array_index (self->sets, EspLabelSet, *set);

  if (*set == 0)
    return FALSE;

  *keyword = link->keyword;
  *set = link->rest;

  return TRUE;
}

gboolean esp_labels_contain (const EspLabels *self, guint32 set, guint keyword);
