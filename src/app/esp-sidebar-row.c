/* A sidebar row's widgets, and what may be dropped on it: items take its keyword or go to To
 * Review, and a keyword nests in it. */

#include "config.h"

#include "app/esp-sidebar-row.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define INDENT 14
#define INDENTS_MAX 5

struct _EspSidebarRow
{
  GtkListBoxRow parent_instance;

  EspSession *session;
  EspSidebarKind kind;
  char *key, *query;

  GtkBox *box;
  GtkWidget *mark, *title, *count;
  GtkWidget *expander, *within; /* NULL until needed. */
};

G_DEFINE_FINAL_TYPE (EspSidebarRow, esp_sidebar_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean
take_drop (EspSidebarRow *self, const GValue *value)
{
  if (G_VALUE_HOLDS (value, ESP_TYPE_SIDEBAR_ROW))
    {
      EspSidebarRow *dragged = g_value_get_object (value);

      return dragged != self
             && gtk_widget_activate_action (GTK_WIDGET (self), "win.nest-keyword", "(ss)",
                                            dragged->key, self->key);
    }

  if (self->kind == ESP_SIDEBAR_KEYWORD)
    esp_session_add_keyword (self->session, g_value_get_boxed (value), self->key);
  else
    esp_session_tag (self->session, g_value_get_boxed (value),
                     &(EspTagging){ .state = ESP_STATE_REVIEW });

  return TRUE;
}

static void
accept_drops (EspSidebarRow *self, GType type)
{
  GtkDropTarget *target = gtk_drop_target_new (type, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (take_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static GdkContentProvider *
prepare_drag (EspSidebarRow *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) icon = gtk_widget_paintable_new (self->title);

  gtk_drag_source_set_icon (source, icon, 0, 0);

  return gdk_content_provider_new_typed (ESP_TYPE_SIDEBAR_ROW, self);
}

static void
allow_drags (EspSidebarRow *self)
{
  GtkDragSource *source = gtk_drag_source_new ();

  g_signal_connect_swapped (source, "prepare", G_CALLBACK (prepare_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (source));
}

static void
esp_sidebar_row_finalize (GObject *object)
{
  EspSidebarRow *self = ESP_SIDEBAR_ROW (object);

  g_object_unref (self->session);
  g_free (self->key);
  g_free (self->query);

  G_OBJECT_CLASS (esp_sidebar_row_parent_class)->finalize (object);
}

static void
esp_sidebar_row_class_init (EspSidebarRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_sidebar_row_finalize;
}

static void
esp_sidebar_row_init (EspSidebarRow *self)
{
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  self->mark = gtk_image_new ();
  self->title = esp_label_new ("", NULL);
  self->count = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 1.0, NULL);
  gtk_widget_add_css_class (self->count, "count");
  gtk_box_append (self->box, self->mark);
  gtk_box_append (self->box, self->title);
  gtk_box_append (self->box, self->count);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (self), GTK_WIDGET (self->box));
}

EspSidebarRow *
esp_sidebar_row_new (EspSession *session, const EspSidebarEntry *entry)
{
  EspSidebarRow *self = g_object_new (ESP_TYPE_SIDEBAR_ROW, NULL);

  self->session = g_object_ref (session);
  self->kind = entry->kind;
  self->key = g_strdup (entry->key);

  if (entry->kind == ESP_SIDEBAR_HEADING)
    {
      g_object_set (self, "activatable", FALSE, "selectable", FALSE, "focusable", FALSE, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self), "section");
      gtk_widget_set_visible (self->mark, FALSE);
    }
  else if (entry->kind == ESP_SIDEBAR_FOLD)
    {
      gtk_list_box_row_set_selectable (GTK_LIST_BOX_ROW (self), FALSE);
      gtk_widget_add_css_class (GTK_WIDGET (self), "section");
      gtk_box_reorder_child_after (self->box, self->mark, self->count);
    }
  else if (entry->kind == ESP_SIDEBAR_KEYWORD)
    {
      gtk_widget_add_css_class (self->mark, "dot");
      gtk_widget_set_valign (self->mark, GTK_ALIGN_CENTER);
      accept_drops (self, ESP_TYPE_ID_SET);
      accept_drops (self, ESP_TYPE_SIDEBAR_ROW);
      allow_drags (self);
    }
  else if (entry->kind == ESP_SIDEBAR_QUERY && g_str_equal (entry->key, "is:new"))
    accept_drops (self, ESP_TYPE_ID_SET);

  return self;
}

static void
show_expander (EspSidebarRow *self, const EspSidebarEntry *entry)
{
  g_autofree char *name = NULL;

  if (self->expander != NULL)
    gtk_widget_set_visible (self->expander, entry->has_children);
  if (!entry->has_children)
    return;

  if (self->expander == NULL)
    {
      self->expander = esp_icon_button_new ("pan-end-symbolic", "");
      gtk_widget_set_focusable (self->expander, FALSE);
      esp_widget_set_action (self->expander, "sidebar.toggle", self->key);
      gtk_box_insert_child_after (self->box, self->expander, self->title);
    }

  name = g_strdup_printf (entry->expanded ? _ ("Collapse “%s”") : _ ("Expand “%s”"), self->key);
  gtk_widget_set_tooltip_text (self->expander, name);
  esp_widget_set_name (self->expander, name);
  esp_widget_show_unfolded (self, self->expander, entry->expanded);
}

/* Setting a tooltip's text asks the display where the pointer is, which is slow for many rows. */
static gboolean
show_tip (GObject *button, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, g_object_get_data (button, "tip"));

  return TRUE;
}

