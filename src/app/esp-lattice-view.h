/* A picture to explore with the mouse and the keyboard. It knows nothing of archives: whoever gives
 * it pictures answers its signals. Each EspGroup lasts until the next picture is set.
 *
 *   selected ()                            The owner changed which groups are selected.
 *   opened (const EspGroup *)              Go into it, or up to it; NULL is everything.
 *   pointed (const EspGroup *)             The pointer or the keys are on it, or on NULL.
 *   dropped (const EspGroup *, EspIdSet *) Items were dropped on a group with keywords.
 *
 * Its actions are diagram.up, diagram.fit, diagram.zoom-in and diagram.zoom-out. */

#pragma once

#include "concepts/esp-picture.h"

#include <adwaita.h>

#define ESP_TYPE_LATTICE_VIEW (esp_lattice_view_get_type ())
G_DECLARE_FINAL_TYPE (EspLatticeView, esp_lattice_view, ESP, LATTICE_VIEW, GtkWidget)

/* Moves to @picture. With the same focus as before, the selection, the zoom and whatever was
 * dragged stay as they are. */
void esp_lattice_view_set_picture (EspLatticeView *self, EspPicture *picture);

/* NULL until one is set. It belongs to the view. */
EspPicture *esp_lattice_view_get_picture (EspLatticeView *self);

/* Of EspGroup. Unref the array. */
GPtrArray *esp_lattice_view_list_selected (EspLatticeView *self);

/* Emits no signal. */
void esp_lattice_view_unselect (EspLatticeView *self);

/* Marks the groups that hold @object; none with -1. */
void esp_lattice_view_set_marked (EspLatticeView *self, gint64 object);

/* The group that @widget shows, or NULL. */
const EspGroup *esp_lattice_view_get_group (EspLatticeView *self, GtkWidget *widget);

/* Lets @widget and all inside it use the view's actions. */
void esp_lattice_view_lend_actions (EspLatticeView *self, GtkWidget *widget);

/* The whole picture as it is arranged, on its ground. Returns a reference, or NULL. */
GdkTexture *esp_lattice_view_render (EspLatticeView *self);
