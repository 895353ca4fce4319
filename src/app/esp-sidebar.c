/* Says which rows the sidebar has, and changes only those that differ, so that the focus and a drag
 * in progress outlast an update. */

#include "config.h"

#include "app/esp-sidebar.h"

#include "app/esp-keyword-actions.h"
#include "app/esp-settings.h"
#include "app/esp-sidebar-row.h"
#include "app/esp-widgets.h"
#include "text/esp-keyword.h"

#include <glib/gi18n.h>

/* Each row costs some tenths of a millisecond on the main thread, so more come only on request. */
#define KEYWORD_ROWS_STEP 120

/* Up to so many keywords in all, nested ones start unfolded. */
#define UNFOLDED_MAX 30

struct _EspSidebar
{
  EspPane parent_instance;

  GtkStack *pages;
  GtkListBox *list;
  GHashTable *toggled; /* Keywords that the owner has folded or unfolded. */
  GHashTable *within;  /* From a keyword to its count among the query's answers. */
  guint keyword_rows_max;

  /* During an update: the rows not yet used again, by kind and key, and the next position. */
  GHashTable *spare;
  int position;
};

G_DEFINE_FINAL_TYPE (EspSidebar, esp_sidebar, ESP_TYPE_PANE)

static EspSidebarRow *
get_row (EspSidebar *self, int position)
{
  return ESP_SIDEBAR_ROW (gtk_list_box_get_row_at_index (self->list, position));
}

static char *
name_row (EspSidebarKind kind, const char *key)
{
  return g_strdup_printf ("%d %s", kind, key);
}

/* Rows never change their order, so those before the one that is wanted are gone. */
static void
put (EspSidebar *self, const EspSidebarEntry *entry)
{
  g_autofree char *name = name_row (entry->kind, entry->key);
  EspSidebarRow *row = g_hash_table_lookup (self->spare, name);

  if (row != NULL && gtk_widget_get_parent (GTK_WIDGET (row)) != NULL)
    while (get_row (self, self->position) != row)
      gtk_list_box_remove (self->list, GTK_WIDGET (get_row (self, self->position)));
  else
    {
      row = esp_sidebar_row_new (esp_pane_get_session (self), entry);
      gtk_list_box_insert (self->list, GTK_WIDGET (row), self->position);
    }

  g_hash_table_remove (self->spare, name);
  esp_sidebar_row_show (row, entry);
  self->position++;
}

static void
put_heading (EspSidebar *self, const char *title)
{
  put (self, &(EspSidebarEntry){ ESP_SIDEBAR_HEADING, title, title, .count = -1 });
}

static void
put_query (EspSidebar *self, const char *query, const char *title, const char *icon, guint count)
{
  put (self, &(EspSidebarEntry){ ESP_SIDEBAR_QUERY, query, title, icon, query, (int) count });
}

static void
put_pages (EspSidebar *self)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->pages)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkStackPage *page = gtk_stack_get_page (self->pages, child);

      if (gtk_stack_page_get_icon_name (page) != NULL)
        put (self, &(EspSidebarEntry){ ESP_SIDEBAR_PAGE, gtk_stack_page_get_name (page),
                                       gtk_stack_page_get_title (page),
                                       gtk_stack_page_get_icon_name (page), .count = -1 });
    }
}

static void
put_searches (EspSidebar *self, const GPtrArray *searches)
{
  if (searches->len > 0)
    put_heading (self, _ ("Saved Searches"));
  for (guint i = 0; i < searches->len; i++)
    {
      const EspNote *note = searches->pdata[i];

      put (self, &(EspSidebarEntry){ ESP_SIDEBAR_SEARCH, note->name, note->name,
                                     "folder-saved-search-symbolic", note->value, -1 });
    }
}

static gboolean
is_expanded (EspSidebar *self, const char *keyword)
{
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));

  return (overview->keywords->len <= UNFOLDED_MAX)
         != g_hash_table_contains (self->toggled, keyword);
}

/* Returns the index of the next keyword that shows. */
static guint
put_keyword (EspSidebar *self, const GPtrArray *keywords, guint index)
{
  const EspKeywordCount *keyword = keywords->pdata[index];
  g_autoptr (EspFormula) formula = esp_formula_new_keyword (keyword->name);
  g_autofree char *query = esp_formula_to_string (formula);
  EspSidebarEntry entry = { ESP_SIDEBAR_KEYWORD, keyword->name, keyword->name, NULL, query,
                            (int) keyword->count };
  guint end = index + 1;

  while (end < keywords->len
         && esp_keyword_entails (((EspKeywordCount *) keywords->pdata[end])->name, keyword->name))
    end++;
  for (const char *slash; (slash = strchr (entry.title, '/')) != NULL; entry.depth++)
    entry.title = slash + 1;

  entry.within = GPOINTER_TO_UINT (g_hash_table_lookup (self->within, keyword->name));
  entry.has_children = end > index + 1;
  entry.expanded = is_expanded (self, keyword->name);
  put (self, &entry);

  return entry.expanded ? index + 1 : end;
}

