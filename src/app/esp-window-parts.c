/* What goes where in the window: every pane, tab, page and set of actions is named here. */

#include "config.h"

#include "app/esp-window.h"

#include "app/esp-reader.h"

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

  /* Reviewing, and sources. */
}

static void
add_actions (EspWindow *window, EspSession *session)
{
  /* On the selection and on keywords. */

  /* Rules. */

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
