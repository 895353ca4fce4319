/* The learning curves as an SVG document: a row for each figure, cumulative beside recent. */

#include "config.h"

#include "suggest/esp-learning.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Whole numbers throughout, which read the same in every locale. Curves are drawn in tenths. */
#define PLOT_WIDTH 400
#define PLOT_HEIGHT 200
#define MARGIN_LEFT 56
#define MARGIN_TOP 76
#define PANEL_WIDTH 480
#define PANEL_HEIGHT 320
#define LEGEND_CHARACTER 7

/* Told apart by dashes too, for print and for every eye. */
static const struct
{
  const char *colour, *dashes;
} pens[ESP_N_CURVES] = {
  { "#26a269", "none" }, { "#c01c28", "6 3" }, { "#77767b", "2 3" },
  { "#1c71d8", "none" }, { "#813d9c", "6 3" }, { "#c64600", "2 3" },
};

static void
add_text (GString *svg, int left, int top, const char *attributes, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (svg, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", left, top, attributes,
                          escaped);
}

static void
add_axes (GString *svg, guint n_objects)
{
  for (int i = 0; i <= 4; i++)
    {
      g_autofree char *rate = g_strdup_printf ("%d%%", 100 - 25 * i);
      g_autofree char *count = g_strdup_printf ("%u", (guint) ((guint64) n_objects * i / 4));

      g_string_append_printf (svg, "<path d=\"M0 %dH%d\" stroke=\"#deddda\"/>\n",
                              PLOT_HEIGHT * i / 4, PLOT_WIDTH);
      add_text (svg, -6, PLOT_HEIGHT * i / 4 + 4, "text-anchor=\"end\"", rate);
      add_text (svg, PLOT_WIDTH * i / 4, PLOT_HEIGHT + 16, "text-anchor=\"middle\"", count);
    }
  add_text (svg, PLOT_WIDTH / 2, PLOT_HEIGHT + 32, "text-anchor=\"middle\"", _ ("Items reviewed"));
}

static void
add_curve (GString *svg, const EspLearning *learning, EspCurve curve, gboolean recent)
{
  g_autoptr (GArray) points = esp_learning_sample (learning, curve, recent, PLOT_WIDTH);

  g_string_append_printf (svg,
                          "<polyline fill=\"none\" stroke=\"%s\" stroke-dasharray=\"%s\" "
                          "stroke-width=\"1.5\" stroke-linejoin=\"round\" points=\"",
                          pens[curve].colour, pens[curve].dashes);
  for (guint i = 0; i < points->len; i++)
    {
      const EspCurvePoint *point = &g_array_index (points, EspCurvePoint, i);
      long left = lround (10 * PLOT_WIDTH * point->x);
      long top = lround (10 * PLOT_HEIGHT * (1 - point->y));

      g_string_append_printf (svg, "%ld.%ld,%ld.%ld ", left / 10, left % 10, top / 10, top % 10);
    }
  g_string_append (svg, "\"/>\n");
}

static void
add_panel (GString *svg, const EspLearning *learning, guint figure, gboolean recent)
{
  g_autofree char *last = g_strdup_printf (_ ("Over the last %d"), ESP_LEARNING_WINDOW);
  int left = 0;

  g_string_append_printf (svg, "<g transform=\"translate(%d %u)\">\n",
                          MARGIN_LEFT + recent * PANEL_WIDTH, MARGIN_TOP + figure * PANEL_HEIGHT);
  if (!recent)
    add_text (svg, 0, -50, "font-size=\"15\" font-weight=\"bold\"", esp_figure_get_title (figure));
  add_text (svg, 0, -30, "font-weight=\"bold\"", recent ? last : _ ("Since the start"));
  add_axes (svg, learning->objects);

  for (guint i = 0; i < ESP_CURVES_PER_FIGURE; i++)
    {
      EspCurve curve = figure * ESP_CURVES_PER_FIGURE + i;
      const char *name = esp_curve_get_name (curve);

      add_curve (svg, learning, curve, recent);
      g_string_append_printf (
          svg,
          "<path d=\"M%d -14h20\" stroke=\"%s\" stroke-dasharray=\"%s\" stroke-width=\"2\"/>\n",
          left, pens[curve].colour, pens[curve].dashes);
      add_text (svg, left + 24, -10, "", name);
      left += 40 + LEGEND_CHARACTER * (int) g_utf8_strlen (name, -1);
    }
  g_string_append (svg, "</g>\n");
}

char *
esp_learning_to_svg (const EspLearning *self)
{
  GString *svg = g_string_new (NULL);

  g_string_append_printf (svg,
                          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                          "font-family=\"sans-serif\" font-size=\"12\" fill=\"#241f31\">\n"
                          "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                          2 * PANEL_WIDTH, ESP_N_FIGURES * PANEL_HEIGHT);
  for (guint figure = 0; figure < ESP_N_FIGURES; figure++)
    {
      add_panel (svg, self, figure, FALSE);
      add_panel (svg, self, figure, TRUE);
    }
  g_string_append (svg, "</svg>\n");

  return g_string_free (svg, FALSE);
}
