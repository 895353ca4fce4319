/* The rows of the pages on rules, keywords and consistency. */

#include "config.h"

#include "app/esp-row-group.h"

#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* Rows made at a time. More saves clicks and stalls the window for longer. */
#define SCREENFUL 20

struct _EspRowGroup
{
  AdwPreferencesGroup parent_instance;

  GtkListBox *list;
  GtkWidget *more_button;
  GPtrArray *items;
  EspRowFunc func;
  gpointer owner;
  guint next;   /* The first item that has not been looked at. */
  guint n_rows; /* How many there are, and how many the owner has asked for. */
  guint n_wanted;
};

G_DEFINE_FINAL_TYPE (EspRowGroup, esp_row_group, ADW_TYPE_PREFERENCES_GROUP)

static void
add_rows (EspRowGroup *self)
{
  for (; self->next < self->items->len && self->n_rows < self->n_wanted; self->next++)
    {
      GtkWidget *row = self->func (self->owner, self->items->pdata[self->next], self->next);

      if (row != NULL)
        gtk_list_box_insert (self->list, row, (int) self->n_rows++);
    }

  gtk_widget_set_visible (self->more_button, self->next < self->items->len);
  gtk_widget_set_visible (GTK_WIDGET (self), self->n_rows > 0);
}

static void
show_more (EspRowGroup *self)
{
  self->n_wanted += SCREENFUL;
  add_rows (self);
}

void
esp_row_group_fill (EspRowGroup *self, GPtrArray *items, EspRowFunc func, gpointer owner)
{
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  int place = focused != NULL ? gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focused)) : -1;

  g_ptr_array_ref (items);
  g_clear_pointer (&self->items, g_ptr_array_unref);
  self->items = items;
  self->func = func;
  self->owner = owner;
  self->next = self->n_rows = 0;

  esp_widget_clear (self->list);
  add_rows (self);

  if (place >= 0 && self->n_rows > 0)
    gtk_widget_grab_focus (GTK_WIDGET (
        gtk_list_box_get_row_at_index (self->list, MIN (place, (int) self->n_rows - 1))));
}

static void
esp_row_group_finalize (GObject *object)
{
  g_clear_pointer (&ESP_ROW_GROUP (object)->items, g_ptr_array_unref);

  G_OBJECT_CLASS (esp_row_group_parent_class)->finalize (object);
}

static void
esp_row_group_class_init (EspRowGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_row_group_finalize;
}

static void
esp_row_group_init (EspRowGroup *self)
{
  self->n_wanted = SCREENFUL;
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (self->list));

  self->more_button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show More"), "has-frame", FALSE,
                                    "halign", GTK_ALIGN_CENTER, "margin-top", 6, NULL);
  g_signal_connect_swapped (self->more_button, "clicked", G_CALLBACK (show_more), self);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), self->more_button);

  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

GtkWidget *
esp_row_new (const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2,
                                    "subtitle-lines", 3, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  if (subtitle != NULL)
    adw_action_row_set_subtitle (row, subtitle);

  return GTK_WIDGET (row);
}

static void
set_action (GtkWidget *widget, const char *action, GVariant *target)
{
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (widget), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), action);
}

void
esp_row_set_action (GtkWidget *row, const char *action, GVariant *target)
{
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  set_action (row, action, target);
}

void
esp_row_add_button (GtkWidget *row, const char *icon_name, const char *label, const char *action,
                    GVariant *target)
{
  GtkWidget *button = icon_name != NULL ? esp_icon_button_new (icon_name, label)
                                        : gtk_button_new_with_label (label);

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  set_action (button, action, target);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}
