/* Reads rows in small batches, one batch at a time, always those nearest to the middle of the view.
 * So scrolling through a million rows reads only where it rests. */

#include "app/esp-row-feeder.h"

#include "app/esp-item-model.h"
#include "app/esp-settings.h"
#include "archive/esp-archive-suggest.h"

#include <math.h>

/* Rows to a batch. More cost fewer trips to a worker, and hold the main loop longer. */
#define RESULTS_BATCH 12
#define SUGGESTIONS_BATCH 1

/* Rows beyond each edge of the view that are read, so that a little scrolling finds them ready. */
#define RESULTS_MARGIN 16
#define SUGGESTIONS_MARGIN 2

/* Pixels: the height of a blank row until there is a filled one to go by. */
#define USUAL_HEIGHT 40

/* What is known of one item. Old knowledge shows until the new comes. */
typedef struct
{
  EspResult *result;
  EspSuggestion *suggestion;
  guint result_age, suggestion_age;
} Entry;

typedef struct
{
  GArray *ids;
  EspFormula *query;
} Batch;

struct _EspRowFeeder
{
  GObject parent_instance;

  EspSession *session;
  GtkListView *view;
  EspFormula *query;
  GHashTable *rows;    /* From each bound GtkListItem to the id that it shows. */
  GHashTable *entries; /* From an id to its Entry. */
  guint age;
  guint idle;
  int blank_height;
  GCancellable *reading, *suggesting;
};

G_DEFINE_FINAL_TYPE (EspRowFeeder, esp_row_feeder, G_TYPE_OBJECT)

static void schedule (EspRowFeeder *self);

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  esp_result_free (entry->result);
  esp_suggestion_free (entry->suggestion);
  g_free (entry);
}

static Entry *
get_entry (EspRowFeeder *self, guint32 id)
{
  Entry *entry = g_hash_table_lookup (self->entries, GUINT_TO_POINTER (id));

  if (entry == NULL)
    {
      entry = g_new0 (Entry, 1);
      g_hash_table_insert (self->entries, GUINT_TO_POINTER (id), entry);
    }

  return entry;
}

/* A weak second thought about an item that has its keywords would only clutter the list. */
static const char *
choose_suggestion (const Entry *entry)
{
  const GPtrArray *keywords = entry->result != NULL ? entry->result->item->keywords : NULL;

  if (keywords == NULL || entry->suggestion == NULL
      || (keywords->len > 0 && entry->suggestion->confidence < ESP_CONFIDENCE_LIKELY))
    return NULL;

  for (guint i = 0; i < keywords->len; i++)
    if (g_str_equal (((EspMark *) keywords->pdata[i])->keyword, entry->suggestion->keyword))
      return NULL;

  return entry->suggestion->keyword;
}

static EspItemModel *
get_model (EspRowFeeder *self)
{
  return ESP_ITEM_MODEL (gtk_list_view_get_model (self->view));
}

static GtkListItem *
find_row (EspRowFeeder *self, guint32 id)
{
  GHashTableIter iter;
  gpointer row, shown;

  g_hash_table_iter_init (&iter, self->rows);
  while (id != 0 && g_hash_table_iter_next (&iter, &row, &shown))
    if (GPOINTER_TO_UINT (shown) == id)
      return row;

  return NULL;
}

/* @row may be NULL. */
static void
show_row (EspRowFeeder *self, GtkListItem *row, guint32 id)
{
  const Entry *entry = get_entry (self, id);
  GtkWidget *child = row != NULL ? gtk_list_item_get_child (row) : NULL;

  if (child == NULL)
    return;

  esp_item_row_show (ESP_ITEM_ROW (child), self->session, entry->result, self->query,
                     choose_suggestion (entry));
  gtk_widget_set_size_request (child, -1, entry->result != NULL ? -1 : self->blank_height);
}

static void
keep_result (EspRowFeeder *self, guint32 id, EspResult *result)
{
  Entry *entry = get_entry (self, id);

  esp_result_free (entry->result);
  entry->result = result;
  entry->result_age = self->age;
}

static void
batch_free (gpointer data)
{
  Batch *batch = data;

  g_array_unref (batch->ids);
  esp_formula_unref (batch->query);
  g_free (batch);
}

static gpointer
read_results (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Batch *batch = input;

  return esp_archive_load_results (archive, (guint32 *) batch->ids->data, batch->ids->len,
                                   batch->query, cancellable, error);
}

static void
take_results (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspRowFeeder *self = owner;
  g_autoptr (GPtrArray) results = result;
  Batch *batch = input;

  g_clear_object (&self->reading);
  if (esp_session_report (self->session, error))
    return;

  for (guint i = 0; i < results->len; i++)
    {
      guint32 id = g_array_index (batch->ids, guint32, i);

      keep_result (self, id, g_steal_pointer (&results->pdata[i]));
      show_row (self, find_row (self, id), id);
    }
  schedule (self);
}

