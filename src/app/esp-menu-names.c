/* GTK names an item after its label, but makes that label a mere decoration, and from those it
 * takes no names. It builds the items itself, so they are caught as they come on the screen. */

#include "app/esp-menu-names.h"

#include "app/esp-widgets.h"

static gboolean
name_item (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *item = g_value_get_object (values);
  GtkAccessibleRole role = gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (item));
  GtkWidget *label = gtk_widget_get_first_child (item);

  if (role != GTK_ACCESSIBLE_ROLE_MENU_ITEM && role != GTK_ACCESSIBLE_ROLE_MENU_ITEM_CHECKBOX
      && role != GTK_ACCESSIBLE_ROLE_MENU_ITEM_RADIO)
    return TRUE;

  while (label != NULL && !GTK_IS_LABEL (label))
    label = gtk_widget_get_next_sibling (label);
  if (label != NULL)
    {
      gtk_accessible_reset_relation (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
      esp_widget_set_name (item, gtk_label_get_text (GTK_LABEL (label)));
    }

  return TRUE;
}

void
esp_menu_names_install (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, name_item, NULL, NULL);
}