static void
put_keywords (EspSidebar *self, const GPtrArray *keywords)
{
  gboolean unfolded = g_settings_get_boolean (esp_settings_get (), "show-keywords");
  guint index = 0;

  if (keywords->len > 0)
    put (self, &(EspSidebarEntry){ ESP_SIDEBAR_FOLD, "show-keywords", _ ("Keywords"), .count = -1,
                                   .expanded = unfolded });
  if (!unfolded)
    return;

  for (guint rows = 0; index < keywords->len && rows < self->keyword_rows_max; rows++)
    index = put_keyword (self, keywords, index);
  if (index < keywords->len)
    put (self, &(EspSidebarEntry){ ESP_SIDEBAR_MORE, "", _ ("More Keywords"), "view-more-symbolic",
                                   NULL, (int) (keywords->len - index) });
}

static void
highlight (EspSidebar *self)
{
  const char *page = gtk_stack_get_visible_child_name (self->pages);
  g_autofree char *query =
      esp_formula_to_string (esp_session_get_query (esp_pane_get_session (self)));
  gboolean browsing = g_strcmp0 (page, "browse") == 0;
  EspSidebarRow *row;

  for (int i = 0; (row = get_row (self, i)) != NULL; i++)
    if (browsing ? g_strcmp0 (esp_sidebar_row_get_query (row), query) == 0
                 : esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_PAGE
                       && g_strcmp0 (esp_sidebar_row_get_key (row), page) == 0)
      break;

  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
}

static void
update (EspSidebar *self)
{
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));
  g_autoptr (GHashTable) spare =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  EspSidebarRow *row;

  if (overview == NULL)
    return;

  for (int i = 0; (row = get_row (self, i)) != NULL; i++)
    g_hash_table_insert (spare,
                         name_row (esp_sidebar_row_get_kind (row), esp_sidebar_row_get_key (row)),
                         g_object_ref (row));
  self->spare = spare;
  self->position = 0;

  put_query (self, "is:new", _ ("To Review"), "mail-unread-symbolic", overview->to_review);
  put_query (self, "*", _ ("All Items"), "view-list-symbolic", overview->total);
  if (overview->keywords->len > 0 && overview->without_keywords > overview->to_review)
    put_query (self, ESP_QUERY_WITHOUT_KEYWORDS, _ ("Without Keywords"), "bookmark-new-symbolic",
               overview->without_keywords);
  if (overview->missing > 0)
    put_query (self, "is:missing", _ ("Missing"), "dialog-warning-symbolic", overview->missing);
  put_pages (self);
  put_searches (self, overview->searches);
  put_keywords (self, overview->keywords);
  while ((row = get_row (self, self->position)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  self->spare = NULL;
  highlight (self);
}

static gpointer
count_within (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_formula_is_everything (input)
             ? g_ptr_array_new ()
             : esp_archive_list_keywords (archive, input, cancellable, error);
}

static void
show_within (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSidebar *self = owner;
  g_autoptr (GPtrArray) keywords = result;

  g_hash_table_remove_all (self->within);
  for (guint i = 0; i < keywords->len; i++)
    {
      const EspKeywordCount *keyword = keywords->pdata[i];
      g_autoptr (EspFormula) formula = esp_formula_new_keyword (keyword->name);

      if (keyword->count > 0 && !esp_formula_entails (input, formula))
        g_hash_table_insert (self->within, g_strdup (keyword->name),
                             GUINT_TO_POINTER (keyword->count));
    }
  update (self);
}

static void
esp_sidebar_reload (EspPane *pane)
{
  static const EspJob job = { count_within, show_within, (GDestroyNotify) esp_formula_unref,
                              (GDestroyNotify) g_ptr_array_unref, ESP_LANE_LEISURE };

  esp_pane_read (pane, &job, esp_formula_ref (esp_session_get_query (esp_pane_get_session (pane))));
}

static void
toggle (EspSidebar *self, const char *keyword)
{
  if (!g_hash_table_remove (self->toggled, keyword))
    g_hash_table_add (self->toggled, g_strdup (keyword));
  update (self);
}

static void
activate_toggle (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *keyword = g_variant_dup_string (parameter, NULL);

  toggle (ESP_SIDEBAR (widget), keyword);
}

static void
activate_row (EspSidebar *self, EspSidebarRow *row)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *keyboard = seat != NULL ? gdk_seat_get_keyboard (seat) : NULL;
  gboolean adding = keyboard != NULL && gdk_device_get_modifier_state (keyboard) & GDK_CONTROL_MASK;

  if (esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_PAGE)
    gtk_widget_activate_action (widget, "win.show-page", "s", esp_sidebar_row_get_key (row));
  else if (esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_FOLD)
    g_settings_set_boolean (esp_settings_get (), "show-keywords",
                            !g_settings_get_boolean (esp_settings_get (), "show-keywords"));
  else if (esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_MORE)
    {
      self->keyword_rows_max += KEYWORD_ROWS_STEP;
      update (self);
    }
  else
    gtk_widget_activate_action (widget, adding ? "win.refine" : "win.search", "s",
                                esp_sidebar_row_get_query (row));
  highlight (self);
}