/* It runs to its end, since a cancelled call leaves its connection cold. */
static gpointer
read_suggestions (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Batch *batch = input;

  return esp_archive_suggest_best (archive, (guint32 *) batch->ids->data, batch->ids->len, NULL,
                                   error);
}

static void
take_suggestions (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspRowFeeder *self = owner;
  g_autoptr (GPtrArray) suggestions = result;
  Batch *batch = input;

  g_clear_object (&self->suggesting);
  for (guint i = 0; i < batch->ids->len; i++)
    {
      guint32 id = g_array_index (batch->ids, guint32, i);
      Entry *entry = get_entry (self, id);

      esp_suggestion_free (entry->suggestion);
      entry->suggestion = suggestions != NULL ? g_steal_pointer (&suggestions->pdata[i]) : NULL;
      entry->suggestion_age = self->age;
      show_row (self, find_row (self, id), id);
    }
  schedule (self);
}

/* The ids that lack a fresh result, or suggestion, outwards from the middle of the view. */
static GArray *
list_wanting (EspRowFeeder *self, gboolean suggestions)
{
  EspItemModel *model = get_model (self);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double rows_a_pixel =
      g_list_model_get_n_items (G_LIST_MODEL (model)) / MAX (gtk_adjustment_get_upper (scroll), 1);
  double half = MIN (gtk_adjustment_get_page_size (scroll) * rows_a_pixel / 2,
                     g_hash_table_size (self->rows));
  gint64 middle = llround (gtk_adjustment_get_value (scroll) * rows_a_pixel + half);
  gint64 reach = llround (half) + (suggestions ? SUGGESTIONS_MARGIN : RESULTS_MARGIN);
  guint most = suggestions ? SUGGESTIONS_BATCH : RESULTS_BATCH;
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));

  esp_item_model_set_sighted (model, esp_item_model_get_id (model, middle));
  for (gint64 i = 0; i <= 2 * reach && ids->len < most; i++)
    {
      gint64 position = middle + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      guint32 id = position >= 0 ? esp_item_model_get_id (model, position) : 0;
      const Entry *entry = id != 0 ? get_entry (self, id) : NULL;

      if (entry != NULL && (suggestions ? entry->suggestion_age : entry->result_age) != self->age
          && find_row (self, id) != NULL)
        g_array_append_val (ids, id);
    }

  return ids;
}

static gboolean
start_batch (EspRowFeeder *self, const EspJob *job, gboolean suggestions)
{
  g_autoptr (GArray) ids = list_wanting (self, suggestions);
  Batch *batch;

  if (ids->len == 0)
    return FALSE;

  batch = g_new (Batch, 1);
  batch->ids = g_steal_pointer (&ids);
  batch->query = esp_formula_ref (self->query);
  esp_task_read (job, esp_session_get_archive (self->session), self,
                 suggestions ? &self->suggesting : &self->reading, batch);

  return TRUE;
}

static gboolean
lacks_row (gpointer id, gpointer entry, gpointer self)
{
  return find_row (self, GPOINTER_TO_UINT (id)) == NULL;
}

/* Rows of one height keep the view still as they fill, and let pixels be turned into positions. */
static void
level_blank_rows (EspRowFeeder *self)
{
  g_autoptr (GPtrArray) blank = g_ptr_array_new ();
  int least = G_MAXINT, height;
  GHashTableIter iter;
  gpointer row, id;

  g_hash_table_iter_init (&iter, self->rows);
  while (g_hash_table_iter_next (&iter, &row, &id))
    if (get_entry (self, GPOINTER_TO_UINT (id))->result == NULL)
      g_ptr_array_add (blank, gtk_list_item_get_child (row));
    else
      {
        gtk_widget_measure (gtk_list_item_get_child (row), GTK_ORIENTATION_VERTICAL, -1, &height,
                            NULL, NULL, NULL);
        least = MIN (least, height);
      }

  if (least != G_MAXINT)
    self->blank_height = least;
  for (guint i = 0; i < blank->len; i++)
    gtk_widget_set_size_request (blank->pdata[i], -1, self->blank_height);
}

static gboolean
feed (gpointer data)
{
  static const EspJob results = { read_results, take_results, batch_free,
                                  (GDestroyNotify) g_ptr_array_unref };
  static const EspJob suggestions = { read_suggestions, take_suggestions, batch_free,
                                      (GDestroyNotify) g_ptr_array_unref, ESP_LANE_ADVICE };
  EspRowFeeder *self = data;

  self->idle = 0;
  g_hash_table_foreach_remove (self->entries, lacks_row, self);
  level_blank_rows (self);
  if (self->reading == NULL && !start_batch (self, &results, FALSE) && self->suggesting == NULL
      && g_settings_get_boolean (esp_settings_get (), "suggest-in-rows"))
    start_batch (self, &suggestions, TRUE);

  return G_SOURCE_REMOVE;
}

