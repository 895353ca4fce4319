/* Labels, buttons, context menus and the two kinds of question, made the same way everywhere. */

#include "config.h"

#include "app/esp-widgets.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *owner;
  EspMenuFunc func;
  GtkWidget *popover; /* The last one shown. It must outlast its closing to activate its item. */
} ContextMenu;

typedef struct
{
  GtkWidget *parent;
  char *action;
  GVariant *target;
  GtkEditable *entry;
} Question;

void
esp_widget_set_name (gpointer widget, const char *name)
{
  /* A relation to a button's own label would win over the name. */
  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *
esp_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);

  return label;
}

void
esp_label_take_text (gpointer label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

GtkWidget *
esp_icon_button_new (const char *icon_name, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon_name, "tooltip-text", name,
                                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  esp_widget_set_name (button, name);

  return button;
}

void
esp_widget_set_action (gpointer widget, const char *action, const char *target)
{
  gtk_actionable_set_action_target (widget, "s", target);
  gtk_actionable_set_action_name (widget, action);
}

void
esp_widget_show_unfolded (gpointer widget, gpointer arrow, gboolean unfolded)
{
  g_object_set (arrow, "icon-name", unfolded ? "pan-down-symbolic" : "pan-end-symbolic", NULL);
  gtk_accessible_update_state (widget, GTK_ACCESSIBLE_STATE_EXPANDED, unfolded, -1);
}

GMenuModel *
esp_menu_get (const char *id)
{
  return G_MENU_MODEL (
      gtk_application_get_menu_by_id (GTK_APPLICATION (g_application_get_default ()), id));
}

void
esp_menu_append (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void
esp_widget_clear (gpointer container)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (container)) != NULL)
    if (GTK_IS_LIST_BOX (container))
      gtk_list_box_remove (container, child);
    else
      gtk_widget_unparent (child);
}

gboolean
esp_widget_holds_focus (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

static void
drop_popover (ContextMenu *menu)
{
  g_clear_pointer (&menu->popover, gtk_widget_unparent);
}

static gboolean
pop_up (ContextMenu *menu, GtkWidget *target, double x, double y)
{
  g_autoptr (GMenuModel) model = target != NULL ? menu->func (menu->owner, target) : NULL;

  if (model == NULL)
    return FALSE;

  drop_popover (menu);
  menu->popover = gtk_popover_menu_new_from_model_full (model, GTK_POPOVER_MENU_NESTED);
  gtk_widget_set_parent (menu->popover, menu->owner);
  gtk_widget_set_halign (menu->popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (menu->popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (menu->popover),
                               &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (menu->popover));

  return TRUE;
}

static void
pop_up_at_pointer (GtkGesture *gesture, double x, double y, ContextMenu *menu)
{
  if (pop_up (menu, gtk_widget_pick (menu->owner, x, y, GTK_PICK_DEFAULT), x, y))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
pop_up_on_click (GtkGesture *gesture, int presses, double x, double y, ContextMenu *menu)
{
  pop_up_at_pointer (gesture, x, y, menu);
}

static gboolean
pop_up_at_focus (GtkWidget *owner, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (owner));
  graphene_rect_t bounds;

  return focus != NULL && gtk_widget_compute_bounds (focus, owner, &bounds)
         && pop_up (data, focus, bounds.origin.x + bounds.size.width / 4,
                    bounds.origin.y + bounds.size.height);
}

static void
add_shortcut (GtkWidget *widget, const char *keys, GtkShortcutAction *action, GVariant *arguments)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), action);

  gtk_shortcut_set_arguments (shortcut, arguments);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
  gtk_widget_add_controller (widget, controller);
}

void
esp_widget_add_context_menu (gpointer owner, EspMenuFunc func)
{
  ContextMenu *menu = g_memdup2 (&(ContextMenu){ owner, func }, sizeof (ContextMenu));
  GtkGesture *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  GtkGesture *press = g_object_new (GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);

  g_object_set_data_full (owner, "esp-context-menu", menu, g_free);
  g_signal_connect_swapped (owner, "unrealize", G_CALLBACK (drop_popover), menu);

  /* On the press, the menu would take the release away, and leave a row looking pressed. */
  g_signal_connect (click, "released", G_CALLBACK (pop_up_on_click), menu);
  g_signal_connect (press, "pressed", G_CALLBACK (pop_up_at_pointer), menu);
  gtk_widget_add_controller (owner, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (owner, GTK_EVENT_CONTROLLER (press));
  add_shortcut (owner, "Menu|<Shift>F10", gtk_callback_action_new (pop_up_at_focus, menu, NULL),
                NULL);
}

void
esp_widget_add_shortcut (gpointer widget, const char *keys, const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (g_action_parse_detailed_name (detailed_action, &name, &target, NULL))
    add_shortcut (widget, keys, gtk_named_action_new (name), target);
}

static void
question_free (gpointer data, GClosure *closure)
{
  Question *question = data;

  g_clear_pointer (&question->target, g_variant_unref);
  g_free (question->action);
  g_free (question);
}

static void
take_answer (Question *question)
{
  g_autoptr (GVariant) pair = NULL;

  if (question->entry != NULL)
    pair = g_variant_ref_sink (
        g_variant_new ("(@ss)", question->target, gtk_editable_get_text (question->entry)));

  gtk_widget_activate_action_variant (question->parent, question->action,
                                      pair != NULL ? pair : question->target);
}

/* Takes over the members of @question. */
static AdwMessageDialog *
dialog_new (const char *heading, const char *body, const char *verb, Question question)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (question.parent)), heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "agree", verb, NULL);
  adw_message_dialog_set_close_response (dialog, "cancel");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  g_signal_connect_data (dialog, "response::agree", G_CALLBACK (take_answer),
                         g_memdup2 (&question, sizeof question), question_free, G_CONNECT_SWAPPED);

  return dialog;
}

void
esp_confirm (GtkWidget *parent, const char *heading, const char *body, const char *verb,
             const char *action, GVariant *target)
{
  Question question = { parent, g_strdup (action),
                        target != NULL ? g_variant_ref_sink (target) : NULL };
  AdwMessageDialog *dialog = dialog_new (heading, body, verb, question);

  adw_message_dialog_set_response_appearance (dialog, "agree", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
allow_answer (GtkEditable *entry, AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "agree", *gtk_editable_get_text (entry) != '\0');
}

void
esp_ask (GtkWidget *parent, const char *heading, const char *body, const char *verb,
         GtkWidget *entry, const char *action, const char *subject)
{
  GtkWidget *editable = GTK_IS_EDITABLE (entry) ? entry : gtk_widget_get_first_child (entry);
  Question question = { parent, g_strdup (action),
                        g_variant_ref_sink (g_variant_new_string (subject)),
                        GTK_EDITABLE (editable) };
  AdwMessageDialog *dialog = dialog_new (heading, body, verb, question);

  adw_message_dialog_set_response_appearance (dialog, "agree", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "agree");
  adw_message_dialog_set_extra_child (dialog, entry);
  g_object_set (editable, "activates-default", TRUE, NULL);
  esp_widget_set_name (editable, heading);
  g_signal_connect_object (editable, "changed", G_CALLBACK (allow_answer), dialog, 0);
  allow_answer (GTK_EDITABLE (editable), dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (editable);
}
