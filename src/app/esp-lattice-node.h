/* One card of the diagram: a group's label, its count, and a bar for its size. It is drawn to fill
 * whatever size it is given. */

#pragma once

#include "concepts/esp-group.h"

#include <adwaita.h>

#define ESP_TYPE_LATTICE_NODE (esp_lattice_node_get_type ())
G_DECLARE_FINAL_TYPE (EspLatticeNode, esp_lattice_node, ESP, LATTICE_NODE, GtkWidget)

typedef enum
{
  ESP_NODE_FOCUS = 1 << 0,    /* The query's own group. */
  ESP_NODE_SELECTED = 1 << 1, /* Also while items are dragged over it. */
  ESP_NODE_LIT = 1 << 2,      /* Above or below the one that is pointed at. */
  ESP_NODE_DIMMED = 1 << 3,
  ESP_NODE_MARKED = 1 << 4, /* It holds the current item. */
} EspNodeLook;

EspLatticeNode *esp_lattice_node_new (void);

/* Each copies what it needs. The second makes it a button with no count, for "+N more". */
void esp_lattice_node_set_group (EspLatticeNode *self, const EspGroup *group);
void esp_lattice_node_set_label (EspLatticeNode *self, const char *label, const EspBox *box);

void esp_lattice_node_set_look (EspLatticeNode *self, EspNodeLook look);

/* A group for a screen reader, and with its full intent for a caption. Free each. */
char *esp_lattice_dup_name (const EspGroup *group);
char *esp_lattice_dup_caption (const EspGroup *group);

/* The colour of a family in the current style, and of the ground that @widget is drawn on. */
GdkRGBA esp_lattice_get_colour (EspFamily family, float alpha);
GdkRGBA esp_lattice_get_ground (GtkWidget *widget);
