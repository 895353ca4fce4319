/* Writing a picture as an outline, Graphviz DOT, SVG or a Burmeister context. Every coordinate is
 * written as a whole number, which no locale spells differently. */

#include "concepts/esp-picture-export.h"

#include <math.h>

#include "concepts/esp-burmeister.h"
#include "concepts/esp-caption.h"

#define SVG_MARGIN 20
#define SVG_CORNER 9

gboolean
esp_picture_format_parse (const char *name, EspPictureFormat *format)
{
  static const char *const names[] = { "text", "dot", "svg", "cxt" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      {
        *format = i;
        return TRUE;
      }

  return FALSE;
}

guint32
esp_family_get_colour (EspFamily family, gboolean dark)
{
  static const guint32 colours[ESP_N_FAMILIES][2] = {
    [ESP_FAMILY_KEYWORD] = { 0x1C71D8, 0x78AEED }, [ESP_FAMILY_PERSON] = { 0x1B8553, 0x57E389 },
    [ESP_FAMILY_WORD] = { 0x9141AC, 0xDC8ADD },    [ESP_FAMILY_DATE] = { 0xC66A00, 0xFFBE6F },
    [ESP_FAMILY_KIND] = { 0x0B8294, 0x5BC8D8 },    [ESP_FAMILY_OTHER] = { 0xC2356F, 0xF78FB8 },
    [ESP_FAMILY_REST] = { 0x77767B, 0xB0AFAC },
  };

  return colours[family][dark != FALSE];
}

static void
write_outline_row (const EspPicture *self, guint layer, GString *out)
{
  const GArray *covers = self->diagram->covers;

  for (guint i = 0; i < self->groups->len; i++)
    {
      const EspGroup *group = esp_picture_get_group (self, i);
      const char *joint = "  ↑ ";

      if (group->box.layer != layer)
        continue;

      g_string_append_printf (out, "%s%3u %9u  %*s%s", i == 0 ? "▸" : " ", i, group->count,
                              2 * (int) layer, "", group->label);
      for (guint j = 0; j < covers->len; j++)
        if (g_array_index (covers, EspCover, j).lower == i)
          {
            g_string_append_printf (out, "%s%u", joint, g_array_index (covers, EspCover, j).upper);
            joint = ",";
          }
      if (group->formula != NULL)
        g_string_append_printf (out, "    %s", group->query);
      g_string_append_c (out, '\n');
    }
}

static void
write_outline (const EspPicture *self, GString *out)
{
  g_autofree char *more = esp_picture_dup_more_label (self);

  for (guint layer = 0; layer < self->groups->len; layer++)
    write_outline_row (self, layer, out);
  if (self->more->len > 0)
    g_string_append_printf (out, "%16s%s\n", "", more);
}

/* Neither DOT nor XML has a way to write a control character. */
static void
append_escaped (GString *out, const char *text, gboolean for_dot)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (g_unichar_iscntrl (character) || character == 0xFFFE || character == 0xFFFF)
        g_string_append_c (out, ' ');
      else if (for_dot && (character == '"' || character == '\\'))
        g_string_append_printf (out, "\\%c", *text);
      else if (character == '&' || (!for_dot && strchr ("<>\"", *text) != NULL))
        g_string_append_printf (out, "&#%u;", character);
      else
        g_string_append_unichar (out, character);
    }
}

static void
write_dot (const EspPicture *self, GString *out)
{
  g_string_append (out, "digraph lattice {\n"
                        "  node [shape=box, style=rounded, fontname=\"sans-serif\"];\n"
                        "  edge [arrowhead=none];\n");
  for (guint i = 0; i < self->groups->len; i++)
    {
      const EspGroup *group = esp_picture_get_group (self, i);

      g_string_append_printf (out, "  n%u [label=\"", i);
      for (guint j = 0; group->lines[j] != NULL; j++)
        {
          append_escaped (out, group->lines[j], TRUE);
          g_string_append (out, "\\n");
        }
      g_string_append_printf (out, "%u\", color=\"#%06x\", tooltip=\"", group->count,
                              esp_family_get_colour (group->family, FALSE));
      append_escaped (out, group->query, TRUE);
      g_string_append (out, "\"];\n");
    }
  for (guint i = 0; i < self->diagram->covers->len; i++)
    {
      EspCover cover = g_array_index (self->diagram->covers, EspCover, i);

      g_string_append_printf (out, "  n%u -> n%u;\n", cover.upper, cover.lower);
    }
  g_string_append (out, "}\n");
}

static void
write_svg_edge (const EspPicture *self, guint index, GString *out)
{
  EspCover cover = g_array_index (self->diagram->covers, EspCover, index);
  const EspGroup *lower = esp_picture_get_group (self, cover.lower);
  g_autoptr (GArray) points =
      esp_picture_trace (self, index, &esp_picture_get_group (self, cover.upper)->box, &lower->box);
  const EspPoint *point = &g_array_index (points, EspPoint, 0);

  g_string_append_printf (out, "<path stroke=\"#%06x\" d=\"M%.0f %.0f",
                          esp_family_get_colour (lower->family, FALSE), point->x, point->y);
  for (guint i = 1; i < points->len; i++)
    {
      double middle = (point[i - 1].y + point[i].y) / 2;

      g_string_append_printf (out, "C%.0f %.0f %.0f %.0f %.0f %.0f", point[i - 1].x, middle,
                              point[i].x, middle, point[i].x, point[i].y);
    }
  g_string_append (out, "\"/>\n");
}

