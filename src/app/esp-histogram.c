/* Draws the bars over a caption, and turns the pointer and the keys into a range of them. */

#include "config.h"

#include "app/esp-histogram.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-search.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>
#include <math.h>

/* More bars give finer dates and are harder to hit. */
#define BARS_MAX 62

#define BAR_HEIGHT 22
#define BAR_WIDTH_MAX 28.0F
#define NO_BAR (-1)

struct _EspHistogram
{
  EspPane parent_instance;

  GPtrArray *periods;
  int anchor, cursor; /* The ends of the range under the pointer or the keys, or NO_BAR. */
  gboolean dragging;
  GtkWidget *caption;
};

G_DEFINE_FINAL_TYPE (EspHistogram, esp_histogram, ESP_TYPE_PANE)

static int
count_bars (EspHistogram *self)
{
  return self->periods != NULL ? (int) self->periods->len : 0;
}

static const EspPeriod *
get_period (EspHistogram *self, int bar)
{
  return self->periods->pdata[bar];
}

static char *
name_period (const EspPeriod *period)
{
  g_autoptr (GDateTime) start = g_date_time_new_from_unix_local (period->start);

  if (start == NULL || strchr (period->date, '-') == NULL)
    return g_strdup (period->date);
  if (strchr (period->date, '-') != strrchr (period->date, '-'))
    return g_date_time_format (start, _ ("%-d %b %Y"));

  /* Translators: a month, for g_date_time_format(): "May 2024". */
  return g_date_time_format (start, _ ("%Ob %Y"));
}

static char *
name_range (EspHistogram *self, int first, int last)
{
  g_autofree char *from = name_period (get_period (self, first));
  g_autofree char *to = name_period (get_period (self, last));

  return first == last ? g_steal_pointer (&from) : g_strdup_printf ("%s – %s", from, to);
}

static char *
describe_range (EspHistogram *self)
{
  int first = MIN (self->anchor, self->cursor), last = MAX (self->anchor, self->cursor);
  g_autofree char *range = NULL, *items = NULL;
  guint count = 0;

  if (first == NO_BAR)
    return count_bars (self) > 0 ? name_range (self, 0, count_bars (self) - 1) : g_strdup ("");

  for (int i = first; i <= last; i++)
    count += get_period (self, i)->count;
  range = name_range (self, first, last);
  items = esp_format_items (count);

  return g_strdup_printf ("%s · %s", range, items);
}

static void
set_range (EspHistogram *self, int anchor, int cursor)
{
  g_autofree char *caption = NULL, *name = NULL;

  self->anchor = MIN (anchor, count_bars (self) - 1);
  self->cursor = MIN (cursor, count_bars (self) - 1);
  caption = describe_range (self);
  name = g_strdup_printf (_ ("Dates: %s"), caption);
  gtk_label_set_text (GTK_LABEL (self->caption), caption);
  esp_widget_set_name (self, name);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
apply_range (EspHistogram *self)
{
  EspSession *session = esp_pane_get_session (self);
  g_autoptr (EspFormula) query = NULL;

  if (self->cursor == NO_BAR)
    return;

  query = esp_query_with_dates (esp_session_get_view (session),
                                get_period (self, MIN (self->anchor, self->cursor))->date,
                                get_period (self, MAX (self->anchor, self->cursor))->date);
  esp_session_set_query (session, query);
}

static float
get_bar_width (EspHistogram *self)
{
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));

  return MIN (width / (float) MAX (count_bars (self), 1), BAR_WIDTH_MAX);
}

/* The bars stand in the middle. */
static float
get_left (EspHistogram *self)
{
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));

  return (width - get_bar_width (self) * (float) count_bars (self)) / 2;
}

static int
mirror (EspHistogram *self, int bar)
{
  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  return mirrored ? count_bars (self) - 1 - bar : bar;
}

static int
find_bar (EspHistogram *self, double x)
{
  double bar = (x - get_left (self)) / MAX (get_bar_width (self), 1);

  return count_bars (self) > 0 ? mirror (self, (int) CLAMP (bar, 0, count_bars (self) - 1))
                               : NO_BAR;
}