static gboolean
press_key (EspSidebar *self, guint key)
{
  EspSidebarRow *row = ESP_SIDEBAR_ROW (gtk_widget_get_focus_child (GTK_WIDGET (self->list)));
  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  g_autofree char *keyword = NULL;

  if (row == NULL || esp_sidebar_row_get_kind (row) != ESP_SIDEBAR_KEYWORD)
    return FALSE;

  keyword = g_strdup (esp_sidebar_row_get_key (row));
  if (key == GDK_KEY_F2 || key == GDK_KEY_Delete)
    return gtk_widget_activate_action (
        GTK_WIDGET (self), key == GDK_KEY_F2 ? "win.ask-rename-keyword" : "win.delete-keyword", "s",
        keyword);
  if (key != (is_expanded (self, keyword) != mirrored ? GDK_KEY_Left : GDK_KEY_Right))
    return FALSE;

  toggle (self, keyword);

  return TRUE;
}

static GMenuModel *
choose_menu (gpointer owner, GtkWidget *target)
{
  EspSidebarRow *row = ESP_SIDEBAR_ROW (gtk_widget_get_ancestor (target, ESP_TYPE_SIDEBAR_ROW));
  const char *query = row != NULL ? esp_sidebar_row_get_query (row) : NULL;
  GMenu *menu;

  if (query == NULL)
    return NULL;
  if (esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_KEYWORD)
    return G_MENU_MODEL (esp_keyword_menu_new (esp_sidebar_row_get_key (row)));

  menu = g_menu_new ();
  esp_menu_append (menu, _ ("_Open"), "win.search", g_variant_new_string (query));
  esp_menu_append (menu, _ ("_Narrow the Search to This"), "win.refine",
                   g_variant_new_string (query));
  if (esp_sidebar_row_get_kind (row) == ESP_SIDEBAR_SEARCH)
    esp_menu_append (menu, _ ("_Delete"), "win.delete-search",
                     g_variant_new_string (esp_sidebar_row_get_key (row)));

  return G_MENU_MODEL (menu);
}

static void
esp_sidebar_finalize (GObject *object)
{
  EspSidebar *self = ESP_SIDEBAR (object);

  g_hash_table_unref (self->toggled);
  g_hash_table_unref (self->within);

  G_OBJECT_CLASS (esp_sidebar_parent_class)->finalize (object);
}

static void
esp_sidebar_class_init (EspSidebarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_sidebar_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_sidebar_reload;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "sidebar.toggle", "s",
                                   activate_toggle);
}

static void
esp_sidebar_init (EspSidebar *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->within = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->keyword_rows_max = KEYWORD_ROWS_STEP;

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "places");
  esp_widget_set_name (self->list, _ ("Sidebar"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));

  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (activate_row), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (press_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self->list), keys);
  esp_widget_add_context_menu (self, choose_menu);
}

GtkWidget *
esp_sidebar_new (EspSession *session, GtkStack *pages)
{
  EspSidebar *self = esp_pane_new (ESP_TYPE_SIDEBAR, session, ESP_DEPENDS_ON_ALL);

  self->pages = pages;
  esp_pane_watch (self, "overview-changed", G_CALLBACK (update));
  esp_pane_watch (self, "query-changed", G_CALLBACK (esp_pane_reload));
  esp_pane_watch (self, "query-changed", G_CALLBACK (highlight));
  g_signal_connect_object (esp_settings_get (), "changed::show-keywords", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pages, "notify::visible-child-name", G_CALLBACK (highlight), self,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}
