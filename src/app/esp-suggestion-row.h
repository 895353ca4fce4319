/* One suggested keyword in the panel: its key, its confidence, its reasons, Accept and Reject. */

#pragma once

#include "app/esp-session.h"
#include "suggest/esp-suggestion.h"

/* A floating widget, whose buttons activate win.accept and win.reject with @index. @detail stands
 * beside the keyword. It shows up to @n_reasons reasons, and keeps nothing of @suggestion. */
GtkWidget *esp_suggestion_row_new (EspSession *session, const EspSuggestion *suggestion,
                                   guint index, const char *detail, guint n_reasons);
