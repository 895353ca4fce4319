/* A list of ways to finish what is being typed, under a text field that keeps the focus. The arrow
 * keys move through it, Enter or Tab or a click chooses, and Escape closes it.
 *
 *   chosen (char *value, gboolean final)   @final is FALSE for Tab, which only fills the field in.
 */

#pragma once

#include <gtk/gtk.h>

#define ESP_TYPE_COMPLETIONS (esp_completions_get_type ())
G_DECLARE_FINAL_TYPE (EspCompletions, esp_completions, ESP, COMPLETIONS, GtkPopover)

/* It hangs from @parent, a widget with a layout manager that holds the field, and belongs to it. */
EspCompletions *esp_completions_new (GtkWidget *parent);

void esp_completions_close (EspCompletions *self);

/* Fill it between these two. With @choose_first, Enter takes the first row unless another is
 * chosen.
 * @detail may be NULL, and a row with a NULL @value is a complaint that cannot be chosen. */
void esp_completions_begin (EspCompletions *self);
void esp_completions_add (EspCompletions *self, const char *label, const char *detail,
                          const char *value);
void esp_completions_end (EspCompletions *self, gboolean choose_first);
