/* A picture: a diagram with its words and places, ready to draw. It does not change, and is free to
 * share between threads. */

#pragma once

#include "concepts/esp-group.h"

typedef struct
{
  EspDiagram *diagram;
  GArray *features;  /* Of EspAttribute, one for each attribute. */
  GArray *groups;    /* Of EspGroup, one for each concept; so the focus is the first. */
  GArray *more;      /* Of EspGroup without places: the parts of the focus that are not drawn. */
  GPtrArray *routes; /* For each cover, as esp_layout() gives them. */
  EspBox more_box;   /* Where "+N more" stands, if there are any. */
  double left, right, bottom; /* The top is 0. */
  guint crossings;
} EspPicture;

/* Takes @diagram. Groups that @previous, which may be NULL, also has keep their order. */
EspPicture *esp_picture_new (EspDiagram *diagram, GArray *features, const EspPicture *previous);

/* The picture of a context with names: whole if it is small and there is no @focus, else the part
 * around @focus, an attribute set that may be NULL. */
EspPicture *esp_picture_new_for_context (EspContext *context, const guint64 *focus,
                                         const EspPicture *previous);
EspPicture *esp_picture_ref (EspPicture *self);
void esp_picture_unref (EspPicture *self);

static inline const EspGroup *
esp_picture_get_group (const EspPicture *self, guint index)
{
  return &g_array_index (self->groups, EspGroup, index);
}

/* The place of the group with this key, or -1. */
int esp_picture_find (const EspPicture *self, const char *key);

/* Whether the group at @upper holds all of that at @lower, which may be the same. */
gboolean esp_picture_is_above (const EspPicture *self, guint upper, guint lower);
gboolean esp_picture_holds (const EspPicture *self, guint index, guint object);

/* The points of an edge from end to end, between the boxes given. Unref the array of EspPoint. */
GArray *esp_picture_trace (const EspPicture *self, guint cover, const EspBox *upper,
                           const EspBox *lower);

/* "+N more". Free it. */
char *esp_picture_dup_more_label (const EspPicture *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPicture, esp_picture_unref)
