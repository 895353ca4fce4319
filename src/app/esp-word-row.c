#include "config.h"

#include "app/esp-word-row.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define INDENT 14

struct _EspWordRow
{
  GtkListBoxRow parent_instance;

  char *path;
  EspBranchState state;
  GtkWidget *expander, *word, *count;
  GtkWidget *tools, *make_keyword, *hide; /* They show under the pointer. */
};

G_DEFINE_FINAL_TYPE (EspWordRow, esp_word_row, GTK_TYPE_LIST_BOX_ROW)

static void
esp_word_row_finalize (GObject *object)
{
  g_free (ESP_WORD_ROW (object)->path);

  G_OBJECT_CLASS (esp_word_row_parent_class)->finalize (object);
}

static void
esp_word_row_class_init (EspWordRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_word_row_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_TREE_ITEM);
}

/* The keyboard has the row's menu and the arrow keys instead. */
static GtkWidget *
add_button (GtkWidget *box, const char *icon_name, const char *name)
{
  GtkWidget *button = esp_icon_button_new (icon_name, name);

  gtk_widget_set_focusable (button, FALSE);
  gtk_box_append (GTK_BOX (box), button);

  return button;
}

static void
esp_word_row_init (EspWordRow *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->expander = add_button (box, "pan-end-symbolic", "");
  self->word = esp_label_new ("", NULL);
  self->count = gtk_label_new ("");
  self->tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->make_keyword = add_button (self->tools, "bookmark-new-symbolic", _ ("Make Keyword"));
  self->hide = add_button (self->tools, "view-conceal-symbolic", _ ("Hide Word"));

  gtk_widget_set_hexpand (self->word, TRUE);
  gtk_widget_add_css_class (self->count, "count");
  gtk_box_append (GTK_BOX (box), self->word);
  gtk_box_append (GTK_BOX (box), self->tools);
  gtk_box_append (GTK_BOX (box), self->count);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (self), box);

  g_object_bind_property (motion, "contains-pointer", self->tools, "visible",
                          G_BINDING_SYNC_CREATE);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}

static void
show_expander (EspWordRow *self, const char *word, guint depth)
{
  gboolean open = self->state == ESP_BRANCH_OPEN;
  g_autofree char *name = g_strdup_printf (open ? _ ("Collapse “%s”") : _ ("Expand “%s”"), word);

  g_object_set (self->expander, "icon-name", open ? "pan-down-symbolic" : "pan-end-symbolic",
                "margin-start", (int) depth * INDENT, "tooltip-text", name, NULL);
  gtk_widget_set_child_visible (self->expander, self->state != ESP_BRANCH_NONE);
  esp_widget_set_name (self->expander, name);
  esp_widget_set_action (self->expander, "tree.toggle", self->path);
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED,
      self->state == ESP_BRANCH_NONE ? GTK_ACCESSIBLE_VALUE_UNDEFINED : open, -1);
}

void
esp_word_row_show (EspWordRow *self, const char *path, const EspWordNode *node, guint depth,
                   EspBranchState state)
{
  g_autofree char *count = esp_format_count (node->count);
  g_autofree char *name = g_strjoin (", ", node->word, count, NULL);

  g_free (self->path);
  self->path = g_strdup (path);
  self->state = state;

  show_expander (self, node->word, depth);
  gtk_label_set_text (GTK_LABEL (self->word), node->word);
  gtk_label_set_text (GTK_LABEL (self->count), count);
  gtk_widget_set_visible (self->make_keyword, node->query != NULL);
  esp_widget_set_action (self->make_keyword, "words.make-keyword", path);
  esp_widget_set_action (self->hide, "tree.hide", path);
  esp_widget_set_name (self, name);
}

const char *
esp_word_row_get_path (EspWordRow *self)
{
  return self->path;
}

EspBranchState
esp_word_row_get_state (EspWordRow *self)
{
  return self->state;
}