static void
schedule (EspRowFeeder *self)
{
  if (self->idle == 0 && self->view != NULL)
    self->idle = g_idle_add (feed, self);
}

static void
set_up_row (EspRowFeeder *self, GtkListItem *row)
{
  gtk_list_item_set_child (row, g_object_new (ESP_TYPE_ITEM_ROW, NULL));
}

static void
bind_row (EspRowFeeder *self, GtkListItem *row)
{
  guint32 id = esp_item_model_get_id (get_model (self), gtk_list_item_get_position (row));

  g_hash_table_insert (self->rows, row, GUINT_TO_POINTER (id));
  show_row (self, row, id);
  schedule (self);
}

static void
unbind_row (EspRowFeeder *self, GtkListItem *row)
{
  g_hash_table_remove (self->rows, row);
}

static void
bind_all_again (EspRowFeeder *self)
{
  g_autoptr (GList) rows = g_hash_table_get_keys (self->rows);

  for (const GList *link = rows; link != NULL; link = link->next)
    bind_row (self, link->data);
}

static void
drop_suggestions (EspRowFeeder *self)
{
  g_hash_table_remove_all (self->entries);
  schedule (self);
}

static void
esp_row_feeder_dispose (GObject *object)
{
  EspRowFeeder *self = ESP_ROW_FEEDER (object);

  self->view = NULL;
  g_clear_handle_id (&self->idle, g_source_remove);
  esp_task_cancel (&self->reading);
  esp_task_cancel (&self->suggesting);

  G_OBJECT_CLASS (esp_row_feeder_parent_class)->dispose (object);
}

static void
esp_row_feeder_finalize (GObject *object)
{
  EspRowFeeder *self = ESP_ROW_FEEDER (object);

  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->entries);
  esp_formula_unref (self->query);
  g_object_unref (self->session);

  G_OBJECT_CLASS (esp_row_feeder_parent_class)->finalize (object);
}

static void
esp_row_feeder_class_init (EspRowFeederClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_row_feeder_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_row_feeder_finalize;
}

static void
esp_row_feeder_init (EspRowFeeder *self)
{
  self->rows = g_hash_table_new (NULL, NULL);
  self->entries = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
  self->query = esp_formula_new_everything ();
  self->age = 1;
  self->blank_height = USUAL_HEIGHT;
}

static void
connect_to (EspRowFeeder *self, gpointer emitter, const char *signal, GCallback handler)
{
  g_signal_connect_object (emitter, signal, handler, self, G_CONNECT_SWAPPED);
}

EspRowFeeder *
esp_row_feeder_new (EspSession *session, GtkListView *view)
{
  EspRowFeeder *self = g_object_new (ESP_TYPE_ROW_FEEDER, NULL);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));

  self->session = g_object_ref (session);
  self->view = view;
  connect_to (self, factory, "setup", G_CALLBACK (set_up_row));
  connect_to (self, factory, "bind", G_CALLBACK (bind_row));
  connect_to (self, factory, "unbind", G_CALLBACK (unbind_row));
  connect_to (self, get_model (self), "moved", G_CALLBACK (bind_all_again));
  connect_to (self, scroll, "value-changed", G_CALLBACK (schedule));
  connect_to (self, scroll, "changed", G_CALLBACK (schedule));
  connect_to (self, esp_settings_get (), "changed::suggest-in-rows", G_CALLBACK (drop_suggestions));
  gtk_list_view_set_factory (view, factory);

  return self;
}

void
esp_row_feeder_renew (EspRowFeeder *self, EspFormula *query, GPtrArray *first)
{
  esp_task_cancel (&self->reading);
  esp_task_cancel (&self->suggesting);
  esp_formula_ref (query);
  esp_formula_unref (self->query);
  self->query = query;
  self->age++;

  for (guint i = 0; i < first->len; i++)
    {
      EspResult *result = g_steal_pointer (&first->pdata[i]);

      if (result != NULL)
        keep_result (self, result->item->id, result);
    }
  schedule (self);
}

GtkWidget *
esp_row_feeder_find_row (EspRowFeeder *self, guint32 id)
{
  GtkListItem *row = find_row (self, id);

  return row != NULL ? gtk_widget_get_parent (gtk_list_item_get_child (row)) : NULL;
}

guint32
esp_row_feeder_identify (EspRowFeeder *self, GtkWidget *widget)
{
  GHashTableIter iter;
  gpointer item, id;

  g_hash_table_iter_init (&iter, self->rows);
  while (widget != NULL && g_hash_table_iter_next (&iter, &item, &id))
    {
      GtkWidget *row = gtk_widget_get_parent (gtk_list_item_get_child (item));

      if (row != NULL && (widget == row || gtk_widget_is_ancestor (widget, row)))
        return GPOINTER_TO_UINT (id);
    }

  return 0;
}
