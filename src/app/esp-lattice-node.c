/* Drawing a card of the diagram, and telling a screen reader what is on it. */

#include "config.h"

#include "app/esp-lattice-node.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "concepts/esp-caption.h"
#include "concepts/esp-picture-export.h"

#include <glib/gi18n.h>
#include <math.h>

#define CORNER 9
#define MARK_SIZE 10
#define DIMMED_OPACITY 0.55

/* Characters of intent past which a caption may not hold it, and the node has a tooltip. One would
 * otherwise only hide the groups below. */
#define LONG_INTENT 64

struct _EspLatticeNode
{
  GtkWidget parent_instance;

  GStrv lines, intent;
  char *count;        /* NULL on a plain button. */
  GPtrArray *layouts; /* Of PangoLayout: the lines, then the count. Made when needed. */
  EspFamily family;
  EspNodeLook look;
  double fill, width;
};

G_DEFINE_FINAL_TYPE (EspLatticeNode, esp_lattice_node, GTK_TYPE_WIDGET)

GdkRGBA
esp_lattice_get_colour (EspFamily family, float alpha)
{
  guint32 rgb =
      esp_family_get_colour (family, adw_style_manager_get_dark (adw_style_manager_get_default ()));

  return (GdkRGBA){ (rgb >> 16) / 255.0F, (rgb >> 8 & 0xFF) / 255.0F, (rgb & 0xFF) / 255.0F,
                    alpha };
}

GdkRGBA
esp_lattice_get_ground (GtkWidget *widget)
{
  GdkRGBA ground = { 1, 1, 1, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "view_bg_color", &ground);

  return ground;
}

char *
esp_lattice_dup_name (const EspGroup *group)
{
  g_autofree char *items = esp_format_items (group->count);

  return g_strdup_printf ("%s, %s", group->label, items);
}

char *
esp_lattice_dup_caption (const EspGroup *group)
{
  g_autofree char *items = esp_format_items (group->count);
  g_autofree char *intent = g_strjoinv (" + ", group->intent);

  return g_strjoin (*intent != '\0' ? ": " : "", items, intent, NULL);
}

static GdkRGBA
mix (GdkRGBA under, GdkRGBA over, float share)
{
  return (GdkRGBA){ under.red + (over.red - under.red) * share,
                    under.green + (over.green - under.green) * share,
                    under.blue + (over.blue - under.blue) * share, 1 };
}

static void
add_layout (EspLatticeNode *self, const char *text, int size, PangoWeight weight)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_size_new_absolute (size * PANGO_SCALE));
  pango_attr_list_insert (attributes, pango_attr_weight_new (weight));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  g_ptr_array_add (self->layouts, layout);
}

static void
ensure_layouts (EspLatticeNode *self)
{
  if (self->layouts->len > 0)
    return;

  pango_context_set_round_glyph_positions (gtk_widget_get_pango_context (GTK_WIDGET (self)), FALSE);
  for (guint i = 0; self->lines[i] != NULL; i++)
    add_layout (self, self->lines[i], ESP_CAPTION_FONT_SIZE,
                self->count != NULL ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  if (self->count != NULL)
    add_layout (self, self->count, ESP_CAPTION_COUNT_SIZE, PANGO_WEIGHT_NORMAL);
}

/* Centred on @middle, and made smaller rather than cut if the font is wider than was reckoned. */
static void
draw_line (EspLatticeNode *self, GtkSnapshot *snapshot, guint index, double middle,
           const GdkRGBA *colour)
{
  PangoLayout *layout = self->layouts->pdata[index];
  int width, height;
  float shrink;

  pango_layout_get_pixel_size (layout, &width, &height);
  shrink = MIN ((self->width - ESP_CAPTION_MARGIN) / MAX (width, 1), 1);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((self->width - width * shrink) / 2,
                                                          middle - height * shrink / 2));
  gtk_snapshot_scale (snapshot, shrink, shrink);
  gtk_snapshot_append_layout (snapshot, layout, colour);
  gtk_snapshot_restore (snapshot);
}

static void
draw_pill (GtkSnapshot *snapshot, const graphene_rect_t *bounds, float radius,
           const GdkRGBA *colour)
{
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&outline, bounds, radius));
  gtk_snapshot_append_color (snapshot, colour, bounds);
  gtk_snapshot_pop (snapshot);
}

/* In the units of the picture. */
static void
draw_content (EspLatticeNode *self, GtkSnapshot *snapshot, double height, GdkRGBA ink,
              GdkRGBA faint, GdkRGBA bar)
{
  guint n_lines = g_strv_length (self->lines);
  double foot = self->count != NULL ? ESP_CAPTION_COUNT_HEIGHT + ESP_CAPTION_BAR_HEIGHT : 0;
  double length = MAX ((self->width - 2 * ESP_CAPTION_MARGIN) * self->fill, ESP_CAPTION_BAR_HEIGHT);

  ensure_layouts (self);
  for (guint i = 0; i < n_lines; i++)
    draw_line (self, snapshot, i,
               (height - foot) / 2 + (i - (n_lines - 1) / 2.0) * ESP_CAPTION_LINE_HEIGHT, &ink);
  if (self->count == NULL)
    return;

  draw_line (self, snapshot, n_lines, height - foot + ESP_CAPTION_BAR_HEIGHT, &faint);
  draw_pill (snapshot,
             &GRAPHENE_RECT_INIT ((self->width - length) / 2, height - 2 * ESP_CAPTION_BAR_HEIGHT,
                                  length, ESP_CAPTION_BAR_HEIGHT),
             ESP_CAPTION_BAR_HEIGHT / 2.0F, &bar);
}

