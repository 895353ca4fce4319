/* The list's count and controls, and the note that a group of the lattice narrows it. */

#include "config.h"

#include "app/esp-list-header.h"

#include "app/esp-format.h"
#include "app/esp-histogram.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>

struct _EspListHeader
{
  EspPane parent_instance;

  GtkLabel *count, *narrowing;
  AdwBin *histogram_place;
  GtkWidget *narrowing_button, *piles_button, *keyword_button;
};

G_DEFINE_FINAL_TYPE (EspListHeader, esp_list_header, ESP_TYPE_PANE)

static void
widen (EspListHeader *self)
{
  esp_session_set_narrowing (esp_pane_get_session (self), NULL);
}

static void
esp_list_header_class_init (EspListHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-list-header.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, count);
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, narrowing);
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, histogram_place);
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, narrowing_button);
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, piles_button);
  gtk_widget_class_bind_template_child (widget_class, EspListHeader, keyword_button);
  gtk_widget_class_bind_template_callback (widget_class, widen);
}

static void
esp_list_header_init (EspListHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_list_header_new (EspSession *session)
{
  EspListHeader *self = esp_pane_new (ESP_TYPE_LIST_HEADER, session, 0);

  adw_bin_set_child (self->histogram_place, esp_histogram_new (session));

  return GTK_WIDGET (self);
}

void
esp_list_header_set_count (EspListHeader *self, guint count)
{
  EspSession *session = esp_pane_get_session (self);
  const EspFormula *narrowing = esp_session_get_narrowing (session);
  const EspFormula *view = esp_session_get_view (session);
  g_autofree char *query = esp_formula_to_string (view);
  gboolean untouched =
      view->type == ESP_FORMULA_NEW || g_str_equal (query, ESP_QUERY_WITHOUT_KEYWORDS);
  gboolean reviewing = untouched || esp_query_find (view, ESP_FORMULA_NEW) != NULL;

  esp_label_take_text (self->count, esp_format_items (count));
  gtk_widget_set_visible (self->piles_button, reviewing && count > 1);
  gtk_widget_set_visible (self->keyword_button,
                          count > 1 && !untouched && !esp_formula_is_everything (view));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->keyword_button), "(su)", query, count);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->keyword_button), "win.ask-keyword-for");
  gtk_widget_set_visible (self->narrowing_button, narrowing != NULL);
  if (narrowing != NULL)
    esp_label_take_text (self->narrowing, esp_formula_describe (narrowing));
}
