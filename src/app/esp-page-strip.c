#include "config.h"

#include "app/esp-page-strip.h"

#include <math.h>

#include "app/esp-task.h"

/* Pixels around and between pages, and scrolled by an arrow key. */
#define MARGIN 12
#define STEP 48

/* However wide the pane, an unzoomed PDF is at most this many pixels a point. */
#define FIT_SCALE_MAX 1.8

#define ZOOM_MIN 0.25
#define ZOOM_MAX 6.0

/* Pages rendered beyond each end of the view: smooth scrolling against memory. */
#define AHEAD 1

/* Pixels. A flatter page is drawn this high, so that only so many can be in sight. */
#define HEIGHT_MIN 8

typedef struct
{
  EspPaged *document;
  guint page;
  guint width;         /* As asked for, in device pixels. */
  GdkTexture *texture; /* NULL if the page could not be rendered. */
} Sheet;

struct _EspPageStrip
{
  GtkWidget parent_instance;

  EspArchive *archive;
  GtkAdjustment *adjustments[2]; /* By GtkOrientation. */
  EspPaged *document;
  GArray *tops; /* Of double: where each page begins, and where one more would. */
  double zoom;
  double widest; /* A page's width is at most this, in pixels. */
  guint page;
  GHashTable *sheets;      /* Page to Sheet. */
  GCancellable *rendering; /* NULL when no page is being rendered. */
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint moved_signal;

G_DEFINE_FINAL_TYPE_WITH_CODE (EspPageStrip, esp_page_strip, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  g_clear_pointer (&sheet->document, esp_paged_unref);
  g_clear_object (&sheet->texture);
  g_free (sheet);
}

static double
get_top (EspPageStrip *self, guint page)
{
  return g_array_index (self->tops, double, page);
}

static double
get_scroll (EspPageStrip *self, GtkOrientation orientation)
{
  return self->adjustments[orientation] != NULL
             ? round (gtk_adjustment_get_value (self->adjustments[orientation]))
             : 0;
}

static double
get_page_width (EspPageStrip *self, guint page)
{
  double own = g_array_index (self->document->sizes, EspPageSize, page).width;
  double natural = own * (self->document->is_picture ? 1 : FIT_SCALE_MAX) * self->zoom;

  return MAX (1, floor (MIN (natural, self->widest)));
}

/* The page at @y pixels from the top of the view. There must be a layout. */
static guint
find_page (EspPageStrip *self, double y)
{
  double place = y + get_scroll (self, GTK_ORIENTATION_VERTICAL);
  guint low = 0, high = self->tops->len - 1;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      *(get_top (self, middle) <= place ? &low : &high) = middle;
    }

  return low;
}

static gpointer
render_sheet (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const Sheet *sheet = input;
  const EspPageSize *size = &g_array_index (sheet->document->sizes, EspPageSize, sheet->page);
  g_autoptr (EspRaster) raster = esp_pages_render (sheet->document->pages, sheet->page, size,
                                                   sheet->width, cancellable, error);

  return raster == NULL ? NULL
                        : gdk_memory_texture_new ((int) raster->width, (int) raster->height,
                                                  GDK_MEMORY_DEFAULT, raster->pixels,
                                                  (gsize) 4 * raster->width);
}

static void render_next (EspPageStrip *self);

static void
take_sheet (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspPageStrip *self = owner;
  const Sheet *asked = input;
  Sheet sheet = { NULL, asked->page, asked->width, result };

  g_hash_table_insert (self->sheets, GUINT_TO_POINTER (sheet.page),
                       g_memdup2 (&sheet, sizeof sheet));
  g_clear_object (&self->rendering);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  render_next (self);
}

static gboolean
render_if_stale (EspPageStrip *self, guint page)
{
  static const EspJob job = { render_sheet, take_sheet, sheet_free, g_object_unref };
  const Sheet *known = g_hash_table_lookup (self->sheets, GUINT_TO_POINTER (page));
  guint width =
      (guint) get_page_width (self, page) * gtk_widget_get_scale_factor (GTK_WIDGET (self));
  Sheet sheet = { NULL, page, width };

  if (known != NULL && (known->width == width || known->texture == NULL))
    return FALSE;

  sheet.document = esp_paged_ref (self->document);
  esp_task_read (&job, self->archive, self, &self->rendering, g_memdup2 (&sheet, sizeof sheet));

  return TRUE;
}