static void
write_svg_group (const EspGroup *group, GString *out)
{
  const EspBox *box = &group->box;
  guint32 colour = esp_family_get_colour (group->family, FALSE);
  double bottom = box->height / 2, track = box->width - 2 * ESP_CAPTION_MARGIN;
  double count_line = bottom - ESP_CAPTION_BAR_HEIGHT - ESP_CAPTION_MARGIN + 1;
  guint n_lines = g_strv_length (group->lines);
  double middle = (count_line - ESP_CAPTION_COUNT_SIZE - bottom + ESP_CAPTION_FONT_SIZE) / 2 - 1;

  g_string_append_printf (out, "<g transform=\"translate(%.0f %.0f)\"><title>", box->x, box->y);
  append_escaped (out, group->query, FALSE);
  g_string_append_printf (out,
                          "</title>\n<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" "
                          "rx=\"%d\" fill=\"#%06x\" fill-opacity=\".1\" stroke=\"#%06x\" "
                          "stroke-opacity=\".5\"/>\n",
                          -box->width / 2, -bottom, box->width, box->height, SVG_CORNER, colour,
                          colour);
  g_string_append_printf (out,
                          "<path d=\"M%.0f %.0fh%.0f\" stroke=\"#%06x\" stroke-width=\"2\" "
                          "stroke-linecap=\"round\"/>\n",
                          -track * group->fill / 2, bottom - ESP_CAPTION_BAR_HEIGHT - 1,
                          track * group->fill, colour);
  for (guint i = 0; i < n_lines; i++)
    {
      g_string_append_printf (out, "<text y=\"%.0f\" font-weight=\"600\">",
                              middle + (i - (n_lines - 1) / 2.0) * ESP_CAPTION_LINE_HEIGHT);
      append_escaped (out, group->lines[i], FALSE);
      g_string_append (out, "</text>\n");
    }
  g_string_append_printf (out,
                          "<text y=\"%.0f\" font-size=\"%d\" fill=\"#5e5c64\">%'u</text></g>\n",
                          count_line + 2, ESP_CAPTION_COUNT_SIZE, group->count);
}

static void
write_svg (const EspPicture *self, GString *out)
{
  double left = floor (self->left) - SVG_MARGIN, width = ceil (self->right) + SVG_MARGIN - left;
  double height = ceil (self->bottom) + 2 * SVG_MARGIN;
  g_autofree char *more = esp_picture_dup_more_label (self);

  g_string_append_printf (
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
      "viewBox=\"%.0f %d %.0f %.0f\" font-family=\"Cantarell, 'Noto Sans', Helvetica, Arial, "
      "sans-serif\" font-size=\"%d\" text-anchor=\"middle\" fill=\"#241f31\">\n"
      "<rect x=\"%.0f\" y=\"%d\" width=\"%.0f\" height=\"%.0f\" fill=\"#fff\"/>\n"
      "<g fill=\"none\" stroke-width=\"1.5\" stroke-opacity=\".45\">\n",
      width, height, left, -SVG_MARGIN, width, height, ESP_CAPTION_FONT_SIZE, left, -SVG_MARGIN,
      width, height);
  for (guint i = 0; i < self->routes->len; i++)
    write_svg_edge (self, i, out);
  g_string_append (out, "</g>\n");

  for (guint i = 0; i < self->groups->len; i++)
    write_svg_group (esp_picture_get_group (self, i), out);
  if (self->more->len > 0)
    {
      g_string_append_printf (out, "<text x=\"%.0f\" y=\"%.0f\" fill=\"#5e5c64\">",
                              self->more_box.x, self->more_box.y + ESP_CAPTION_FONT_SIZE / 3.0);
      append_escaped (out, more, FALSE);
      g_string_append (out, "</text>\n");
    }
  g_string_append (out, "</svg>\n");
}

static void
write_context (const EspPicture *self, EspObjectNameFunc name_object, gpointer data, GString *out)
{
  const EspContext *context = self->diagram->context;
  g_autoptr (EspExtent) extent =
      esp_context_get_extent (context, esp_picture_get_group (self, 0)->generator);
  g_autoptr (GArray) objects = esp_extent_list (extent, G_MAXUINT);
  g_autoptr (EspContext) part =
      esp_context_select (context, &g_array_index (objects, guint, 0), objects->len);

  part->object_names = g_new0 (char *, objects->len + 1);
  for (guint i = 0; i < objects->len; i++)
    {
      guint object = g_array_index (objects, guint, i);

      part->object_names[i] = context->object_names != NULL
                                  ? g_strdup (context->object_names[object])
                                  : name_object (object, data);
    }

  part->attribute_names = g_new0 (char *, self->features->len + 1);
  for (guint i = 0; i < self->features->len; i++)
    {
      const EspAttribute *feature = &g_array_index (self->features, EspAttribute, i);

      part->attribute_names[i] = feature->formula != NULL ? esp_formula_to_string (feature->formula)
                                                          : g_strdup (feature->label);
    }

  esp_burmeister_write (part, out);
}

GString *
esp_picture_export (const EspPicture *self, EspPictureFormat format, EspObjectNameFunc name_object,
                    gpointer data)
{
  GString *out = g_string_new (NULL);

  if (format == ESP_PICTURE_TEXT)
    write_outline (self, out);
  else if (format == ESP_PICTURE_DOT)
    write_dot (self, out);
  else if (format == ESP_PICTURE_SVG)
    write_svg (self, out);
  else
    write_context (self, name_object, data, out);

  return out;
}