static void
draw_mark (GtkSnapshot *snapshot, float width, const GdkRGBA *ground, const GdkRGBA *ink)
{
  graphene_rect_t dot =
      GRAPHENE_RECT_INIT (width - MARK_SIZE + 1, -3, MARK_SIZE + 2, MARK_SIZE + 2);

  draw_pill (snapshot, &dot, dot.size.width / 2, ground);
  graphene_rect_inset (&dot, 2, 2);
  draw_pill (snapshot, &dot, dot.size.width / 2, ink);
}

static void
esp_lattice_node_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  EspLatticeNode *self = ESP_LATTICE_NODE (widget);
  gboolean stark = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
  gboolean selected = (self->look & ESP_NODE_SELECTED) != 0;
  gboolean strong = (self->look & (ESP_NODE_LIT | ESP_NODE_FOCUS)) != 0;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  float zoom = bounds.size.width / self->width,
        thickness = (strong ? 2 : 1) * MAX (roundf (zoom), 1);
  float radius = self->count != NULL ? CORNER * zoom : bounds.size.height / 2;
  GdkRGBA ground = esp_lattice_get_ground (widget), hue = esp_lattice_get_colour (self->family, 1);
  GdkRGBA ink, face, edge;
  GskRoundedRect outline;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  ink = mix (ground, ink, stark ? 1 : ink.alpha);
  face = mix (ground, hue, selected ? 1 : stark || self->count == NULL ? 0.04F : 0.13F);
  edge = stark ? mix (hue, ink, 0.5F) : mix (ground, hue, strong || selected ? 1 : 0.42F);

  gtk_snapshot_push_opacity (snapshot,
                             (self->look & ESP_NODE_DIMMED) != 0 && !stark ? DIMMED_OPACITY : 1);
  draw_pill (snapshot, &bounds, radius, &face);
  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, radius),
                              (float[]){ thickness, thickness, thickness, thickness },
                              (GdkRGBA[]){ edge, edge, edge, edge });
  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, zoom, zoom);
  if (selected)
    draw_content (self, snapshot, bounds.size.height / zoom, ground, ground, ground);
  else
    draw_content (self, snapshot, bounds.size.height / zoom, ink, mix (face, ink, stark ? 1 : 0.8F),
                  hue);
  if ((self->look & ESP_NODE_MARKED) != 0)
    draw_mark (snapshot, self->width, &ground, &ink);
  gtk_snapshot_restore (snapshot);
  gtk_snapshot_pop (snapshot);
}

static void
update_words (EspLatticeNode *self)
{
  g_autofree char *intent = g_strjoinv ("\n", self->intent);
  g_autoptr (GString) description = g_string_new (intent);

  if ((self->look & ESP_NODE_MARKED) != 0)
    g_string_append_printf (description, "\n%s", _ ("Holds the selected item"));

  gtk_widget_set_tooltip_text (GTK_WIDGET (self),
                               g_utf8_strlen (intent, -1) > LONG_INTENT ? intent : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description->str, -1);
}

static void
clear_words (EspLatticeNode *self)
{
  g_clear_pointer (&self->lines, g_strfreev);
  g_clear_pointer (&self->intent, g_strfreev);
  g_clear_pointer (&self->count, g_free);
  g_ptr_array_set_size (self->layouts, 0);
}

void
esp_lattice_node_set_group (EspLatticeNode *self, const EspGroup *group)
{
  g_autofree char *name = esp_lattice_dup_name (group);

  clear_words (self);
  self->lines = g_strdupv (group->lines);
  self->intent = g_strdupv (group->intent);
  self->count = esp_format_count (group->count);
  self->family = group->family;
  self->fill = group->fill;
  self->width = group->box.width;

  esp_widget_set_name (self, name);
  update_words (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
esp_lattice_node_set_label (EspLatticeNode *self, const char *label, const EspBox *box)
{
  clear_words (self);
  self->lines = g_strsplit (label, "\n", -1);
  self->family = ESP_FAMILY_REST;
  self->width = box->width;
  esp_widget_set_name (self, label);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
esp_lattice_node_set_look (EspLatticeNode *self, EspNodeLook look)
{
  EspNodeLook changed = self->look ^ look;

  self->look = look;
  if ((changed & ESP_NODE_SELECTED) != 0)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED,
                                 (look & ESP_NODE_SELECTED) != 0, -1);
  if ((changed & ESP_NODE_MARKED) != 0)
    update_words (self);
  if (changed != 0)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
esp_lattice_node_finalize (GObject *object)
{
  EspLatticeNode *self = ESP_LATTICE_NODE (object);

  clear_words (self);
  g_ptr_array_unref (self->layouts);

  G_OBJECT_CLASS (esp_lattice_node_parent_class)->finalize (object);
}

static void
pass_on (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "asked", g_str_equal (action, "node.open"));
}

static void
esp_lattice_node_class_init (EspLatticeNodeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_lattice_node_finalize;
  widget_class->snapshot = esp_lattice_node_snapshot;
  gtk_widget_class_set_css_name (widget_class, "latticenode");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_BUTTON);

  /* asked (gboolean open): the keyboard or a screen reader selects the node, or opens it. */
  g_signal_new ("asked", ESP_TYPE_LATTICE_NODE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_BOOLEAN);
  gtk_widget_class_install_action (widget_class, "node.open", NULL, pass_on);
  gtk_widget_class_install_action (widget_class, "node.select", NULL, pass_on);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "node.open", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "node.open", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_space, 0, "node.select", NULL);
}

static void
esp_lattice_node_init (EspLatticeNode *self)
{
  self->layouts = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "pointer");
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

EspLatticeNode *
esp_lattice_node_new (void)
{
  return g_object_new (ESP_TYPE_LATTICE_NODE, NULL);
}
