#include "app/esp-text-tags.h"

#include <adwaita.h>

/* Levels that look different. */
#define N_HEADINGS 3
#define N_QUOTE_DEPTHS 4

/* Pixels. */
#define QUOTE_INDENT 12
#define ITEM_INDENT 14
#define COLUMN_GAP 18

/* Cells of a table that are measured, and columns that are lined up. */
#define MEASURED_CELLS 400
#define COLUMNS_MAX 32

static const char *const style_tags[] = {
  [ESP_STYLE_STRONG] = "strong",       [ESP_STYLE_EMPHASIS] = "emphasis",
  [ESP_STYLE_UNDERLINE] = "underline", [ESP_STYLE_STRIKE] = "strike",
  [ESP_STYLE_CODE] = "code",           [ESP_STYLE_ITEM] = "item",
};
static const char *const heading_tags[N_HEADINGS] = { "heading-1", "heading-2", "heading-3" };
static const char *const quote_tags[N_QUOTE_DEPTHS] = { "quote-1", "quote-2", "quote-3",
                                                        "quote-4" };

double
esp_heading_get_scale (guint level)
{
  static const double scales[N_HEADINGS] = { 1.5, 1.25, 1.1 };

  return scales[CLAMP (level, 1, N_HEADINGS) - 1];
}

GtkTextBuffer *
esp_text_tags_new_buffer (void)
{
  GtkTextBuffer *buffer = g_object_new (GTK_TYPE_TEXT_BUFFER, "enable-undo", FALSE, NULL);

  gtk_text_buffer_create_tag (buffer, "strong", "weight", PANGO_WEIGHT_BOLD, NULL);
  gtk_text_buffer_create_tag (buffer, "emphasis", "style", PANGO_STYLE_ITALIC, NULL);
  gtk_text_buffer_create_tag (buffer, "underline", "underline", PANGO_UNDERLINE_SINGLE, NULL);
  gtk_text_buffer_create_tag (buffer, "strike", "strikethrough", TRUE, NULL);
  gtk_text_buffer_create_tag (buffer, "code", "family", "monospace", "scale", 0.9, NULL);
  gtk_text_buffer_create_tag (buffer, "item", "indent", -ITEM_INDENT, NULL);
  for (int i = 0; i < N_HEADINGS; i++)
    gtk_text_buffer_create_tag (buffer, heading_tags[i], "weight", PANGO_WEIGHT_BOLD, "scale",
                                esp_heading_get_scale (i + 1), NULL);

  /* On both sides, since a paragraph may run either way. */
  for (int i = 0; i < N_QUOTE_DEPTHS; i++)
    gtk_text_buffer_create_tag (buffer, quote_tags[i], "left-margin",
                                ESP_TEXT_MARGIN + (i + 1) * QUOTE_INDENT, "right-margin",
                                ESP_TEXT_MARGIN + (i + 1) * QUOTE_INDENT, NULL);

  gtk_text_buffer_create_tag (buffer, "band", "indent", 6, "pixels-above-lines", 6,
                              "pixels-below-lines", 6, NULL);
  gtk_text_buffer_create_tag (buffer, "current", NULL);
  gtk_text_buffer_create_tag (buffer, "note", "scale", 0.9, NULL);
  gtk_text_buffer_create_tag (buffer, "spaced", "pixels-below-lines", 6, NULL);
  gtk_text_buffer_create_tag (buffer, "link", "underline", PANGO_UNDERLINE_SINGLE, NULL);
  gtk_text_buffer_create_tag (buffer, ESP_TAG_MARKED, NULL);
  gtk_text_buffer_create_tag (buffer, ESP_TAG_FOUND, NULL);

  return buffer;
}

static void
paint (GtkTextView *view, const char *tag, const char *property, const char *name, float opacity)
{
  GtkTextTagTable *table = gtk_text_buffer_get_tag_table (gtk_text_view_get_buffer (view));
  GdkRGBA colour;

  if (!gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (view)), name,
                                       &colour))
    return;

  colour.alpha *= opacity;
  g_object_set (gtk_text_tag_table_lookup (table, tag), property, &colour, NULL);
}

