/* The session's state, its history of queries, and the poll that notices changes to the archive.
 * Its edits and toasts are in esp-session-edits.c. */

#include "app/esp-session.h"

#include "archive/esp-archive-care.h"

/* How soon another process's change shows, against wake-ups while nothing happens. */
#define POLL_MILLISECONDS 400

/* How long an edit may go without a snapshot, against dumps made during a run of edits. */
#define SNAPSHOT_SECONDS 10

/* How far Back reaches. */
#define HISTORY_MAX 200

struct _EspSession
{
  GObject parent_instance;

  EspArchive *archive;
  GPtrArray *history; /* Of EspFormula. */
  guint position;
  guint32 left_at[HISTORY_MAX]; /* For each query, the item that was current when it was left. */
  EspFormula *narrowing, *view, *marked;
  EspIdSet *selection;
  guint32 current, upcoming;

  EspStamp stamp;
  guint poll, snapshot_timer;
  GCancellable *polling, *surveying;
  EspOverview *overview;
  gboolean overview_stale;
};

enum
{
  QUERY_CHANGED,
  VIEW_CHANGED,
  SELECTION_CHANGED,
  CURRENT_CHANGED,
  MARKED_CHANGED,
  NAVIGATED,
  OVERVIEW_CHANGED,
  POLLED,
  KEYWORD_ADDED,
  OFFERED,
  CHANGED,
  TOAST,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (EspSession, esp_session, G_TYPE_OBJECT)

static gpointer
copy_id_set (gpointer set)
{
  return roaring_bitmap_copy (set);
}

GType
esp_id_set_get_type (void)
{
  static GType type;

  if (type == 0)
    type = g_boxed_type_register_static ("EspIdSet", copy_id_set, esp_id_set_free);

  return type;
}

GType
esp_formula_get_type (void)
{
  static GType type;

  if (type == 0)
    type = g_boxed_type_register_static ("EspFormula", (GBoxedCopyFunc) esp_formula_ref,
                                         (GBoxedFreeFunc) esp_formula_unref);

  return type;
}

static gboolean
same_formula (const EspFormula *one, const EspFormula *other)
{
  g_autofree char *one_text = one != NULL ? esp_formula_to_string (one) : NULL;
  g_autofree char *other_text = other != NULL ? esp_formula_to_string (other) : NULL;

  return g_strcmp0 (one_text, other_text) == 0;
}

/* Takes over @formula, which may be NULL. */
static void
take_formula (EspFormula **slot, EspFormula *formula)
{
  g_clear_pointer (slot, esp_formula_unref);
  *slot = formula;
}

static void survey (EspSession *self);

static gpointer
read_overview (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_get_overview (archive, cancellable, error);
}

static void
take_overview (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSession *self = owner;

  g_clear_object (&self->surveying);
  if (self->overview_stale)
    survey (self);
  if (esp_session_report (self, error))
    return;

  g_clear_pointer (&self->overview, esp_overview_free);
  self->overview = result;
  g_signal_emit (self, signals[OVERVIEW_CHANGED], 0);
}

static void
survey (EspSession *self)
{
  static const EspJob job = { read_overview, take_overview, NULL,
                              (GDestroyNotify) esp_overview_free };

  self->overview_stale = self->surveying != NULL;
  if (!self->overview_stale)
    esp_task_read (&job, self->archive, self, &self->surveying, NULL);
}

const EspOverview *
esp_session_get_overview (EspSession *self)
{
  return self->overview;
}

void
esp_session_paint (EspSession *self, GtkWidget *widget, const char *keyword)
{
  const char *colour =
      self->overview != NULL ? esp_overview_get_colour (self->overview, keyword) : NULL;

  for (guint i = 0; esp_colours[i] != NULL; i++)
    if (esp_colours[i] == colour)
      gtk_widget_add_css_class (widget, colour);
    else
      gtk_widget_remove_css_class (widget, esp_colours[i]);
}

static gpointer
read_stamp (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  EspStamp stamp;

  return esp_archive_get_stamp (archive, &stamp, error) ? g_memdup2 (&stamp, sizeof stamp) : NULL;
}

static gpointer
take_snapshot (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  esp_archive_take_snapshot (archive, error);

  return NULL;
}

static void
report_snapshot (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  esp_session_report (owner, error);
}

/* Closing the archive takes one too, but a window may stay open for weeks. */
static gboolean
start_snapshot (gpointer data)
{
  static const EspJob job = { take_snapshot, report_snapshot, NULL, NULL, ESP_LANE_LONG };
  EspSession *self = data;

  self->snapshot_timer = 0;
  esp_task_read (&job, self->archive, self, NULL, NULL);

  return G_SOURCE_REMOVE;
}

static void
compare_stamp (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSession *self = owner;
  g_autofree EspStamp *stamp = result;
  guint parts = 0;

  g_clear_object (&self->polling);
  if (stamp == NULL)
    return;

  parts |= stamp->objects != self->stamp.objects ? ESP_DEPENDS_ON_OBJECTS : 0;
  parts |= stamp->marks != self->stamp.marks ? ESP_DEPENDS_ON_MARKS : 0;
  parts |= stamp->notes != self->stamp.notes ? ESP_DEPENDS_ON_NOTES : 0;
  self->stamp = *stamp;

  if ((parts & ~ESP_DEPENDS_ON_OBJECTS) != 0 && self->snapshot_timer == 0)
    self->snapshot_timer = g_timeout_add_seconds (SNAPSHOT_SECONDS, start_snapshot, self);
  if (parts != 0)
    {
      survey (self);
      g_signal_emit (self, signals[CHANGED], 0, parts);
    }
  g_signal_emit (self, signals[POLLED], 0);
}

void
esp_session_refresh (EspSession *self)
{
  static const EspJob job = { read_stamp, compare_stamp, NULL, g_free };

  esp_task_read (&job, self->archive, self, &self->polling, NULL);
}

static gboolean
poll_archive (gpointer data)
{
  EspSession *self = data;

  if (self->polling == NULL)
    esp_session_refresh (self);

  return G_SOURCE_CONTINUE;
}

static void
esp_session_finalize (GObject *object)
{
  EspSession *self = ESP_SESSION (object);

  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_handle_id (&self->snapshot_timer, g_source_remove);
  esp_task_cancel (&self->polling);
  esp_task_cancel (&self->surveying);
  g_clear_pointer (&self->overview, esp_overview_free);
  take_formula (&self->narrowing, NULL);
  take_formula (&self->view, NULL);
  take_formula (&self->marked, NULL);
  g_ptr_array_unref (self->history);
  esp_id_set_free (self->selection);
  esp_archive_unref (self->archive);

  G_OBJECT_CLASS (esp_session_parent_class)->finalize (object);
}

static void
esp_session_class_init (EspSessionClass *klass)
{
  static const char *const plain[] = { "query-changed",    "view-changed",   "selection-changed",
                                       "current-changed",  "marked-changed", "navigated",
                                       "overview-changed", "polled" };

  G_OBJECT_CLASS (klass)->finalize = esp_session_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    signals[i] = g_signal_new (plain[i], ESP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", ESP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[KEYWORD_ADDED] = g_signal_new ("keyword-added", ESP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[OFFERED] = g_signal_new ("offered", ESP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ARRAY);
  signals[TOAST] = g_signal_new ("toast", ESP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, ADW_TYPE_TOAST);
}

static void
esp_session_init (EspSession *self)
{
  self->view = esp_formula_new_everything ();
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_ptr_array_add (self->history, esp_formula_ref (self->view));
  self->selection = esp_id_set_new ();
}

EspSession *
esp_session_new (EspArchive *archive)
{
  EspSession *self = g_object_new (ESP_TYPE_SESSION, NULL);

  self->archive = esp_archive_ref (archive);

  /* Before any pane reads, so that no change falls between its reading and the first poll. */
  esp_archive_get_stamp (archive, &self->stamp, NULL);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll_archive, self);
  survey (self);

  return self;
}

EspArchive *
esp_session_get_archive (EspSession *self)
{
  return self->archive;
}

EspFormula *
esp_session_get_query (EspSession *self)
{
  return g_ptr_array_index (self->history, self->position);
}

static void
update_view (EspSession *self)
{
  EspFormula *query = esp_session_get_query (self);

  take_formula (&self->view, self->narrowing != NULL ? esp_formula_refine (query, self->narrowing)
                                                     : esp_formula_ref (query));
  take_formula (&self->marked, NULL);
}

static void
announce_view (EspSession *self)
{
  g_signal_emit (self, signals[VIEW_CHANGED], 0);
  g_signal_emit (self, signals[MARKED_CHANGED], 0);
}

static void
announce_query (EspSession *self)
{
  take_formula (&self->narrowing, NULL);
  update_view (self);
  g_signal_emit (self, signals[QUERY_CHANGED], 0);
  announce_view (self);
}

static void
enter_query (EspSession *self, EspFormula *query, gboolean as_step)
{
  if (same_formula (query, esp_session_get_query (self)))
    esp_session_set_narrowing (self, NULL);
  else
    {
      esp_formula_ref (query);
      g_ptr_array_set_size (self->history, (int) self->position + (as_step ? 1 : 0));
      self->left_at[self->position] = self->current;
      if (self->history->len == HISTORY_MAX)
        {
          g_ptr_array_remove_index (self->history, 0);
          memmove (self->left_at, self->left_at + 1, (HISTORY_MAX - 1) * sizeof (guint32));
        }
      self->position = self->history->len;
      g_ptr_array_add (self->history, query);
      announce_query (self);
    }

  g_signal_emit (self, signals[NAVIGATED], 0);
}

void
esp_session_set_query (EspSession *self, EspFormula *query)
{
  enter_query (self, query, TRUE);
}

void
esp_session_replace_query (EspSession *self, EspFormula *query)
{
  enter_query (self, query, FALSE);
}

void
esp_session_refine (EspSession *self, EspFormula *condition)
{
  g_autoptr (EspFormula) refined = esp_formula_refine (esp_session_get_query (self), condition);

  esp_session_set_query (self, refined);
}

gboolean
esp_session_can_go (EspSession *self, int steps)
{
  int position = (int) self->position + steps;

  return position >= 0 && position < (int) self->history->len;
}

void
esp_session_go (EspSession *self, int steps)
{
  if (!esp_session_can_go (self, steps))
    return;

  self->left_at[self->position] = self->current;
  self->position += steps;
  announce_query (self);
  esp_session_show_item (self, self->left_at[self->position]);
  g_signal_emit (self, signals[NAVIGATED], 0);
}

EspFormula *
esp_session_get_narrowing (EspSession *self)
{
  return self->narrowing;
}

void
esp_session_set_narrowing (EspSession *self, EspFormula *narrowing)
{
  if (same_formula (narrowing, self->narrowing))
    return;

  take_formula (&self->narrowing, narrowing != NULL ? esp_formula_ref (narrowing) : NULL);
  update_view (self);
  announce_view (self);
}

EspFormula *
esp_session_get_view (EspSession *self)
{
  return self->view;
}

const EspIdSet *
esp_session_get_selection (EspSession *self)
{
  return self->selection;
}

guint32
esp_session_get_current (EspSession *self)
{
  return self->current;
}

void
esp_session_select (EspSession *self, const EspIdSet *selection, guint32 current)
{
  gboolean other_selection = !roaring_bitmap_equals (selection, self->selection);
  gboolean other_current = current != self->current;

  if (other_selection)
    {
      esp_id_set_free (self->selection);
      self->selection = roaring_bitmap_copy (selection);
    }

  if (other_current)
    {
      self->current = current;
      esp_session_set_marked (self, NULL);
      g_signal_emit (self, signals[CURRENT_CHANGED], 0);
    }

  if (other_selection)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
esp_session_show_item (EspSession *self, guint32 id)
{
  g_autoptr (EspIdSet) selection = esp_id_set_new_from_array (&id, id != 0 ? 1 : 0);

  esp_session_select (self, selection, id);
}

guint32
esp_session_get_upcoming (EspSession *self)
{
  return self->upcoming;
}

void
esp_session_set_upcoming (EspSession *self, guint32 id)
{
  self->upcoming = id;
}

EspFormula *
esp_session_get_marked (EspSession *self)
{
  return self->marked != NULL ? self->marked : self->view;
}

void
esp_session_set_marked (EspSession *self, EspFormula *marked)
{
  g_autoptr (EspFormula) both = NULL;

  if (marked != NULL && esp_formula_is_everything (self->view))
    both = esp_formula_ref (marked);
  else if (marked != NULL)
    both = esp_formula_new_or ((EspFormula *[]){ self->view, marked }, 2);

  if (same_formula (both, self->marked))
    return;

  take_formula (&self->marked, g_steal_pointer (&both));
  g_signal_emit (self, signals[MARKED_CHANGED], 0);
}
