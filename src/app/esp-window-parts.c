/* What goes where in the window: every pane, tab, page and set of actions is named here. */

#include "config.h"

#include "app/esp-window.h"

#include "app/esp-alternatives.h"
#include "app/esp-audit-page.h"
#include "app/esp-concepts-view.h"
#include "app/esp-context-window.h"
#include "app/esp-export-actions.h"
#include "app/esp-importer-bar.h"
#include "app/esp-item-header.h"
#include "app/esp-item-list.h"
#include "app/esp-item-toolbar.h"
#include "app/esp-keyword-actions.h"
#include "app/esp-keyword-page.h"
#include "app/esp-lattice-pane.h"
#include "app/esp-learning-page.h"
#include "app/esp-offer-bar.h"
#include "app/esp-outline-pane.h"
#include "app/esp-pages-tab.h"
#include "app/esp-query-actions.h"
#include "app/esp-reader.h"
#include "app/esp-related-tab.h"
#include "app/esp-rule-editor.h"
#include "app/esp-rules-page.h"
#include "app/esp-scan-reader.h"
#include "app/esp-search-bar.h"
#include "app/esp-selection-actions.h"
#include "app/esp-sidebar.h"
#include "app/esp-sources-page.h"
#include "app/esp-suggestion-panel.h"
#include "app/esp-tick-page.h"
#include "app/esp-welcome.h"
#include "app/esp-word-offers.h"
#include "app/esp-words-pane.h"

#include <glib/gi18n.h>

static void
add_browsing (EspWindow *window, EspSession *session)
{
  GActionMap *actions = G_ACTION_MAP (window);
  EspItemList *list = esp_item_list_new (session, actions);

  esp_window_fill (window, ESP_PLACE_SEARCH, esp_search_bar_new (session, actions));
  esp_window_fill (window, ESP_PLACE_SIDEBAR,
                   esp_sidebar_new (session, esp_window_get_pages (window)));
  esp_window_fill (window, ESP_PLACE_LIST, GTK_WIDGET (list));
  esp_window_lend_place (window, ESP_PLACE_NO_RESULTS, esp_item_list_get_no_results_place (list));
  esp_window_fill (window, ESP_PLACE_LIST, esp_offer_bar_new (session, actions));
  esp_window_fill (window, ESP_PLACE_ITEM, esp_item_header_new (session, actions));
  esp_window_fill (window, ESP_PLACE_ITEM, esp_suggestion_panel_new (session, actions));
  esp_window_fill (window, ESP_PLACE_ITEM, esp_concepts_view_new (session));
  esp_window_add_page (window, "piles", _ ("By Suggested Keyword"), NULL, TRUE,
                       esp_tick_page_new_for_piles (session));
  esp_window_add_page (window, "more", _ ("More Like These"), NULL, TRUE,
                       esp_tick_page_new_for_candidates (session, actions));
}

static void
add_sources (EspWindow *window, EspSession *session)
{
  g_autoptr (EspImporter) importer = esp_importer_new (session);

  esp_window_fill (window, ESP_PLACE_WELCOME, esp_welcome_new (session));
  esp_window_fill (window, ESP_PLACE_STATUS, esp_importer_bar_new (window, importer));
  esp_window_add_page (window, "sources", _ ("Sources"), "folder-symbolic", FALSE,
                       esp_sources_page_new (session, importer));
}

static void
add_panes (EspWindow *window, EspSession *session)
{
  add_browsing (window, session);

  /* The lattice, and other ways to go on from a query. */
  esp_window_fill (window, ESP_PLACE_LATTICE, esp_lattice_pane_new (session));
  esp_window_fill (window, ESP_PLACE_NO_RESULTS, esp_alternatives_new (session));
  esp_context_window_add_action (GTK_APPLICATION_WINDOW (window));
  esp_window_fill (window, ESP_PLACE_WORDS, esp_words_pane_new (session));
  esp_window_fill (window, ESP_PLACE_UNDER_SEARCH, esp_word_offers_new (session));
}

static void
add_tabs (EspWindow *window, EspSession *session)
{
  GtkWidget *reader = esp_reader_new (session);

  esp_window_add_tab (window, "text", _ ("Text"), reader);
  esp_reader_share_actions (ESP_READER (reader), GTK_WIDGET (window));
  esp_pages_tab_add (window);
  esp_window_add_tab (window, "outline", _ ("Outline"), esp_outline_pane_new (session));
  esp_window_add_tab (window, "related", _ ("Related"), esp_related_tab_new (session));
  esp_window_fill (window, ESP_PLACE_ITEM_TOOLS,
                   esp_item_toolbar_new (session, GTK_WIDGET (window)));
}

static void
add_pages (EspWindow *window, EspSession *session)
{
  /* Rules, consistency, learning, and a keyword's own page. */
  esp_window_add_page (window, "rules", _ ("Rules"), "emblem-system-symbolic", FALSE,
                       esp_rules_page_new (session));
  esp_window_add_page (window, "consistency", _ ("Consistency"), "object-select-symbolic", TRUE,
                       esp_audit_page_new (session));
  esp_window_add_page (window, "learning", _ ("Learning"), "power-profile-performance-symbolic",
                       FALSE, esp_learning_page_new (session));
  esp_keyword_page_add (window);

  add_sources (window, session);
}

static void
add_actions (EspWindow *window, EspSession *session)
{
  esp_selection_actions_add (window);
  esp_keyword_actions_add (window);
  esp_query_actions_add (window);
  esp_rule_editor_add_action (window);
  esp_export_actions_add (window);
  esp_scan_reader_add (window);
}

void
esp_window_add_parts (EspWindow *self)
{
  EspSession *session = esp_window_get_session (self);

  add_pages (self, session);
  add_panes (self, session);
  add_tabs (self, session);
  add_actions (self, session);
}
