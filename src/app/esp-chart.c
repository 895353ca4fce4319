/* The curves take their colours from their legend's labels, and those from the theme. */

#include "config.h"

#include "app/esp-chart.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "app/esp-wrap-box.h"

#include <glib/gi18n.h>
#include <math.h>

/* Pixels. */
#define PLOT_HEIGHT 190
#define MARGIN_LEFT 44
#define MARGIN_RIGHT 22
#define MARGIN_TOP 10
#define MARGIN_BOTTOM 24

#define POINTS_MAX 400
#define N_STEPS 4

struct _EspChart
{
  GtkBox parent_instance;

  GtkWidget *area;
  GtkWidget *labels[ESP_CURVES_PER_FIGURE];
  GArray *curves[ESP_CURVES_PER_FIGURE];
  guint n_objects;
};

G_DEFINE_FINAL_TYPE (EspChart, esp_chart, GTK_TYPE_BOX)

static char *
format_rate (double rate)
{
  /* xgettext:c-format */
  return g_strdup_printf (_ ("%d%%"), isnan (rate) ? 0 : (int) lround (100 * rate));
}

static void
use_colour (cairo_t *cairo, GtkWidget *widget, double opacity)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  cairo_set_source_rgba (cairo, colour.red, colour.green, colour.blue, colour.alpha * opacity);
}

/* Frees @text. The point is @across its width from its left edge, and halfway down it. */
static void
draw_text (EspChart *self, cairo_t *cairo, char *text, double left, double middle, double across)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  use_colour (cairo, self->area, 0.7);
  cairo_move_to (cairo, left - across * width, middle - height / 2.0);
  pango_cairo_show_layout (cairo, layout);
  cairo_new_path (cairo);
  g_free (text);
}

static void
draw_axes (EspChart *self, cairo_t *cairo, double width, double height)
{
  for (int i = 0; i <= N_STEPS; i++)
    {
      double share = (double) i / N_STEPS;

      use_colour (cairo, self->area, 0.15);
      cairo_rectangle (cairo, 0, round (height * (1 - share)), width, 1);
      cairo_fill (cairo);
      draw_text (self, cairo, format_rate (share), -6, height * (1 - share), 1);
      draw_text (self, cairo, esp_format_count ((guint) lround (share * self->n_objects)),
                 width * share, height + MARGIN_BOTTOM * 0.6, 0.5);
    }
}

/* Solid, dashed and dotted, so that colour is not all that tells them apart. */
static void
use_pen (EspChart *self, cairo_t *cairo, guint curve)
{
  static const double dashes[][2] = { { 0, 0 }, { 6, 3 }, { 2, 3 } };

  use_colour (cairo, self->labels[curve], 1);
  cairo_set_dash (cairo, dashes[curve], curve > 0 ? 2 : 0, 0);
  cairo_set_line_width (cairo, curve > 0 ? 1.5 : 2);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
}

static void
draw_plot (GtkDrawingArea *area, cairo_t *cairo, int whole_width, int whole_height, gpointer data)
{
  EspChart *self = data;
  double width = whole_width - MARGIN_LEFT - MARGIN_RIGHT;
  double height = whole_height - MARGIN_TOP - MARGIN_BOTTOM;

  cairo_translate (cairo, MARGIN_LEFT, MARGIN_TOP);
  draw_axes (self, cairo, width, height);

  for (guint i = 0; i < ESP_CURVES_PER_FIGURE && self->curves[i] != NULL; i++)
    {
      for (guint j = 0; j < self->curves[i]->len; j++)
        {
          const EspCurvePoint *point = &g_array_index (self->curves[i], EspCurvePoint, j);

          cairo_line_to (cairo, width * point->x, height * (1 - point->y));
        }
      use_pen (self, cairo, i);
      cairo_stroke (cairo);
    }
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer curve)
{
  use_pen (ESP_CHART (gtk_widget_get_ancestor (GTK_WIDGET (area), ESP_TYPE_CHART)), cairo,
           GPOINTER_TO_UINT (curve));
  cairo_move_to (cairo, 0, round (height / 2.0));
  cairo_rel_line_to (cairo, width, 0);
  cairo_stroke (cairo);
}

void
esp_chart_show (EspChart *self, const EspLearning *learning, guint figure, gboolean recent)
{
  static const char *const styles[ESP_N_CURVES] = { "success", "error",   NULL,
                                                    "accent",  "success", "warning" };

  self->n_objects = learning->objects;
  for (guint i = 0; i < ESP_CURVES_PER_FIGURE; i++)
    {
      EspCurve curve = figure * ESP_CURVES_PER_FIGURE + i;
      double rate = esp_learning_get_rate (learning, curve, learning->objects, recent);
      g_autofree char *last = format_rate (rate);

      g_clear_pointer (&self->curves[i], g_array_unref);
      self->curves[i] = esp_learning_sample (learning, curve, recent, POINTS_MAX);
      gtk_widget_set_css_classes (self->labels[i], (const char *[]){ styles[curve], NULL });
      esp_label_take_text (self->labels[i],
                           g_strdup_printf ("%s %s", esp_curve_get_name (curve), last));
    }

  esp_widget_set_name (self->area, esp_figure_get_title (figure));
  gtk_widget_queue_draw (self->area);
}

static void
esp_chart_finalize (GObject *object)
{
  for (guint i = 0; i < ESP_CURVES_PER_FIGURE; i++)
    g_clear_pointer (&ESP_CHART (object)->curves[i], g_array_unref);

  G_OBJECT_CLASS (esp_chart_parent_class)->finalize (object);
}

static void
esp_chart_class_init (EspChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_chart_finalize;
}

static void
esp_chart_init (EspChart *self)
{
  EspWrapBox *legend = g_object_new (ESP_TYPE_WRAP_BOX, NULL);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "card", "chart", NULL });
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (legend));

  for (guint i = 0; i < ESP_CURVES_PER_FIGURE; i++)
    {
      GtkWidget *entry = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-end", 12, NULL);
      GtkDrawingArea *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 22, NULL);

      gtk_drawing_area_set_draw_func (swatch, draw_swatch, GUINT_TO_POINTER (i), NULL);
      gtk_box_append (GTK_BOX (entry), GTK_WIDGET (swatch));
      gtk_box_append (GTK_BOX (entry), self->labels[i] = gtk_label_new (NULL));
      esp_wrap_box_append (legend, entry);
    }

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", PLOT_HEIGHT,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_widget_add_css_class (self->area, "caption");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw_plot, self, NULL);
  gtk_box_append (GTK_BOX (self), self->area);
}
