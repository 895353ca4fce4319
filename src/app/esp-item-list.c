/* Searches for the view, and keeps the list's selection and the session's the same.
 *
 * The current item keeps its row after it has stopped answering, until the owner moves on. So a
 * first keyword does not snatch an item out of To Review before it can be given a second. */

#include "config.h"

#include "app/esp-item-list.h"

#include "app/esp-format.h"
#include "app/esp-item-model.h"
#include "app/esp-list-header.h"
#include "app/esp-row-feeder.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* Rows that are read with the search itself: a screenful. */
#define FIRST_ROWS 12

/* At launch, and while the owner types, the newest so many are listed first. That takes no search
 * or sorting of the whole archive. */
#define GLIMPSE_ROWS 1000

struct _EspItemList
{
  EspPane parent_instance;

  EspItemModel *model;
  EspRowFeeder *feeder;
  gboolean other_view; /* The rows belong to an earlier view or order. */
  gboolean wants_focus, searched;
  gboolean filling;  /* The rows began as none, and the owner has not picked one since. */
  guint32 lingering; /* The item that has a row without answering, or 0. */
  guint position;    /* Of the row that was last picked. */

  AdwBin *header_place;
  GtkStack *stack;
  GtkListView *view;
  GtkBox *no_results_place;
};

typedef struct
{
  EspFormula *view;
  EspOrder order;
  guint limit;
  GArray *ids;
  EspIdSet *answers;
  GPtrArray *first;
  guint32 current;
  gboolean current_gone; /* From the archive, not only from the answers. */
} Search;

G_DEFINE_FINAL_TYPE (EspItemList, esp_item_list, ESP_TYPE_PANE)

static guint
count_rows (EspItemList *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->model));
}

static void
show_page (EspItemList *self)
{
  const EspFormula *view = esp_session_get_view (esp_pane_get_session (self));
  const char *empty = view->type == ESP_FORMULA_NEW      ? "reviewed"
                      : esp_formula_is_everything (view) ? "nothing"
                                                         : "no-results";

  gtk_stack_set_visible_child_name (self->stack, count_rows (self) > 0 ? "rows" : empty);
}

static GtkAdjustment *
get_scroll (EspItemList *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
}

static gboolean
is_typing (EspItemList *self)
{
  return GTK_IS_EDITABLE (gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
}

static void reveal (EspItemList *self, guint position, gboolean focus);

static gboolean
focus_once_laid_out (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  EspItemList *self = data;

  if (gtk_adjustment_get_page_size (get_scroll (self)) == 0)
    return gtk_widget_get_mapped (view);

  reveal (self, self->position, !is_typing (self));

  return G_SOURCE_REMOVE;
}

/* Scrolling a view that has no height yet leaves GTK 4.8 with an anchor that is not a number: the
 * list then goes blank as soon as rows come in above the first. */
static void
reveal (EspItemList *self, guint position, gboolean focus)
{
  gboolean laid_out = gtk_adjustment_get_page_size (get_scroll (self)) > 0;
  GtkWidget *row;

  if (focus && !laid_out)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->view), focus_once_laid_out, self, NULL);
  if (position >= count_rows (self) || !laid_out)
    return;

  gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
  row = esp_row_feeder_find_row (self->feeder, esp_item_model_get_id (self->model, position));
  if (focus && row != NULL)
    gtk_widget_grab_focus (row);
}

/* Notes where the item's row now is, and returns whether it has one. */
static gboolean
locate (EspItemList *self, guint32 id)
{
  guint position = esp_item_model_find (self->model, id);

  if (position == GTK_INVALID_LIST_POSITION)
    return FALSE;

  self->position = position;
  esp_session_set_upcoming (esp_pane_get_session (self),
                            esp_item_model_get_id (self->model, position + 1));

  return TRUE;
}

