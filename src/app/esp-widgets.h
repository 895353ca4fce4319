/* Small things that many widgets do alike. Each function that makes a widget returns it floating.
 */

#pragma once

#include <adwaita.h>

/* Sets what a screen reader calls @widget, a GtkWidget. */
void esp_widget_set_name (gpointer widget, const char *name);

/* A label of plain text that starts at the leading edge and ends in an ellipsis when short of room.
 * @css_class may be NULL. */
GtkWidget *esp_label_new (const char *text, const char *css_class);

/* Sets the text of @label, a GtkLabel, and frees @text. */
void esp_label_take_text (gpointer label, char *text);

/* A flat button with an icon, and with @name as its tooltip and its accessible name. */
GtkWidget *esp_icon_button_new (const char *icon_name, const char *name);

/* Makes @widget, a GtkActionable, activate @action with the string @target. */
void esp_widget_set_action (gpointer widget, const char *action, const char *target);

/* Tells a screen reader whether @widget is unfolded, and turns @arrow, an image or an icon button.
 */
void esp_widget_show_unfolded (gpointer widget, gpointer arrow, gboolean unfolded);

/* Appends an item that activates @action with @target, a floating GVariant. */
void esp_menu_append (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Empties a GtkBox or a GtkListBox. */
void esp_widget_clear (gpointer container);

/* Whether the keyboard focus is on @widget or inside it. */
gboolean esp_widget_holds_focus (gpointer widget);

/* Returns a reference to the menu for @target, the innermost widget that was clicked or has the
 * focus; or NULL for none. */
typedef GMenuModel *(*EspMenuFunc) (gpointer owner, GtkWidget *target);

/* Gives @owner, a widget with a layout manager, a menu for a right click, a long press or the Menu
 * key. */
void esp_widget_add_context_menu (gpointer owner, EspMenuFunc func);

/* Makes keys, as gtk_shortcut_trigger_parse_string() takes them, activate a detailed action while
 * the focus is in @widget and nothing nearer to the focus has a use for them. */
void esp_widget_add_shortcut (gpointer widget, const char *keys, const char *detailed_action);

/* Asks before something that cannot be undone, and activates the @action of @parent with @target,
 * a floating GVariant or NULL, if the owner agrees. The texts are plain. */
void esp_confirm (GtkWidget *parent, const char *heading, const char *body, const char *verb,
                  const char *action, GVariant *target);

/* Asks for a line of text in @entry, a floating widget that is or holds a GtkEditable. Then
 * activates the @action of @parent with the pair of @subject and that text. */
void esp_ask (GtkWidget *parent, const char *heading, const char *body, const char *verb,
              GtkWidget *entry, const char *action, const char *subject);

/* A menu of ui/esp-menus.ui. It belongs to the application. */
GMenuModel *esp_menu_get (const char *id);