static gboolean
is_out_of_range (gpointer page, gpointer sheet, gpointer range)
{
  return GPOINTER_TO_UINT (page) < ((guint *) range)[0]
         || GPOINTER_TO_UINT (page) > ((guint *) range)[1];
}

/* One page at a time, chosen when the last is done, so that fast scrolling queues nothing. */
static void
render_next (EspPageStrip *self)
{
  guint first, range[2];

  if (self->tops->len == 0 || self->rendering != NULL)
    return;

  first = find_page (self, 0);
  range[0] = first - MIN (first, AHEAD);
  range[1] = MIN (find_page (self, gtk_widget_get_height (GTK_WIDGET (self))) + AHEAD,
                  self->tops->len - 2);
  g_hash_table_foreach_remove (self->sheets, is_out_of_range, range);

  for (guint i = 0, n_pages = range[1] - range[0] + 1; i < n_pages; i++)
    if (render_if_stale (self, range[0] + (first - range[0] + i) % n_pages))
      return;
}

static void
follow_scroll (EspPageStrip *self)
{
  guint page = self->tops->len > 0 ? find_page (self, 2 * MARGIN) : 0;

  if (page != self->page)
    {
      self->page = page;
      g_signal_emit (self, moved_signal, 0);
    }

  gtk_widget_queue_draw (GTK_WIDGET (self));
  render_next (self);
}

/* Returns the width of the widest page. */
static double
lay_out (EspPageStrip *self, int width)
{
  const GArray *sizes = self->document->sizes;
  double top = MARGIN, widest = 0;

  self->widest = (width - 2 * MARGIN) * self->zoom;
  g_array_set_size (self->tops, 0);
  for (guint i = 0; i < sizes->len; i++)
    {
      const EspPageSize *size = &g_array_index (sizes, EspPageSize, i);
      double own = get_page_width (self, i);

      g_array_append_val (self->tops, top);
      top += MAX (HEIGHT_MIN, round (own * size->height / size->width)) + MARGIN;
      widest = MAX (widest, own);
    }
  g_array_append_val (self->tops, top);

  return widest;
}

/* The view stays at the same share of the whole: by its top, or sideways by its middle. */
static void
configure (GtkAdjustment *adjustment, double anchor, double whole, double view)
{
  double before = gtk_adjustment_get_upper (adjustment);
  double place =
      gtk_adjustment_get_value (adjustment) + anchor * gtk_adjustment_get_page_size (adjustment);
  double upper = MAX (whole, view);
  double value = before > 0 ? place / before * upper - anchor * view : 0;

  gtk_adjustment_configure (adjustment, value, 0, upper, STEP, MAX (STEP, view - STEP), view);
}

static void
esp_page_strip_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  EspPageStrip *self = ESP_PAGE_STRIP (widget);
  double widest;

  if (self->document == NULL || self->adjustments[0] == NULL || self->adjustments[1] == NULL)
    return;

  widest = lay_out (self, width);
  configure (self->adjustments[GTK_ORIENTATION_HORIZONTAL], 0.5, widest + 2 * MARGIN, width);
  configure (self->adjustments[GTK_ORIENTATION_VERTICAL], 0, get_top (self, self->tops->len - 1),
             height);
  render_next (self);
}

static void
snapshot_page (EspPageStrip *self, GtkSnapshot *snapshot, guint page)
{
  static const GdkRGBA paper = { 1, 1, 1, 1 }, edge = { 0, 0, 0, 0.18F };
  const Sheet *sheet = g_hash_table_lookup (self->sheets, GUINT_TO_POINTER (page));
  double whole = gtk_adjustment_get_upper (self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  double width = get_page_width (self, page);
  graphene_rect_t border,
      bounds = GRAPHENE_RECT_INIT (
          (float) (floor ((whole - width) / 2) - get_scroll (self, GTK_ORIENTATION_HORIZONTAL)),
          (float) (get_top (self, page) - get_scroll (self, GTK_ORIENTATION_VERTICAL)),
          (float) width, (float) (get_top (self, page + 1) - get_top (self, page) - MARGIN));

  graphene_rect_inset_r (&bounds, -1, -1, &border);
  gtk_snapshot_append_color (snapshot, &edge, &border);
  if (sheet == NULL)
    gtk_snapshot_append_color (snapshot, &paper, &bounds);
  else if (sheet->texture != NULL)
    gtk_snapshot_append_texture (snapshot, sheet->texture, &bounds);
}

static void
esp_page_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  EspPageStrip *self = ESP_PAGE_STRIP (widget);

  if (self->tops->len == 0)
    return;

  for (guint i = find_page (self, 0); i <= find_page (self, gtk_widget_get_height (widget)); i++)
    snapshot_page (self, snapshot, i);
}

