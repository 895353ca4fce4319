/* The Related tab: a heading for each group, which searches for it, over a few of its items. */

#include "config.h"

#include "app/esp-related-tab.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-related.h"

#include <glib/gi18n.h>

#define GROUPS_SHOWN 6

struct _EspRelatedTab
{
  EspPane parent_instance;

  GtkBox *groups;
};

G_DEFINE_FINAL_TYPE (EspRelatedTab, esp_related_tab, ESP_TYPE_PANE)

static gpointer
find (EspArchive *archive, gpointer id, GCancellable *cancellable, GError **error)
{
  GPtrArray *groups =
      esp_archive_find_related (archive, GPOINTER_TO_UINT (id), GROUPS_SHOWN, cancellable, error);

  /* The item has just been forgotten. */
  if (groups == NULL && g_error_matches (*error, ESP_ERROR, ESP_ERROR_NOT_FOUND))
    g_clear_error (error);

  return groups;
}

static GtkWidget *
make_item_row (const EspItem *item)
{
  g_autofree char *title = esp_format_title (item->record),
                  *sender = esp_format_sender (item->record);
  g_autofree char *date = esp_format_date_short (item->record->date);
  g_autofree char *byline = g_strjoin (*date != '\0' ? " · " : "", sender, date, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), *row = gtk_list_box_row_new ();
  GtkWidget *second = esp_label_new (byline, "caption");

  gtk_widget_add_css_class (second, "dim-label");
  gtk_box_append (GTK_BOX (box), esp_label_new (title, NULL));
  gtk_box_append (GTK_BOX (box), second);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", item->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-item");
  esp_widget_set_name (row, title);

  return row;
}

static void
add_group (EspRelatedTab *self, const EspRelated *group)
{
  g_autofree char *query = esp_formula_to_string (group->query);
  g_autofree char *shared = esp_formula_describe (group->query);
  g_autofree char *all =
      g_strdup_printf (ngettext ("Show %'u", "Show All %'u", group->count), group->count);
  GtkWidget *head = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = esp_label_new (group->label, "heading"),
            *button = gtk_button_new_with_label (all);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  g_object_set (label, "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2,
                "tooltip-text", shared, NULL);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (button, "flat");
  esp_widget_set_action (button, "win.search", query);
  gtk_box_append (GTK_BOX (head), label);
  gtk_box_append (GTK_BOX (head), button);

  gtk_widget_add_css_class (list, "boxed-list");
  esp_widget_set_name (list, group->label);
  for (guint i = 0; i < group->items->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list), make_item_row (group->items->pdata[i]));

  gtk_box_append (self->groups, head);
  gtk_box_append (self->groups, list);
}

static void
show (gpointer owner, gpointer result, gpointer id, const GError *error)
{
  EspRelatedTab *self = owner;
  g_autoptr (GPtrArray) groups = result;

  esp_widget_clear (self->groups);
  for (guint i = 0; groups != NULL && i < groups->len; i++)
    add_group (self, groups->pdata[i]);
  if (groups != NULL && groups->len == 0)
    gtk_box_append (self->groups,
                    esp_label_new (_ ("Nothing else is like this item"), "dim-label"));
}

static void
esp_related_tab_reload (EspPane *self)
{
  static const EspJob job = { find, show, NULL, (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (self, &job,
                 GUINT_TO_POINTER (esp_session_get_current (esp_pane_get_session (self))));
}

static void
esp_related_tab_class_init (EspRelatedTabClass *klass)
{
  ESP_PANE_CLASS (klass)->reload = esp_related_tab_reload;
}

static void
esp_related_tab_init (EspRelatedTab *self)
{
  self->groups = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  gtk_widget_add_css_class (GTK_WIDGET (self->groups), "related");
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->groups,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
}

GtkWidget *
esp_related_tab_new (EspSession *session)
{
  GtkWidget *self =
      esp_pane_new (ESP_TYPE_RELATED_TAB, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_MARKS);

  esp_pane_watch (self, "current-changed", G_CALLBACK (esp_pane_reload));

  return self;
}
