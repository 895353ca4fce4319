/* Replays the reviewed items by date, and draws the two figures. */

#include "config.h"

#include "app/esp-learning-page.h"

#include "app/esp-chart.h"
#include "app/esp-gauge.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-audit.h"

#include <glib/gi18n.h>

/* The items that are predicted. More makes truer curves of a large archive, and a longer wait. */
#define REPLAYED_MAX 5000

/* Fewer make no curve. */
#define REPLAYED_MIN 5

struct _EspLearningPage
{
  EspPane parent_instance;

  EspLearning *learning;

  GtkStack *stack;
  EspGauge *gauge;
  GtkLabel *summary;
  GtkToggleButton *recent_button;
  EspChart *first_chart, *second_chart;
};

typedef struct
{
  gpointer needle;
  EspReplayScore score;
} Run;

G_DEFINE_FINAL_TYPE (EspLearningPage, esp_learning_page, ESP_TYPE_PANE)

static void
run_free (gpointer data)
{
  g_atomic_rc_box_release (((Run *) data)->needle);
  g_free (data);
}

static void
report_step (const EspReplayStep *step, gpointer needle)
{
  esp_gauge_move (step->index, step->total, needle);
}

static gpointer
trace (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Run *run = input;
  EspReplay replay = {
    .order = ESP_REPLAY_DATE, .sample = REPLAYED_MAX, .each = report_step, .data = run->needle
  };

  return esp_archive_trace_learning (archive, &replay, &run->score, cancellable, error);
}

static void
show_charts (EspLearningPage *self)
{
  gboolean recent = gtk_toggle_button_get_active (self->recent_button);

  esp_chart_show (self->first_chart, self->learning, 0, recent);
  esp_chart_show (self->second_chart, self->learning, 1, recent);
}

static void
show_learning (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspLearningPage *self = owner;
  const EspReplayScore *score = &((Run *) input)->score;

  g_clear_pointer (&self->learning, esp_learning_free);
  self->learning = result;

  gtk_stack_set_visible_child_name (self->stack,
                                    score->objects < REPLAYED_MIN ? "early" : "curves");
  esp_label_take_text (
      self->summary,
      score->objects < score->described
          ? g_strdup_printf (_ ("A sample of %'u of your %'u reviewed items, oldest first, each "
                                "judged only from those before it."),
                             score->objects, score->described)
          : g_strdup_printf (ngettext ("Your %'u reviewed item, judged only from those before it.",
                                       "Your %'u reviewed items, oldest first, each judged only "
                                       "from those before it.",
                                       score->objects),
                             score->objects));
  show_charts (self);
}

static void
esp_learning_page_reload (EspPane *pane)
{
  static const EspJob job = { trace, show_learning, run_free, (GDestroyNotify) esp_learning_free,
                              ESP_LANE_LONG };
  Run run = { esp_gauge_start (ESP_LEARNING_PAGE (pane)->gauge) };

  esp_pane_read (pane, &job, g_memdup2 (&run, sizeof run));
}

static void
esp_learning_page_finalize (GObject *object)
{
  g_clear_pointer (&ESP_LEARNING_PAGE (object)->learning, esp_learning_free);

  G_OBJECT_CLASS (esp_learning_page_parent_class)->finalize (object);
}

static void
esp_learning_page_class_init (EspLearningPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_learning_page_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_learning_page_reload;

  g_type_ensure (ESP_TYPE_CHART);
  g_type_ensure (ESP_TYPE_GAUGE);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-learning-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, stack);
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, gauge);
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, summary);
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, recent_button);
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, first_chart);
  gtk_widget_class_bind_template_child (widget_class, EspLearningPage, second_chart);
  gtk_widget_class_bind_template_callback (widget_class, show_charts);
}

static void
esp_learning_page_init (EspLearningPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_learning_page_new (EspSession *session)
{
  return esp_pane_new (ESP_TYPE_LEARNING_PAGE, session, ESP_DEPENDS_ON_MARKS);
}