/* Through the view, so that a later Shift+click extends from here. */
static void
pick (EspItemList *self, guint position)
{
  if (position < count_rows (self))
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.select-item", "(ubb)", position,
                                FALSE, FALSE);
  else
    esp_session_show_item (esp_pane_get_session (self), 0);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  esp_formula_unref (search->view);
  g_clear_pointer (&search->ids, g_array_unref);
  g_clear_pointer (&search->answers, esp_id_set_free);
  g_clear_pointer (&search->first, g_ptr_array_unref);
  g_free (search);
}

static gpointer
run_search (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Search *search = input;
  const guint32 *ids;

  search->ids =
      esp_archive_search (archive, search->view, search->order, search->limit, cancellable, error);
  if (search->ids == NULL)
    return NULL;

  ids = (const guint32 *) search->ids->data;
  search->answers = esp_id_set_new_from_array (ids, search->ids->len);
  if (search->current != 0 && !roaring_bitmap_contains (search->answers, search->current))
    {
      g_autoptr (EspItem) item = esp_archive_load (archive, search->current, ESP_LOAD_HEAD, NULL);

      search->current_gone = item == NULL;
    }
  search->first = esp_archive_load_results (archive, ids, MIN (search->ids->len, FIRST_ROWS),
                                            search->view, cancellable, error);

  return NULL;
}

static void
keep_current_row (EspItemList *self, Search *search)
{
  guint32 current = esp_session_get_current (esp_pane_get_session (self));
  guint position = esp_item_model_find (self->model, current);

  self->lingering = 0;
  if (self->other_view || position == GTK_INVALID_LIST_POSITION
      || roaring_bitmap_contains (search->answers, current) || search->current_gone)
    return;

  self->lingering = current;
  g_array_insert_val (search->ids, MIN (position, search->ids->len), current);
}

/* Drops from the selection what has left the list, and goes on from there if that was all of it. */
static void
trim_selection (EspItemList *self, const EspIdSet *answers)
{
  EspSession *session = esp_pane_get_session (self);
  const EspIdSet *selection = esp_session_get_selection (session);
  g_autoptr (EspIdSet) kept = roaring_bitmap_and (selection, answers);
  guint count = esp_id_set_count (kept);

  if (self->other_view && count == 0)
    pick (self, 0);
  else if (esp_id_set_count (selection) > 1 && count == 0)
    pick (self, MIN (self->position, count_rows (self) - 1));
  else if (esp_id_set_count (selection) > 1)
    esp_session_select (session, kept, count == 1 ? roaring_bitmap_minimum (kept) : 0);
}

static void
focus_list (EspItemList *self)
{
  locate (self, esp_session_get_current (esp_pane_get_session (self)));
  reveal (self, self->position, TRUE);
}

static void
show_search (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspItemList *self = owner;
  Search *search = input;
  gboolean had_focus = esp_widget_holds_focus (self->view), was_empty = count_rows (self) == 0;
  gboolean at_top = gtk_adjustment_get_value (get_scroll (self)) == 0;
  gboolean whole = search->limit == 0 || search->ids->len < search->limit;
  g_autoptr (EspIdSet) listed = NULL;

  if (whole)
    esp_list_header_set_count (ESP_LIST_HEADER (adw_bin_get_child (self->header_place)),
                               esp_id_set_count (search->answers));
  keep_current_row (self, search);
  esp_row_feeder_renew (self->feeder, search->view, search->first);
  listed = roaring_bitmap_copy (search->answers);
  if (self->lingering != 0)
    roaring_bitmap_add (listed, self->lingering);
  esp_item_model_take_ids (self->model, g_steal_pointer (&search->ids), listed);
  show_page (self);

  self->other_view |= was_empty;
  self->wants_focus |= was_empty && !is_typing (self);
  trim_selection (self, search->answers);
  if (!locate (self, esp_session_get_current (esp_pane_get_session (self))) && self->other_view)
    self->position = 0;
  if (self->filling && at_top && self->position >= FIRST_ROWS
      && esp_session_get_current (esp_pane_get_session (self)) != 0)
    {
      pick (self, 0);
      was_empty = self->other_view = TRUE;
    }
  self->filling |= was_empty;
  if (self->other_view || at_top)
    reveal (self, self->other_view ? self->position : 0, FALSE);
  if (self->wants_focus
      || (had_focus && (self->other_view || !esp_widget_holds_focus (self->view))))
    focus_list (self);
  self->other_view = self->wants_focus = FALSE;
  if (!whole)
    esp_pane_reload (self);
}

