/* The two pages on which a keyword is given to many items at a glance. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_TICK_PAGE (esp_tick_page_get_type ())
G_DECLARE_FINAL_TYPE (EspTickPage, esp_tick_page, ESP, TICK_PAGE, EspPane)

/* The view's items in piles by suggested keyword, one pile at a time. */
GtkWidget *esp_tick_page_new_for_piles (EspSession *session);

/* "More like these": a keyword's candidates. Adds find-more (s) to @actions, which shows the page
 * named "more". */
GtkWidget *esp_tick_page_new_for_candidates (EspSession *session, GActionMap *actions);

/* The work of an EspJob: the array of EspCandidate for a keyword, empty if nothing has it. */
gpointer esp_tick_page_find_candidates (EspArchive *archive, gpointer keyword,
                                        GCancellable *cancellable, GError **error);
