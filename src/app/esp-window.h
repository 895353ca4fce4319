/* The main window of one archive. It only composes: esp-window-parts.c says what goes where.
 *
 * Other files add "win." actions with g_action_map_add_action_entries(), and menu items in
 * ui/esp-menus.ui. Actions for any widget to use:
 *
 *   win.search (s)      Sets the query.             win.show-page (s)   "browse" is the list.
 *   win.refine (s)      Adds a condition to it.     win.show-item (u)
 *   win.show-lattice    Toggles that pane.          win.fill-lattice    Toggles its filling the
 * window.
 */

#pragma once

#include "app/esp-session.h"

#define ESP_TYPE_WINDOW (esp_window_get_type ())
G_DECLARE_FINAL_TYPE (EspWindow, esp_window, ESP, WINDOW, AdwApplicationWindow)

/* A place shows nothing until it is filled. */
typedef enum
{
  ESP_PLACE_SEARCH,       /* In the header bar. */
  ESP_PLACE_UNDER_SEARCH, /* Above the lattice and the list. Its widgets hide when empty. */
  ESP_PLACE_STATUS,       /* Across the window, under the header bar. */
  ESP_PLACE_SIDEBAR,      /* Its top. */
  ESP_PLACE_WORDS,        /* Under the keywords, scrolled. It brings its own heading. */
  ESP_PLACE_LATTICE,      /* Above the list. It is unmapped while hidden. */
  ESP_PLACE_LIST,
  ESP_PLACE_NO_RESULTS, /* On the list's empty page, and mapped only while that shows. */
  ESP_PLACE_ITEM,       /* Above the item's tabs. */
  ESP_PLACE_ITEM_TOOLS, /* Under them, and never scrolled away. */
  ESP_PLACE_WELCOME,    /* In the place of all panes while the archive is empty. */
  ESP_N_PLACES
} EspPlace;

EspWindow *esp_window_new (GtkApplication *application, EspArchive *archive);

/* The session belongs to the window. */
EspSession *esp_window_get_session (EspWindow *self);

/* Each of these takes a floating widget. A place may hold several, one under another. */
void esp_window_fill (EspWindow *self, EspPlace place, GtkWidget *widget);

/* A tab of the item pane. It is mapped only while it shows, so it need do no work otherwise. */
void esp_window_add_tab (EspWindow *self, const char *name, const char *title, GtkWidget *widget);

/* A page takes the place of the lattice and the list, until the query is next set; it too is mapped
 * only while it shows. With an @icon_name it has a row in the sidebar. @with_item keeps the item
 * pane beside it, for a page that calls esp_session_show_item(). */
void esp_window_add_page (EspWindow *self, const char *name, const char *title,
                          const char *icon_name, gboolean with_item, GtkWidget *widget);
void esp_window_show_page (EspWindow *self, const char *name);

/* The GtkStack of pages, for the sidebar. It belongs to the window. */
GtkStack *esp_window_get_pages (EspWindow *self);

/* For a place that lies inside one of the parts. */
void esp_window_lend_place (EspWindow *self, EspPlace place, GtkBox *box);

/* Says, across the window, that its mail is invented. */
void esp_window_show_sample_notice (EspWindow *self);

/* Fills a new window. */
void esp_window_add_parts (EspWindow *self);