/* A glimpse drops from the selection whatever is older than its rows. */
static gboolean
wants_glimpse (EspItemList *self)
{
  EspSession *session = esp_pane_get_session (self);
  guint n_selected = esp_id_set_count (esp_session_get_selection (session));

  return self->searched ? self->other_view && is_typing (self) && n_selected <= 1 : n_selected == 0;
}

static void
esp_item_list_reload (EspPane *pane)
{
  static const EspJob job = { run_search, show_search, search_free, NULL, ESP_LANE_LIST };
  Search *search = g_new0 (Search, 1);

  search->view = esp_formula_ref (esp_session_get_view (esp_pane_get_session (pane)));
  search->current = esp_session_get_current (esp_pane_get_session (pane));
  search->order = g_settings_get_enum (esp_settings_get (), "order");
  if (search->order == ESP_ORDER_NEWEST && wants_glimpse (ESP_ITEM_LIST (pane)))
    search->limit = GLIMPSE_ROWS;
  ESP_ITEM_LIST (pane)->searched = TRUE;
  esp_pane_read (pane, &job, search);
}

static void
follow_view (EspItemList *self)
{
  self->other_view = TRUE;
  esp_pane_reload (self);
}

static void
follow_selection (EspItemList *self)
{
  EspSession *session = esp_pane_get_session (self);
  const EspIdSet *selection = esp_session_get_selection (session);
  guint position = GTK_INVALID_LIST_POSITION;

  esp_item_model_set_selected (self->model, selection);
  if (self->lingering != 0 && !roaring_bitmap_contains (selection, self->lingering))
    position = esp_item_model_find (self->model, self->lingering);
  if (position == GTK_INVALID_LIST_POSITION)
    return;

  self->lingering = 0;
  esp_item_model_remove (self->model, position);
  self->position -= self->position > position ? 1 : 0;
  show_page (self);
}

static void
share_selection (EspItemList *self)
{
  EspSession *session = esp_pane_get_session (self);
  const EspIdSet *selected = esp_item_model_get_selected (self->model);
  guint32 current = esp_id_set_count (selected) == 1 ? roaring_bitmap_minimum (selected) : 0;

  self->filling = FALSE;
  locate (self, current);
  esp_session_select (session, selected, current);
}

/* The first row from @start, in the direction of @step, that is not selected. */
static guint
find_unselected (EspItemList *self, guint start, int step)
{
  guint position = start;

  while (position < count_rows (self)
         && gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->model), position))
    position += step;

  return position;
}

/* The parameter is the direction, or 0 for onwards from an item that is dealt with. */
static void
activate_step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspItemList *self = data;
  const EspFormula *view = esp_session_get_view (esp_pane_get_session (self));
  int direction = g_variant_get_int32 (parameter);
  guint start = MIN (self->position, count_rows (self) - 1);
  guint position = find_unselected (self, start, direction < 0 ? -1 : 1);
  gboolean leaving = direction == 0 && (self->lingering != 0 || view->type == ESP_FORMULA_NEW);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (position >= count_rows (self) && leaving)
    position = find_unselected (self, start, -1);
  if (position < count_rows (self) || leaving)
    {
      pick (self, position);
      reveal (self, self->position, TRUE);
    }
}

static void
activate_focus (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspItemList *self = data;

  self->wants_focus = self->other_view;
  focus_list (self);
}

