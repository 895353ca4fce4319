/* Between the diagram and the session: the query gives the picture, and a selection narrows the
 * list. */

#include "config.h"

#include "app/esp-lattice-pane.h"

#include "app/esp-format.h"
#include "app/esp-lattice-export.h"
#include "app/esp-lattice-menu.h"
#include "app/esp-lattice-node.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-lattice.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

/* Titles in the caption. */
#define EXAMPLES 3

struct _EspLatticePane
{
  EspPane parent_instance;

  EspLattice *lattice;
  GPtrArray *pins;       /* Of EspNote. */
  EspFormula *narrowing; /* What the selection last asked of the list. */
  GCancellable *peeking;

  EspLatticeView *view;
  GtkMenuButton *chooser;
  GtkRevealer *combination;
  GtkToggleButton *all_button;
  GtkLabel *caption, *examples;
  GMenu *pins_menu;
};

G_DEFINE_FINAL_TYPE (EspLatticePane, esp_lattice_pane, ESP_TYPE_PANE)

typedef struct
{
  EspFormula *query;
  EspAspect aspect;
  EspLattice *previous;
  GPtrArray *pins; /* Filled in by the worker. */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  esp_formula_unref (request->query);
  g_clear_pointer (&request->previous, esp_lattice_unref);
  g_clear_pointer (&request->pins, g_ptr_array_unref);
  g_free (request);
}

static gpointer
draw (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;
  const EspLattice *previous = request->previous;

  request->pins = esp_archive_list_notes (archive, ESP_NOTE_PINNED, error);
  if (request->pins == NULL)
    return NULL;
  if (previous != NULL && previous->query == request->query && previous->aspect == request->aspect)
    return esp_archive_update_lattice (archive, previous, cancellable, error);

  return esp_archive_draw_lattice (archive, request->query, request->aspect, previous, cancellable,
                                   error);
}

static void
update_controls (EspLatticePane *self)
{
  static const char *const names[ESP_N_ASPECTS] = { N_ ("Mix"),   N_ ("Keywords"), N_ ("People"),
                                                    N_ ("Words"), N_ ("Dates"),    N_ ("Kinds"),
                                                    N_ ("Pinned") };

  gtk_menu_button_set_label (self->chooser, _ (names[self->lattice->aspect]));
  esp_lattice_menu_fill_pins (self->pins_menu, self->pins, self->lattice->query);
}

static void
show_lattice (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspLatticePane *self = owner;

  g_clear_pointer (&self->lattice, esp_lattice_unref);
  g_clear_pointer (&self->pins, g_ptr_array_unref);
  self->lattice = result;
  self->pins = g_steal_pointer (&((Request *) input)->pins);
  esp_lattice_view_set_picture (self->view, self->lattice->picture);
  update_controls (self);
}

static void
esp_lattice_pane_reload (EspPane *pane)
{
  static const EspJob job = { draw, show_lattice, request_free, (GDestroyNotify) esp_lattice_unref,
                              ESP_LANE_LEISURE };
  EspLatticePane *self = ESP_LATTICE_PANE (pane);
  g_autofree char *aspect = g_settings_get_string (esp_settings_get (), "lattice-view");
  Request *request = g_new0 (Request, 1);

  esp_aspect_parse (aspect, &request->aspect);
  request->query = esp_formula_ref (esp_session_get_query (esp_pane_get_session (self)));
  request->previous = self->lattice != NULL ? esp_lattice_ref (self->lattice) : NULL;
  esp_pane_read (self, &job, request);
}

static void
narrow (EspLatticePane *self)
{
  g_autoptr (GPtrArray) groups = esp_lattice_view_list_selected (self->view);
  g_autofree EspFormula **conditions = g_new (EspFormula *, groups->len + 1);
  g_autoptr (EspFormula) all = NULL;

  for (guint i = 0; i < groups->len; i++)
    conditions[i] = ((const EspGroup *) groups->pdata[i])->condition;
  all = esp_formula_new_and (conditions, groups->len);

  g_clear_pointer (&self->narrowing, esp_formula_unref);
  if (groups->len > 0)
    self->narrowing = gtk_toggle_button_get_active (self->all_button)
                          ? esp_formula_reduce (all)
                          : esp_formula_new_or (conditions, groups->len);
  gtk_revealer_set_reveal_child (self->combination, groups->len > 1);
  esp_session_set_narrowing (esp_pane_get_session (self), self->narrowing);
}

static void
follow_narrowing (EspLatticePane *self)
{
  if (esp_session_get_narrowing (esp_pane_get_session (self)) == self->narrowing)
    return;

  g_clear_pointer (&self->narrowing, esp_formula_unref);
  gtk_revealer_set_reveal_child (self->combination, FALSE);
  esp_lattice_view_unselect (self->view);
}

static void
open_group (EspLatticePane *self, const EspGroup *group)
{
  g_autoptr (EspFormula) query =
      group != NULL ? esp_formula_ref (group->formula) : esp_formula_new_everything ();

  esp_session_set_query (esp_pane_get_session (self), query);
}

static void
open_combination (EspLatticePane *self)
{
  g_autoptr (EspFormula) view =
      esp_formula_ref (esp_session_get_view (esp_pane_get_session (self)));

  esp_session_set_query (esp_pane_get_session (self), view);
}