void
esp_text_tags_paint (GtkTextView *view)
{
  float dim = adw_style_manager_get_high_contrast (adw_style_manager_get_default ()) ? 1 : 0.7F;

  for (int i = 0; i < N_QUOTE_DEPTHS; i++)
    paint (view, quote_tags[i], "foreground-rgba", "view_fg_color", dim);
  paint (view, "note", "foreground-rgba", "view_fg_color", dim);
  paint (view, "link", "foreground-rgba", "accent_color", 1);
  paint (view, "band", "paragraph-background-rgba", "view_fg_color", 0.06F);
  paint (view, "current", "paragraph-background-rgba", "accent_bg_color", 0.2F);
  paint (view, ESP_TAG_MARKED, "background-rgba", "warning_bg_color", 0.4F);
  paint (view, ESP_TAG_FOUND, "background-rgba", "accent_bg_color", 1);
  paint (view, ESP_TAG_FOUND, "foreground-rgba", "accent_fg_color", 1);
}

PangoTabArray *
esp_table_measure (const char *text, const EspStyle *table, PangoLayout *layout)
{
  g_autoptr (PangoAttrList) bold = pango_attr_list_new ();
  PangoTabArray *stops = pango_tab_array_new (0, TRUE);
  int widths[COLUMNS_MAX] = { 0 };
  gsize at = table->start;

  /* Any cell may be a heading. */
  pango_attr_list_insert (bold, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, bold);
  for (int cell = 0, column = 0; cell < MEASURED_CELLS && at < table->end; cell++)
    {
      gsize length = strcspn (text + at, "\t\n");
      gboolean is_last = text[at + length] != '\t';
      int width;

      if (!is_last && column < COLUMNS_MAX)
        {
          pango_layout_set_text (layout, text + at, (int) length);
          pango_layout_get_pixel_size (layout, &width, NULL);
          widths[column] = MAX (widths[column], width + COLUMN_GAP);
        }
      column = is_last ? 0 : column + 1;
      at += length + 1;
    }

  for (int column = 0, place = 0; column < COLUMNS_MAX && widths[column] > 0; column++)
    pango_tab_array_set_tab (stops, column, PANGO_TAB_LEFT, place += widths[column]);

  return stops;
}

static void
apply_table (GtkTextView *view, const char *text, const EspStyle *table, const GtkTextIter *start,
             const GtkTextIter *end)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  g_autofree char *name = g_strdup_printf ("table-%p", (const void *) table);

  if (gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), name) == NULL)
    {
      g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), NULL);
      PangoTabArray *stops = esp_table_measure (text, table, layout);

      gtk_text_buffer_create_tag (buffer, name, "tabs", stops, "pixels-below-lines", 4, NULL);
      pango_tab_array_free (stops);
    }
  gtk_text_buffer_apply_tag_by_name (buffer, name, start, end);
}

static void
list_run_tags (const EspRun *run, GPtrArray *names)
{
  for (guint type = 0; type < G_N_ELEMENTS (style_tags); type++)
    if (style_tags[type] != NULL && (run->styles & (1U << type)) != 0)
      g_ptr_array_add (names, (gpointer) style_tags[type]);
  if (run->heading > 0)
    g_ptr_array_add (names, (gpointer) heading_tags[MIN (run->heading, N_HEADINGS) - 1]);
  if (run->quote_depth > 0)
    g_ptr_array_add (names, (gpointer) quote_tags[MIN (run->quote_depth, N_QUOTE_DEPTHS) - 1]);
  if (run->link != NULL)
    g_ptr_array_add (names, "link");
}

void
esp_text_tags_apply (GtkTextView *view, const EspScript *script, const EspStrip *strip,
                     const GtkTextIter *start, const GtkTextIter *end)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  const EspPost *post = esp_script_get_post (script, strip);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  if (strip->type == ESP_STRIP_TEXT)
    list_run_tags (strip->run, names);
  if (strip->type == ESP_STRIP_SENDER || strip->type == ESP_STRIP_DATE)
    {
      g_ptr_array_add (names, "band");
      g_ptr_array_add (names, strip->type == ESP_STRIP_SENDER ? "strong" : "note");
      if (post == script->conversation->current)
        g_ptr_array_add (names, "current");
    }
  if (strip->type == ESP_STRIP_NOTE)
    {
      g_ptr_array_add (names, "note");
      g_ptr_array_add (names, "spaced");
    }

  for (guint i = 0; i < names->len; i++)
    gtk_text_buffer_apply_tag_by_name (buffer, names->pdata[i], start, end);
  if (strip->type == ESP_STRIP_TEXT && strip->run->table != NULL)
    apply_table (view, post->text, strip->run->table, start, end);
}
