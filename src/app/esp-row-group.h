/* A titled group of rows for a page, made from an array. It hides while it has none, and makes a
 * long list's rows a screenful at a time. */

#pragma once

#include <adwaita.h>

#define ESP_TYPE_ROW_GROUP (esp_row_group_get_type ())
G_DECLARE_FINAL_TYPE (EspRowGroup, esp_row_group, ESP, ROW_GROUP, AdwPreferencesGroup)

/* Returns a floating row for the @item at @index, or NULL to leave it out. */
typedef GtkWidget *(*EspRowFunc) (gpointer owner, gpointer item, guint index);

/* Keeps a reference to @items, and the keyboard focus in its place. @owner outlives the group. */
void esp_row_group_fill (EspRowGroup *self, GPtrArray *items, EspRowFunc func, gpointer owner);

/* A floating AdwActionRow of plain text. @subtitle may be NULL. */
GtkWidget *esp_row_new (const char *title, const char *subtitle);

/* Makes a click on @row activate @action with @target, a floating GVariant. */
void esp_row_set_action (GtkWidget *row, const char *action, GVariant *target);

/* Adds a button at the end of @row that does so: with an @icon_name, and @label as its name; or if
 * that is NULL, with @label on it. */
void esp_row_add_button (GtkWidget *row, const char *icon_name, const char *label,
                         const char *action, GVariant *target);