static void
give_keywords (EspLatticePane *self, const EspGroup *group, const EspIdSet *objects)
{
  esp_session_tag (esp_pane_get_session (self), objects,
                   &(EspTagging){ .add = (const char *const *) group->keywords });
}

static void
mark_current (EspLatticePane *self)
{
  guint32 current = esp_session_get_current (esp_pane_get_session (self));

  esp_lattice_view_set_marked (self->view, current != 0 ? (gint64) current : -1);
}

static gpointer
load_titles (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ids =
      esp_archive_search (archive, input, ESP_ORDER_NEWEST, EXAMPLES, cancellable, error);
  g_autoptr (GPtrArray) items = NULL;
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();

  if (ids != NULL)
    items = esp_archive_load_many (archive, &g_array_index (ids, guint32, 0), ids->len,
                                   ESP_LOAD_HEAD, cancellable, error);
  for (guint i = 0; items != NULL && i < items->len; i++)
    if (items->pdata[i] != NULL)
      {
        g_autofree char *title = esp_format_title (((EspItem *) items->pdata[i])->record);

        g_strv_builder_add (titles, title);
      }

  return g_strv_builder_end (titles);
}

static void
show_titles (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_auto (GStrv) titles = result;

  if (titles != NULL)
    esp_label_take_text (ESP_LATTICE_PANE (owner)->examples, g_strjoinv ("  ·  ", titles));
}

static const char *
get_hint (EspLatticePane *self)
{
  const EspPicture *picture = self->lattice->picture;

  for (guint i = 1; i < picture->groups->len; i++)
    if (esp_picture_is_above (picture, 0, i))
      return _ ("Click a group to list it, double-click to go into it, Ctrl-click to combine");

  if (self->lattice->aspect == ESP_ASPECT_PINNED && self->pins->len == 0)
    return _ ("Pin a search or a group to see it here");

  return picture->more->len == 0 && esp_picture_get_group (picture, 0)->count > 1
             ? _ ("Nothing in this view tells these items apart")
             : "";
}

/* The caption tells of the group that is pointed at, or else of the focus. */
static void
peek (EspLatticePane *self, const EspGroup *group)
{
  static const EspJob job = { load_titles, show_titles, (GDestroyNotify) esp_formula_unref,
                              (GDestroyNotify) g_strfreev };

  esp_task_cancel (&self->peeking);
  if (self->lattice == NULL)
    return;

  esp_label_take_text (
      self->caption,
      esp_lattice_dup_caption (group != NULL ? group
                                             : esp_picture_get_group (self->lattice->picture, 0)));
  gtk_label_set_text (self->examples, group != NULL ? "" : get_hint (self));
  if (group != NULL)
    esp_task_read (&job, esp_session_get_archive (esp_pane_get_session (self)), self,
                   &self->peeking, esp_formula_ref (group->formula));
}

static void
esp_lattice_pane_dispose (GObject *object)
{
  EspLatticePane *self = ESP_LATTICE_PANE (object);

  esp_task_cancel (&self->peeking);
  g_clear_pointer (&self->lattice, esp_lattice_unref);
  g_clear_pointer (&self->pins, g_ptr_array_unref);
  g_clear_pointer (&self->narrowing, esp_formula_unref);

  G_OBJECT_CLASS (esp_lattice_pane_parent_class)->dispose (object);
}

static void
esp_lattice_pane_class_init (EspLatticePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_lattice_pane_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_lattice_pane_reload;

  g_type_ensure (ESP_TYPE_LATTICE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-lattice-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, view);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, chooser);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, combination);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, all_button);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, caption);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, examples);
  gtk_widget_class_bind_template_child (widget_class, EspLatticePane, pins_menu);
  gtk_widget_class_bind_template_callback (widget_class, narrow);
  gtk_widget_class_bind_template_callback (widget_class, open_group);
  gtk_widget_class_bind_template_callback (widget_class, open_combination);
  gtk_widget_class_bind_template_callback (widget_class, give_keywords);
  gtk_widget_class_bind_template_callback (widget_class, peek);
}

static void
esp_lattice_pane_init (EspLatticePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  esp_lattice_view_lend_actions (self->view, GTK_WIDGET (self));
}

GtkWidget *
esp_lattice_pane_new (EspSession *session)
{
  EspLatticePane *self = esp_pane_new (ESP_TYPE_LATTICE_PANE, session, ESP_DEPENDS_ON_ALL);

  esp_pane_watch (self, "query-changed", G_CALLBACK (esp_pane_reload));
  esp_pane_watch (self, "view-changed", G_CALLBACK (follow_narrowing));
  esp_pane_watch (self, "current-changed", G_CALLBACK (mark_current));
  g_signal_connect_object (esp_settings_get (), "changed::lattice-view",
                           G_CALLBACK (esp_pane_reload), self, G_CONNECT_SWAPPED);
  esp_lattice_menu_add (self);
  esp_lattice_export_add (GTK_WIDGET (self), self->view, esp_session_get_archive (session));

  return GTK_WIDGET (self);
}

EspLatticeView *
esp_lattice_pane_get_view (EspLatticePane *self)
{
  return self->view;
}

gboolean
esp_lattice_pane_has_pin (EspLatticePane *self, const char *query)
{
  for (guint i = 0; self->pins != NULL && i < self->pins->len; i++)
    if (g_str_equal (((EspNote *) self->pins->pdata[i])->name, query))
      return TRUE;

  return FALSE;
}
