/* What goes where in the window: every pane, tab, page and set of actions is named here. */

#include "config.h"

#include "app/esp-window.h"

#include "app/esp-audit-page.h"
#include "app/esp-concepts-view.h"
#include "app/esp-keyword-page.h"
#include "app/esp-learning-page.h"
#include "app/esp-reader.h"
#include "app/esp-rule-editor.h"
#include "app/esp-rules-page.h"

#include <glib/gi18n.h>

static void
add_panes (EspWindow *window, EspSession *session)
{
  /* Searching and listing. */

  /* The lattice, and other ways to go on from a query. */

  /* Words. */
}

static void
add_tabs (EspWindow *window, EspSession *session)
{
  GtkWidget *reader = esp_reader_new (session);

  esp_window_add_tab (window, "text", _ ("Text"), reader);
  esp_reader_share_actions (ESP_READER (reader), GTK_WIDGET (window));

  /* The outline. */

  /* Related items. */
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

  /* Reviewing, and sources. */
}

static void
add_actions (EspWindow *window, EspSession *session)
{
  /* On the selection and on keywords. */

  /* Rules. */
  esp_rule_editor_add_action (window);

  /* Export. */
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
