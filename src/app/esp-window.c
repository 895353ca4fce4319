/* The window's frame: its places, which of them show, and the actions that move between them. */

#include "config.h"

#include "app/esp-window.h"

#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "app/esp-window-keys.h"
#include "app/esp-window-memory.h"

#include <glib/gi18n.h>

#define BROWSE_PAGE "browse"

struct _EspWindow
{
  AdwApplicationWindow parent_instance;

  EspSession *session;
  AdwToast *toast;
  GHashTable *pages_with_item; /* A set of page widgets. */
  gboolean lattice_fills;

  GtkBox *places[ESP_N_PLACES];
  AdwToastOverlay *toasts;
  GtkStack *body, *title_stack, *pages, *item_pane, *tabs;
  GtkPaned *sidebar_paned, *item_paned, *lattice_paned;
  GtkWidget *sidebar, *tab_area, *tab_switcher, *sample_notice;
  GtkWidget *history_buttons, *lattice_button, *menu_button;
};

G_DEFINE_FINAL_TYPE (EspWindow, esp_window, ADW_TYPE_APPLICATION_WINDOW)

/* In the template. The place on the list's empty page is lent by the list. */
static const char *const place_names[ESP_N_PLACES] = {
  [ESP_PLACE_SEARCH] = "search_place",   [ESP_PLACE_UNDER_SEARCH] = "under_search_place",
  [ESP_PLACE_STATUS] = "status_place",   [ESP_PLACE_SIDEBAR] = "sidebar_place",
  [ESP_PLACE_WORDS] = "words_place",     [ESP_PLACE_LATTICE] = "lattice_place",
  [ESP_PLACE_LIST] = "list_place",       [ESP_PLACE_ITEM] = "item_place",
  [ESP_PLACE_WELCOME] = "welcome_place", [ESP_PLACE_ITEM_TOOLS] = "item_tools_place",
};

static GSimpleAction *
get_action (EspWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

static void
update_panes (EspWindow *self)
{
  GSettings *settings = esp_settings_get ();
  GtkWidget *lattice = GTK_WIDGET (self->places[ESP_PLACE_LATTICE]);
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);
  gboolean browsing = g_str_equal (gtk_stack_get_visible_child_name (self->pages), BROWSE_PAGE);
  gboolean filled = browsing && self->lattice_fills;
  const EspOverview *overview = esp_session_get_overview (self->session);
  gboolean empty = overview != NULL && overview->total == 0;

  gtk_stack_set_visible_child_name (self->body, empty && browsing ? "welcome" : "panes");
  gtk_stack_set_visible_child_name (self->title_stack, empty ? "welcome" : "panes");
  gtk_widget_set_visible (self->history_buttons, !empty);

  gtk_widget_set_visible (self->lattice_button, !empty);
  gtk_widget_set_visible (lattice, filled || g_settings_get_boolean (settings, "show-lattice"));
  gtk_widget_set_visible (GTK_WIDGET (self->places[ESP_PLACE_LIST]), !filled);
  gtk_widget_set_visible (self->sidebar,
                          !filled && g_settings_get_boolean (settings, "show-sidebar"));
  gtk_widget_set_visible (GTK_WIDGET (self->item_pane),
                          !filled && g_settings_get_boolean (settings, "show-item-pane")
                              && (browsing || g_hash_table_contains (self->pages_with_item, page)));
}

static void
update_item_pane (EspWindow *self)
{
  gboolean any = !roaring_bitmap_is_empty (esp_session_get_selection (self->session));

  gtk_stack_set_visible_child_name (self->item_pane, any ? "selection" : "nothing");
  gtk_widget_set_visible (self->tab_area, esp_session_get_current (self->session) != 0);
}

static void
update_history (EspWindow *self)
{
  g_simple_action_set_enabled (get_action (self, "back"), esp_session_can_go (self->session, -1));
  g_simple_action_set_enabled (get_action (self, "forward"), esp_session_can_go (self->session, 1));
}

static void
show_list (EspWindow *self)
{
  esp_window_show_page (self, BROWSE_PAGE);
}

/* A new toast replaces the last, so that Undo always belongs to the step just taken. */
static void
show_toast (EspWindow *self, AdwToast *toast)
{
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_object (&self->toast, toast);
  adw_toast_overlay_add_toast (self->toasts, g_object_ref (toast));
}

static void
activate_query (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspWindow *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (EspFormula) query =
      esp_formula_parse (g_variant_get_string (parameter, NULL), NULL, &error);

  if (esp_session_report (self->session, error))
    return;

  if (action == get_action (self, "refine"))
    esp_session_refine (self->session, query);
  else
    esp_session_set_query (self->session, query);
}

static void
activate_go (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspWindow *self = data;

  esp_session_go (self->session, action == get_action (self, "back") ? -1 : 1);
}

static void
activate_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_session_undo (ESP_WINDOW (data)->session,
                    parameter != NULL ? g_variant_get_int64 (parameter) : 0);
}

static void
activate_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_session_redo (ESP_WINDOW (data)->session);
}

static void
activate_show_page (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_window_show_page (data, g_variant_get_string (parameter, NULL));
}

static void
activate_show_item (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_session_show_item (ESP_WINDOW (data)->session, g_variant_get_uint32 (parameter));
}