static void
activate_select_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_selection_model_select_all (GTK_SELECTION_MODEL (ESP_ITEM_LIST (data)->model));
}

static void
activate_row (EspItemList *self)
{
  if (g_settings_get_boolean (esp_settings_get (), "show-item-pane"))
    gtk_widget_activate_action (GTK_WIDGET (self), "item.open-original", NULL);
  else
    g_settings_set_boolean (esp_settings_get (), "show-item-pane", TRUE);
}

/* A menu or a drag acts on the selection if the row is in it, and otherwise on that row alone. */
static gboolean
aim_at (EspItemList *self, GtkWidget *target)
{
  guint32 id = esp_row_feeder_identify (self->feeder, target);

  if (id != 0 && !roaring_bitmap_contains (esp_item_model_get_selected (self->model), id))
    pick (self, esp_item_model_find (self->model, id));

  return id != 0;
}

static GMenuModel *
choose_menu (gpointer owner, GtkWidget *target)
{
  return aim_at (owner, target) ? g_object_ref (esp_menu_get ("item-menu")) : NULL;
}

static GdkContentProvider *
prepare_drag (EspItemList *self, double x, double y)
{
  if (!aim_at (self, gtk_widget_pick (GTK_WIDGET (self->view), x, y, GTK_PICK_DEFAULT)))
    return NULL;

  return gdk_content_provider_new_typed (ESP_TYPE_ID_SET,
                                         esp_item_model_get_selected (self->model));
}

static void
begin_drag (EspItemList *self, GdkDrag *drag)
{
  g_autofree char *items =
      esp_format_items (esp_id_set_count (esp_item_model_get_selected (self->model)));
  GtkWidget *label = gtk_label_new (items);

  gtk_widget_add_css_class (label, "dragged");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), label);
}

static void
esp_item_list_dispose (GObject *object)
{
  EspItemList *self = ESP_ITEM_LIST (object);

  if (self->feeder != NULL)
    g_object_run_dispose (G_OBJECT (self->feeder));
  g_clear_object (&self->feeder);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (esp_item_list_parent_class)->dispose (object);
}

static void
esp_item_list_class_init (EspItemListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_item_list_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_item_list_reload;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-item-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspItemList, header_place);
  gtk_widget_class_bind_template_child (widget_class, EspItemList, stack);
  gtk_widget_class_bind_template_child (widget_class, EspItemList, view);
  gtk_widget_class_bind_template_child (widget_class, EspItemList, no_results_place);
  gtk_widget_class_bind_template_callback (widget_class, activate_row);
  gtk_widget_class_bind_template_callback (widget_class, prepare_drag);
  gtk_widget_class_bind_template_callback (widget_class, begin_drag);
}

static void
esp_item_list_init (EspItemList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->other_view = TRUE;
  self->model = g_object_new (ESP_TYPE_ITEM_MODEL, NULL);
  g_signal_connect_object (self->model, "picked", G_CALLBACK (share_selection), self,
                           G_CONNECT_SWAPPED);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->model));
  esp_widget_add_context_menu (self, choose_menu);
}

EspItemList *
esp_item_list_new (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "step", activate_step, "i" },
    { "focus-list", activate_focus },
    { "select-all", activate_select_all },
  };
  EspItemList *self = esp_pane_new (ESP_TYPE_ITEM_LIST, session, ESP_DEPENDS_ON_ALL);

  self->feeder = esp_row_feeder_new (session, self->view);
  adw_bin_set_child (self->header_place, esp_list_header_new (session));
  esp_pane_watch (self, "view-changed", G_CALLBACK (follow_view));
  esp_pane_watch (self, "selection-changed", G_CALLBACK (follow_selection));
  g_signal_connect_object (esp_settings_get (), "changed::order", G_CALLBACK (follow_view), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  return self;
}

GtkBox *
esp_item_list_get_no_results_place (EspItemList *self)
{
  return self->no_results_place;
}
