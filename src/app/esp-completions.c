/* A popover that takes no grab, steered by the keys that pass through its parent. */

#include "config.h"

#include "app/esp-completions.h"

#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define WIDTH_MAX 440

struct _EspCompletions
{
  GtkPopover parent_instance;

  GtkListBox *list;
  GPtrArray *values; /* Of strings or NULL, one a row. */
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (EspCompletions, esp_completions, GTK_TYPE_POPOVER)

static gboolean
choose (EspCompletions *self, GtkListBoxRow *row, gboolean final)
{
  g_autofree char *value =
      row != NULL ? g_strdup (self->values->pdata[gtk_list_box_row_get_index (row)]) : NULL;

  if (value == NULL)
    return FALSE;

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, chosen_signal, 0, value, final);

  return TRUE;
}

static void
activate_row (EspCompletions *self, GtkListBoxRow *row)
{
  choose (self, row, TRUE);
}

/* Past either end no row is chosen, which leaves what was typed. */
static void
move (EspCompletions *self, GtkListBoxRow *row, int step)
{
  int places = (int) self->values->len + 1;
  int index = row != NULL ? gtk_list_box_row_get_index (row) : places - 1;

  gtk_list_box_select_row (
      self->list, gtk_list_box_get_row_at_index (self->list, (index + step + places) % places));
}

static gboolean
press_key (EspCompletions *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;

  switch (key)
    {
    case GDK_KEY_Down:
    case GDK_KEY_Up:
      move (self, row, key == GDK_KEY_Down ? 1 : -1);
      return TRUE;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      return choose (self, row, TRUE);
    case GDK_KEY_Tab:
      return choose (self, row != NULL ? row : gtk_list_box_get_row_at_index (self->list, 0),
                     FALSE);
    case GDK_KEY_Escape:
      esp_completions_close (self);
      return TRUE;
    default:
      return FALSE;
    }
}

static void
esp_completions_finalize (GObject *object)
{
  g_ptr_array_unref (ESP_COMPLETIONS (object)->values);

  G_OBJECT_CLASS (esp_completions_parent_class)->finalize (object);
}

static void
esp_completions_class_init (EspCompletionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_completions_finalize;
  chosen_signal = g_signal_new ("chosen", ESP_TYPE_COMPLETIONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
esp_completions_init (EspCompletions *self)
{
  self->values = g_ptr_array_new_with_free_func (g_free);
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  esp_widget_set_name (self->list, _ ("Completions"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (activate_row), self);
  g_object_set (self, "child", self->list, "autohide", FALSE, "has-arrow", FALSE, "can-focus",
                FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "completions");
}

EspCompletions *
esp_completions_new (GtkWidget *parent)
{
  EspCompletions *self = g_object_new (ESP_TYPE_COMPLETIONS, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (press_key), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (gtk_popover_popdown), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (parent, "destroy", G_CALLBACK (gtk_widget_unparent), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (parent, keys);
  gtk_widget_add_controller (parent, focus);

  return self;
}

void
esp_completions_close (EspCompletions *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
}

void
esp_completions_begin (EspCompletions *self)
{
  esp_widget_clear (self->list);
  g_ptr_array_set_size (self->values, 0);
}

void
esp_completions_add (EspCompletions *self, const char *label, const char *detail, const char *value)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE,
                                 "selectable", value != NULL, "activatable", value != NULL, NULL);
  GtkWidget *text = esp_label_new (label, value != NULL ? NULL : "error");
  g_autofree char *name = g_strjoin (", ", label, detail, NULL);

  g_object_set (text, "hexpand", TRUE, "max-width-chars", 1, NULL);
  if (value == NULL)
    g_object_set (text, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, NULL);
  gtk_box_append (box, text);
  if (detail != NULL)
    gtk_box_append (box, esp_label_new (detail, "count"));
  esp_widget_set_name (row, name);
  gtk_list_box_append (self->list, row);
  g_ptr_array_add (self->values, g_strdup (value));
}

void
esp_completions_end (EspCompletions *self, gboolean choose_first)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  if (self->values->len == 0 || !gtk_widget_get_mapped (parent) || !esp_widget_holds_focus (parent))
    {
      esp_completions_close (self);
      return;
    }

  if (choose_first)
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN (gtk_widget_get_width (parent), WIDTH_MAX),
                               -1);
  gtk_popover_popup (GTK_POPOVER (self));
}
