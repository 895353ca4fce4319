/* "+N more": the parts of the focus that the diagram has no room for, as a list to go into. */

#include "config.h"

#include "app/esp-lattice-view-private.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define LIST_WIDTH 280
#define LIST_HEIGHT_MAX 380

/* A context from a file may have thousands, and nobody reads past the largest. */
#define ROWS_MAX 300

static void
open_row (EspLatticeView *self, GtkListBoxRow *row, GObject *list)
{
  const EspPicture *picture = g_object_get_data (list, "picture");

  gtk_popover_popdown (GTK_POPOVER (self->popover));
  esp_lattice_view_open (
      self, &g_array_index (picture->more, EspGroup, gtk_list_box_row_get_index (row)));
}

static GtkWidget *
make_row (const EspGroup *group)
{
  GtkWidget *row = gtk_list_box_row_new (), *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = esp_label_new (group->label, NULL), *dot = gtk_label_new (NULL);
  GdkRGBA hue = esp_lattice_get_colour (group->family, 1);
  g_autofree char *count = esp_format_count (group->count);
  g_autofree char *name = esp_lattice_dup_name (group);
  g_autoptr (PangoAttrList) colour = pango_attr_list_new ();
  GtkWidget *number = gtk_label_new (count);

  pango_attr_list_insert (colour,
                          pango_attr_foreground_new (hue.red * G_MAXUINT16, hue.green * G_MAXUINT16,
                                                     hue.blue * G_MAXUINT16));
  g_object_set (dot, "label", "●", "attributes", colour, NULL);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_widget_add_css_class (number, "dim-label");
  gtk_box_append (GTK_BOX (box), dot);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), number);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  esp_widget_set_name (row, name);

  return row;
}

void
esp_lattice_view_show_more (EspLatticeView *self)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  GtkAllocation button;

  /* The list outlives the picture if new mail comes while it is open. */
  g_object_set_data_full (G_OBJECT (list), "picture", esp_picture_ref (self->picture),
                          (GDestroyNotify) esp_picture_unref);
  for (guint i = 0; i < MIN (self->picture->more->len, ROWS_MAX); i++)
    gtk_list_box_append (GTK_LIST_BOX (list),
                         make_row (&g_array_index (self->picture->more, EspGroup, i)));
  gtk_widget_add_css_class (list, "navigation-sidebar");
  esp_widget_set_name (list, _ ("More groups"));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (open_row), self);

  if (self->popover == NULL)
    {
      self->popover = gtk_popover_new ();
      gtk_widget_add_css_class (self->popover, "more-groups");
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    }
  gtk_popover_set_child (GTK_POPOVER (self->popover),
                         g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "width-request",
                                       LIST_WIDTH, "max-content-height", LIST_HEIGHT_MAX,
                                       "propagate-natural-height", TRUE, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, NULL));
  gtk_widget_get_allocation (GTK_WIDGET (self->more.node), &button);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &button);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}
