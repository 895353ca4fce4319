/* A field for one keyword, which completes from those that the archive has.
 *
 *   entered (char *keyword)   As typed or chosen, and not empty.
 */

#pragma once

#include "app/esp-completions.h"
#include "app/esp-pane.h"

#define ESP_TYPE_KEYWORD_ENTRY (esp_keyword_entry_get_type ())
G_DECLARE_FINAL_TYPE (EspKeywordEntry, esp_keyword_entry, ESP, KEYWORD_ENTRY, EspPane)

/* Its child is the GtkEntry. @prompt is both its placeholder and its accessible name. */
GtkWidget *esp_keyword_entry_new (EspSession *session, const char *prompt);

/* The same completions for another field. */
void esp_completions_offer_keywords (EspCompletions *completions, EspSession *session,
                                     const char *typed);