static void
show_within (EspSidebarRow *self, const EspSidebarEntry *entry)
{
  g_autofree char *count = NULL, *name = NULL;

  if (self->within != NULL)
    gtk_widget_set_visible (self->within, entry->within > 0);
  gtk_widget_set_hexpand (self->count, entry->within == 0);
  if (entry->within == 0)
    return;

  if (self->within == NULL)
    {
      self->within = g_object_new (GTK_TYPE_BUTTON, "hexpand", TRUE, "halign", GTK_ALIGN_END,
                                   "valign", GTK_ALIGN_CENTER, "focusable", FALSE, NULL);
      gtk_widget_add_css_class (self->within, "within");
      gtk_widget_set_has_tooltip (self->within, TRUE);
      g_signal_connect (self->within, "query-tooltip", G_CALLBACK (show_tip), NULL);
      esp_widget_set_action (self->within, "win.refine", self->query);
      gtk_widget_insert_before (self->within, GTK_WIDGET (self->box), self->count);
    }

  count = esp_format_count (entry->within);
  name = g_strdup_printf (ngettext ("Narrow the search to %'u item with “%s”",
                                    "Narrow the search to %'u items with “%s”", entry->within),
                          entry->within, self->key);
  gtk_button_set_label (GTK_BUTTON (self->within), count);
  g_object_set_data_full (G_OBJECT (self->within), "tip", g_strdup (name), g_free);
  esp_widget_set_name (self->within, name);
}

void
esp_sidebar_row_show (EspSidebarRow *self, const EspSidebarEntry *entry)
{
  g_autofree char *count = entry->count >= 0 ? esp_format_count (entry->count) : NULL;
  g_autofree char *name =
      g_strjoin (", ", entry->kind == ESP_SIDEBAR_KEYWORD ? entry->key : entry->title, count, NULL);

  g_free (self->query);
  self->query = g_strdup (entry->query);

  gtk_label_set_text (GTK_LABEL (self->title), entry->title);
  gtk_label_set_text (GTK_LABEL (self->count), entry->count > 0 ? count : "");
  gtk_widget_set_margin_start (self->mark, (int) MIN (entry->depth, INDENTS_MAX) * INDENT);
  if (entry->kind == ESP_SIDEBAR_KEYWORD)
    esp_session_paint (self->session, self->mark, entry->key);
  else if (entry->kind == ESP_SIDEBAR_FOLD)
    esp_widget_show_unfolded (self, self->mark, entry->expanded);
  else
    g_object_set (self->mark, "icon-name", entry->icon_name, NULL);
  show_expander (self, entry);
  show_within (self, entry);
  esp_widget_set_name (self, name);
}

EspSidebarKind
esp_sidebar_row_get_kind (EspSidebarRow *self)
{
  return self->kind;
}

const char *
esp_sidebar_row_get_key (EspSidebarRow *self)
{
  return self->key;
}

const char *
esp_sidebar_row_get_query (EspSidebarRow *self)
{
  return self->query;
}