static void
esp_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  EspHistogram *self = ESP_HISTOGRAM (widget);
  float width = get_bar_width (self);
  guint tallest = 1;
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  for (int i = 0; i < count_bars (self); i++)
    tallest = MAX (tallest, get_period (self, i)->count);

  for (int i = 0; i < count_bars (self); i++)
    {
      gboolean chosen =
          i >= MIN (self->anchor, self->cursor) && i <= MAX (self->anchor, self->cursor);
      guint count = get_period (self, i)->count;
      float height = 1 + ceilf ((BAR_HEIGHT - 1) * (float) count / (float) tallest);
      float x = roundf (get_left (self) + width * (float) mirror (self, i));
      float next = roundf (get_left (self) + width * (float) (mirror (self, i) + 1));

      colour.alpha = 0.15F;
      if (chosen)
        gtk_snapshot_append_color (snapshot, &colour,
                                   &GRAPHENE_RECT_INIT (x, 0, next - x, BAR_HEIGHT));
      colour.alpha = chosen ? 1 : 0.5F;
      gtk_snapshot_append_color (
          snapshot, &colour,
          &GRAPHENE_RECT_INIT (x, BAR_HEIGHT - height, MAX (next - x - 1, 1), height));
    }

  GTK_WIDGET_CLASS (esp_histogram_parent_class)->snapshot (widget, snapshot);
}

static void
follow_pointer (EspHistogram *self, double x, double y)
{
  set_range (self, self->dragging ? self->anchor : find_bar (self, x), find_bar (self, x));
}

static void
leave (EspHistogram *self)
{
  if (!self->dragging)
    set_range (self, NO_BAR, NO_BAR);
}

static void
begin_drag (EspHistogram *self, double x, double y)
{
  follow_pointer (self, x, y);
  self->dragging = TRUE;
}

static void
update_drag (EspHistogram *self, double across, double down, GtkGestureDrag *drag)
{
  double x, y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  follow_pointer (self, x + across, y + down);
}

static void
end_drag (EspHistogram *self)
{
  self->dragging = FALSE;
  apply_range (self);
}

static gboolean
press_key (EspHistogram *self, guint key, guint code, GdkModifierType modifiers)
{
  int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), last = count_bars (self) - 1;
  int cursor = last;

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    {
      apply_range (self);
      return TRUE;
    }
  if (step == 0 || last < 0 || (modifiers & GDK_ALT_MASK) != 0)
    return FALSE;

  if (self->cursor != NO_BAR)
    cursor = mirror (self, CLAMP (mirror (self, self->cursor) + step, 0, last));
  set_range (self,
             (modifiers & GDK_SHIFT_MASK) != 0 && self->anchor != NO_BAR ? self->anchor : cursor,
             cursor);

  return TRUE;
}

static gpointer
count_dates (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_count_by_date (archive, input, BARS_MAX, cancellable, error);
}

static void
show_dates (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspHistogram *self = owner;

  g_clear_pointer (&self->periods, g_ptr_array_unref);
  self->periods = result;
  if (self->dragging)
    set_range (self, self->anchor, self->cursor);
  else
    set_range (self, NO_BAR, NO_BAR);
}

static void
esp_histogram_reload (EspPane *pane)
{
  static const EspJob job = { count_dates, show_dates, (GDestroyNotify) esp_formula_unref,
                              (GDestroyNotify) g_ptr_array_unref, ESP_LANE_LEISURE };

  esp_pane_read (pane, &job, esp_formula_ref (esp_session_get_view (esp_pane_get_session (pane))));
}

static void
esp_histogram_finalize (GObject *object)
{
  g_clear_pointer (&ESP_HISTOGRAM (object)->periods, g_ptr_array_unref);

  G_OBJECT_CLASS (esp_histogram_parent_class)->finalize (object);
}

static void
esp_histogram_class_init (EspHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_histogram_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_histogram_reload;
  widget_class->snapshot = esp_histogram_snapshot;
  widget_class->focus = GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->focus;
  widget_class->grab_focus = GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->grab_focus;
  gtk_widget_class_set_css_name (widget_class, "histogram");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
esp_histogram_init (EspHistogram *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->caption = esp_label_new ("", "date");
  g_object_set (self->caption, "xalign", 0.5, "margin-top", BAR_HEIGHT, NULL);
  g_object_set (self, "child", self->caption, "focusable", TRUE, "tooltip-text",
                _ ("Drag across the bars to choose dates"), NULL);
  set_range (self, NO_BAR, NO_BAR);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (follow_pointer), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (press_key), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (begin_drag), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (update_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (end_drag), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, focus);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
}

GtkWidget *
esp_histogram_new (EspSession *session)
{
  GtkWidget *self =
      esp_pane_new (ESP_TYPE_HISTOGRAM, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_MARKS);

  esp_pane_watch (self, "view-changed", G_CALLBACK (esp_pane_reload));

  return self;
}