static void
change_fill_lattice (GSimpleAction *action, GVariant *state, gpointer data)
{
  EspWindow *self = data;

  self->lattice_fills = g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  show_list (self);
}

static void
add_actions (EspWindow *self)
{
  static const char *const settings[] = { "show-sidebar", "show-lattice", "show-item-pane",
                                          "show-words", "order" };
  static const GActionEntry entries[] = {
    { "search", activate_query, "s" },
    { "refine", activate_query, "s" },
    { "back", activate_go },
    { "forward", activate_go },
    { "undo", activate_undo },
    { "undo-step", activate_undo, "x" },
    { "redo", activate_redo },
    { "show-page", activate_show_page, "s" },
    { "show-item", activate_show_item, "u" },
    { "fill-lattice", NULL, NULL, "false", change_fill_lattice },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (esp_settings_get (), settings[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
      g_signal_connect_object (action, "notify::state", G_CALLBACK (update_panes), self,
                               G_CONNECT_SWAPPED);
    }
}

static void
esp_window_finalize (GObject *object)
{
  EspWindow *self = ESP_WINDOW (object);

  g_clear_object (&self->toast);
  g_clear_object (&self->session);
  g_hash_table_unref (self->pages_with_item);

  G_OBJECT_CLASS (esp_window_parent_class)->finalize (object);
}

static void
esp_window_class_init (EspWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_window_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-window.ui"));
  for (guint i = 0; i < ESP_N_PLACES; i++)
    if (place_names[i] != NULL)
      gtk_widget_class_bind_template_child_full (widget_class, place_names[i], FALSE,
                                                 G_STRUCT_OFFSET (EspWindow, places)
                                                     + (gssize) (i * sizeof (GtkBox *)));
  gtk_widget_class_bind_template_child (widget_class, EspWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, item_pane);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, body);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, title_stack);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, sidebar_paned);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, item_paned);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, lattice_paned);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, tab_area);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, tab_switcher);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, sample_notice);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, lattice_button);
  gtk_widget_class_bind_template_child (widget_class, EspWindow, menu_button);
}

static void
esp_window_init (EspWindow *self)
{
  self->pages_with_item = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (self->menu_button), esp_menu_get ("main-menu"));
  add_actions (self);
  esp_window_keys_add (GTK_WIDGET (self));
}

static void
watch (EspWindow *self, const char *signal, GCallback handler)
{
  g_signal_connect_object (self->session, signal, handler, self, G_CONNECT_SWAPPED);
}

EspWindow *
esp_window_new (GtkApplication *application, EspArchive *archive)
{
  EspWindow *self = g_object_new (ESP_TYPE_WINDOW, "application", application, NULL);

  self->session = esp_session_new (archive);
  watch (self, "toast", G_CALLBACK (show_toast));
  watch (self, "navigated", G_CALLBACK (show_list));
  watch (self, "query-changed", G_CALLBACK (update_history));
  watch (self, "overview-changed", G_CALLBACK (update_panes));
  watch (self, "selection-changed", G_CALLBACK (update_item_pane));
  esp_window_add_parts (self);
  esp_window_memory_attach (self, self->sidebar_paned, self->item_paned, self->lattice_paned);
  update_history (self);
  update_panes (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-list", NULL);

  return self;
}

EspSession *
esp_window_get_session (EspWindow *self)
{
  return self->session;
}

void
esp_window_fill (EspWindow *self, EspPlace place, GtkWidget *widget)
{
  g_return_if_fail (place < ESP_N_PLACES);

  if (place == ESP_PLACE_LATTICE)
    gtk_widget_set_vexpand (widget, TRUE);
  gtk_box_append (self->places[place], widget);
}

/* Long titles in large type would otherwise widen the window past a small screen. */
static void
let_tab_shrink (GtkButton *tab)
{
  if (GTK_IS_LABEL (gtk_button_get_child (tab)))
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (tab)), PANGO_ELLIPSIZE_END);
}

void
esp_window_add_tab (EspWindow *self, const char *name, const char *title, GtkWidget *widget)
{
  gtk_stack_add_titled (self->tabs, widget, name, title);
  g_signal_connect (gtk_widget_get_last_child (self->tab_switcher), "notify::child",
                    G_CALLBACK (let_tab_shrink), NULL);
  let_tab_shrink (GTK_BUTTON (gtk_widget_get_last_child (self->tab_switcher)));
}

void
esp_window_add_page (EspWindow *self, const char *name, const char *title, const char *icon_name,
                     gboolean with_item, GtkWidget *widget)
{
  GtkStackPage *page = gtk_stack_add_titled (self->pages, widget, name, title);

  if (icon_name != NULL)
    gtk_stack_page_set_icon_name (page, icon_name);
  if (with_item)
    g_hash_table_add (self->pages_with_item, widget);
}

void
esp_window_show_page (EspWindow *self, const char *name)
{
  gtk_stack_set_visible_child_name (self->pages, name);
  update_panes (self);
}

GtkStack *
esp_window_get_pages (EspWindow *self)
{
  return self->pages;
}

void
esp_window_lend_place (EspWindow *self, EspPlace place, GtkBox *box)
{
  self->places[place] = box;
}

void
esp_window_show_sample_notice (EspWindow *self)
{
  gtk_widget_set_visible (self->sample_notice, TRUE);
}