static void
set_adjustment (EspPageStrip *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_clear_object (&self->adjustments[orientation]);
  g_array_set_size (self->tops, 0);

  if (adjustment != NULL)
    {
      self->adjustments[orientation] = g_object_ref_sink (adjustment);
      g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (follow_scroll), self);
      gtk_widget_queue_resize (GTK_WIDGET (self));
    }
}

static void
esp_page_strip_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (ESP_PAGE_STRIP (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
esp_page_strip_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, ESP_PAGE_STRIP (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
esp_page_strip_dispose (GObject *object)
{
  EspPageStrip *self = ESP_PAGE_STRIP (object);

  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  esp_task_cancel (&self->rendering);
  g_clear_pointer (&self->document, esp_paged_unref);

  G_OBJECT_CLASS (esp_page_strip_parent_class)->dispose (object);
}

static void
esp_page_strip_finalize (GObject *object)
{
  EspPageStrip *self = ESP_PAGE_STRIP (object);

  esp_archive_unref (self->archive);
  g_array_unref (self->tops);
  g_hash_table_unref (self->sheets);

  G_OBJECT_CLASS (esp_page_strip_parent_class)->finalize (object);
}

static void
esp_page_strip_class_init (EspPageStripClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = esp_page_strip_set_property;
  object_class->get_property = esp_page_strip_get_property;
  object_class->dispose = esp_page_strip_dispose;
  object_class->finalize = esp_page_strip_finalize;
  widget_class->size_allocate = esp_page_strip_size_allocate;
  widget_class->snapshot = esp_page_strip_snapshot;
  gtk_widget_class_set_css_name (widget_class, "page-strip");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  moved_signal = g_signal_new ("moved", ESP_TYPE_PAGE_STRIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
esp_page_strip_init (EspPageStrip *self)
{
  self->tops = g_array_new (FALSE, FALSE, sizeof (double));
  self->sheets = g_hash_table_new_full (NULL, NULL, NULL, sheet_free);
  self->zoom = 1;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

GtkWidget *
esp_page_strip_new (EspArchive *archive)
{
  EspPageStrip *self = g_object_new (ESP_TYPE_PAGE_STRIP, NULL);

  self->archive = esp_archive_ref (archive);

  return GTK_WIDGET (self);
}

void
esp_page_strip_show (EspPageStrip *self, EspPaged *document)
{
  esp_task_cancel (&self->rendering);
  g_hash_table_remove_all (self->sheets);
  g_array_set_size (self->tops, 0);
  g_clear_pointer (&self->document, esp_paged_unref);
  self->document = document != NULL ? esp_paged_ref (document) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (self->adjustments); i++)
    if (self->adjustments[i] != NULL)
      gtk_adjustment_configure (self->adjustments[i], 0, 0, 0, 0, 0, 0);
  esp_page_strip_set_zoom (self, 1);
}

guint
esp_page_strip_get_page (EspPageStrip *self)
{
  return self->page;
}

void
esp_page_strip_go_to (EspPageStrip *self, guint page)
{
  if (page + 1 < self->tops->len)
    gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_VERTICAL],
                              get_top (self, page) - MARGIN);
}

double
esp_page_strip_get_zoom (EspPageStrip *self)
{
  return self->zoom;
}

void
esp_page_strip_set_zoom (EspPageStrip *self, double zoom)
{
  self->zoom = CLAMP (zoom, ZOOM_MIN, ZOOM_MAX);

  /* The scrolled window must be laid out too, since its bars may come or go. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, moved_signal, 0);
}
