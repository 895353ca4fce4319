#include "config.h"

#include "app/esp-pages-view.h"

#include <glib/gi18n.h>

#include "app/esp-page-strip.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "readers/esp-lack.h"

#define ZOOM_STEP 1.25

struct _EspPagesView
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  GtkWidget *controls, *numbers;
  GtkEditable *number;
  GtkLabel *total;
  EspPageStrip *strip;

  EspArchive *archive;
  GCancellable *opening;
  guint32 id;
  guint n_pages;
};

static guint failed_signal;

G_DEFINE_FINAL_TYPE (EspPagesView, esp_pages_view, ADW_TYPE_BIN)

static void
show_place (EspPagesView *self)
{
  guint page = esp_page_strip_get_page (self->strip) + 1;
  g_autofree char *number = g_strdup_printf ("%u", page);
  g_autofree char *name = g_strdup_printf (_ ("Page %u of %u"), page, self->n_pages);

  gtk_editable_set_text (self->number, number);
  esp_widget_set_name (self->strip, name);
}

static void
go_to_number (EspPagesView *self)
{
  guint64 page = g_ascii_strtoull (gtk_editable_get_text (self->number), NULL, 10);

  if (page > 0)
    esp_page_strip_go_to (self->strip, MIN (page, self->n_pages) - 1);
  show_place (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->strip));
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspPageStrip *strip = ESP_PAGES_VIEW (widget)->strip;
  int direction = g_variant_get_int32 (parameter);
  double now = esp_page_strip_get_zoom (strip);

  esp_page_strip_set_zoom (strip, direction > 0   ? now * ZOOM_STEP
                                  : direction < 0 ? now / ZOOM_STEP
                                                  : 1);
}

static gboolean
zoom_by_wheel (GtkWidget *self, double across, double down, GtkEventController *wheel)
{
  if (down == 0 || !(gtk_event_controller_get_current_event_state (wheel) & GDK_CONTROL_MASK))
    return FALSE;

  return gtk_widget_activate_action (self, "pages.zoom", "i", down < 0 ? 1 : -1);
}

static void
take_focus (EspPagesView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->strip));
}

static gpointer
open_pages (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_open_pages (archive, GPOINTER_TO_UINT (input), cancellable, error);
}

static void
show_pages (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspPagesView *self = owner;
  g_autoptr (EspPaged) document = result;
  g_autofree char *total = NULL;

  self->n_pages = document != NULL ? document->sizes->len : 0;
  /* Translators: it follows the number of the page in sight, as in "3 of 12". */
  total = g_strdup_printf (_ ("of %u"), self->n_pages);
  gtk_label_set_text (self->total, total);
  gtk_widget_set_visible (self->controls, document != NULL);
  gtk_widget_set_visible (self->numbers, self->n_pages > 1);
  esp_page_strip_show (self->strip, document);

  if (error != NULL)
    {
      self->id = 0;
      g_signal_emit (self, failed_signal, 0);
    }
}

static void
esp_pages_view_dispose (GObject *object)
{
  EspPagesView *self = ESP_PAGES_VIEW (object);

  esp_task_cancel (&self->opening);
  g_clear_pointer (&self->archive, esp_archive_unref);

  G_OBJECT_CLASS (esp_pages_view_parent_class)->dispose (object);
}

static void
esp_pages_view_class_init (EspPagesViewClass *klass)
{
  static const int keys[][2] = {
    { GDK_KEY_plus, 1 },   { GDK_KEY_equal, 1 },        { GDK_KEY_KP_Add, 1 },
    { GDK_KEY_minus, -1 }, { GDK_KEY_KP_Subtract, -1 }, { GDK_KEY_0, 0 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_pages_view_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-pages-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspPagesView, scroller);
  gtk_widget_class_bind_template_child (widget_class, EspPagesView, controls);
  gtk_widget_class_bind_template_child (widget_class, EspPagesView, numbers);
  gtk_widget_class_bind_template_child (widget_class, EspPagesView, number);
  gtk_widget_class_bind_template_child (widget_class, EspPagesView, total);
  gtk_widget_class_bind_template_callback (widget_class, go_to_number);
  gtk_widget_class_bind_template_callback (widget_class, zoom_by_wheel);
  gtk_widget_class_bind_template_callback (widget_class, take_focus);

  gtk_widget_class_install_action (widget_class, "pages.zoom", "i", zoom);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_action (widget_class, keys[i][0], GDK_CONTROL_MASK, "pages.zoom",
                                         "i", keys[i][1]);

  failed_signal = g_signal_new ("failed", ESP_TYPE_PAGES_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
esp_pages_view_init (EspPagesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_pages_view_new (EspArchive *archive)
{
  EspPagesView *self = g_object_new (ESP_TYPE_PAGES_VIEW, NULL);

  self->archive = esp_archive_ref (archive);
  self->strip = ESP_PAGE_STRIP (esp_page_strip_new (archive));
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (self->strip));
  g_signal_connect_object (self->strip, "moved", G_CALLBACK (show_place), self, G_CONNECT_SWAPPED);
  show_place (self);

  return GTK_WIDGET (self);
}

gboolean
esp_pages_view_suits (const EspRecord *record)
{
  return (g_strcmp0 (record->kind, "pdf") == 0 || g_strcmp0 (record->kind, "image") == 0)
         && g_strcmp0 (record->lack, ESP_LACK_LOCKED) != 0
         && g_strcmp0 (record->lack, ESP_LACK_UNSUPPORTED) != 0;
}

void
esp_pages_view_show (EspPagesView *self, guint32 id)
{
  static const EspJob job = { open_pages, show_pages, NULL, (GDestroyNotify) esp_paged_unref };

  if (id == self->id)
    return;

  self->id = id;
  esp_task_cancel (&self->opening);
  show_pages (self, NULL, NULL, NULL);
  if (id != 0)
    esp_task_read (&job, self->archive, self, &self->opening, GUINT_TO_POINTER (id));
}
