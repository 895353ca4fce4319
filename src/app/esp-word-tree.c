/* Rows are used again by position, so the focus outlasts an update. */

#include "config.h"

#include "app/esp-word-tree.h"

#include "app/esp-widgets.h"
#include "app/esp-word-row.h"

#include <glib/gi18n.h>

struct _EspWordTree
{
  AdwBin parent_instance;

  EspSession *session;
  gboolean lazy;
  GtkListBox *list;
  GHashTable *levels; /* From a path to its children, for the roots and for a lazy tree. */
  GHashTable *open;   /* Paths. */
  char *chosen;
};

G_DEFINE_FINAL_TYPE (EspWordTree, esp_word_tree, ADW_TYPE_BIN)

static char *
join_path (const char *path, const char *word)
{
  return *path == '\0' ? g_strdup (word) : g_strconcat (path, "\n", word, NULL);
}

/* NULL while they are unknown. */
static const GPtrArray *
get_children (EspWordTree *self, const char *path, const EspWordNode *node)
{
  return self->lazy || node == NULL ? g_hash_table_lookup (self->levels, path) : node->children;
}

const EspWordNode *
esp_word_tree_find (EspWordTree *self, const char *path)
{
  g_auto (GStrv) words = g_strsplit (path, "\n", -1);
  g_autoptr (GString) above = g_string_new (NULL);
  const EspWordNode *node = NULL;

  for (guint level = 0; words[level] != NULL; level++)
    {
      const GPtrArray *nodes = get_children (self, above->str, node);

      node = NULL;
      for (guint i = 0; nodes != NULL && i < nodes->len; i++)
        if (g_str_equal (((EspWordNode *) nodes->pdata[i])->word, words[level]))
          node = nodes->pdata[i];
      if (node == NULL)
        return NULL;
      g_string_append_printf (above, "%s%s", level > 0 ? "\n" : "", words[level]);
    }

  return node;
}

static EspBranchState
get_state (EspWordTree *self, const char *path, const EspWordNode *node, guint depth)
{
  const GPtrArray *children = get_children (self, path, node);

  if (depth + 1 >= ESP_WORDS_DEPTH_MAX || node->count < 2
      || (children != NULL && children->len == 0))
    return ESP_BRANCH_NONE;

  return g_hash_table_contains (self->open, path) ? ESP_BRANCH_OPEN : ESP_BRANCH_CLOSED;
}

/* Returns the position of the next row. */
static int
show_level (EspWordTree *self, const char *above, const GPtrArray *nodes, guint depth, int position)
{
  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    {
      const EspWordNode *node = nodes->pdata[i];
      g_autofree char *path = join_path (above, node->word);
      EspBranchState state = get_state (self, path, node, depth);
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, position++);

      if (row == NULL)
        {
          row = g_object_new (ESP_TYPE_WORD_ROW, NULL);
          gtk_list_box_append (self->list, GTK_WIDGET (row));
        }
      esp_word_row_show (ESP_WORD_ROW (row), path, node, depth, state);
      if (!self->lazy && g_strcmp0 (path, self->chosen) == 0)
        gtk_list_box_select_row (self->list, row);
      if (state == ESP_BRANCH_OPEN)
        position = show_level (self, path, get_children (self, path, node), depth + 1, position);
    }

  return position;
}

static void
show_rows (EspWordTree *self)
{
  GtkListBoxRow *spare;
  int n_rows;

  gtk_list_box_select_row (self->list, NULL);
  n_rows = show_level (self, "", get_children (self, "", NULL), 0, 0);
  while ((spare = gtk_list_box_get_row_at_index (self->list, n_rows)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (spare));
}

void
esp_word_tree_set_children (EspWordTree *self, const char *path, GPtrArray *nodes)
{
  g_hash_table_insert (self->levels, g_strdup (path), nodes);
  show_rows (self);

  for (guint i = 0; self->lazy && i < nodes->len; i++)
    {
      g_autofree char *below = join_path (path, ((EspWordNode *) nodes->pdata[i])->word);

      if (g_hash_table_contains (self->open, below))
        g_signal_emit_by_name (self, "wanted", below);
      else
        g_hash_table_remove (self->levels, below);
    }
}

static gboolean
is_branch (gpointer path, gpointer nodes, gpointer data)
{
  return *(const char *) path != '\0';
}

void
esp_word_tree_close_all (EspWordTree *self)
{
  g_hash_table_remove_all (self->open);
  g_hash_table_foreach_remove (self->levels, is_branch, NULL);
  g_clear_pointer (&self->chosen, g_free);
}

static void
toggle (GtkWidget *widget, const char *action, GVariant *target)
{
  EspWordTree *self = ESP_WORD_TREE (widget);
  g_autofree char *path = g_variant_dup_string (target, NULL);

  if (!g_hash_table_remove (self->open, path))
    {
      g_hash_table_add (self->open, g_strdup (path));
      if (self->lazy)
        g_signal_emit_by_name (self, "wanted", path);
    }
  show_rows (self);
}

static gboolean
hide_word (EspArchive *archive, gpointer word, EspOutcome *outcome, GError **error)
{
  return esp_archive_hide_word (archive, word, TRUE, outcome, error);
}

static void
hide (GtkWidget *widget, const char *action, GVariant *target)
{
  EspWordTree *self = ESP_WORD_TREE (widget);
  const EspWordNode *node = esp_word_tree_find (self, g_variant_get_string (target, NULL));
  g_autofree char *message = NULL;

  if (node == NULL)
    return;

  message = g_strdup_printf (_ ("“%s” is now hidden"), node->word);
  esp_session_edit (self->session, message, hide_word, g_strdup (node->word), g_free);
}

static void
choose_row (EspWordTree *self, EspWordRow *row)
{
  g_autofree char *path = g_strdup (esp_word_row_get_path (row));

  g_free (self->chosen);
  self->chosen = g_strdup (path);
  g_signal_emit_by_name (self, "chosen", path);
}

static GMenuModel *
build_menu (gpointer owner, GtkWidget *target)
{
  GtkWidget *row = gtk_widget_get_ancestor (target, ESP_TYPE_WORD_ROW);
  const char *path = row != NULL ? esp_word_row_get_path (ESP_WORD_ROW (row)) : NULL;
  GMenu *menu;

  if (path == NULL)
    return NULL;

  menu = g_menu_new ();
  if (ESP_WORD_TREE (owner)->lazy)
    esp_menu_append (menu, _ ("Make _Keyword"), "words.make-keyword", g_variant_new_string (path));
  esp_menu_append (menu, _ ("_Hide Word"), "tree.hide", g_variant_new_string (path));

  return G_MENU_MODEL (menu);
}

/* @rightwards is a boolean. The arrow that points along the line opens, and the other closes. */
static gboolean
follow_arrow (GtkWidget *widget, GVariant *rightwards, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  gboolean opens =
      g_variant_get_boolean (rightwards) == (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_LTR);

  return ESP_IS_WORD_ROW (focus)
         && esp_word_row_get_state (ESP_WORD_ROW (focus))
                == (opens ? ESP_BRANCH_CLOSED : ESP_BRANCH_OPEN)
         && gtk_widget_activate_action (widget, "tree.toggle", "s",
                                        esp_word_row_get_path (ESP_WORD_ROW (focus)));
}

static void
esp_word_tree_finalize (GObject *object)
{
  EspWordTree *self = ESP_WORD_TREE (object);

  g_object_unref (self->session);
  g_hash_table_unref (self->levels);
  g_hash_table_unref (self->open);
  g_free (self->chosen);

  G_OBJECT_CLASS (esp_word_tree_parent_class)->finalize (object);
}

static void
esp_word_tree_class_init (EspWordTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_word_tree_finalize;
  g_signal_new ("chosen", ESP_TYPE_WORD_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_signal_new ("wanted", ESP_TYPE_WORD_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "tree.toggle", "s", toggle);
  gtk_widget_class_install_action (widget_class, "tree.hide", "s", hide);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, follow_arrow, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, follow_arrow, "b", FALSE);
}

static void
esp_word_tree_init (EspWordTree *self)
{
  self->levels =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->open = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_TREE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "word-tree");
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose_row), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
  esp_widget_add_context_menu (self, build_menu);
}

EspWordTree *
esp_word_tree_new (EspSession *session, const char *name, gboolean lazy)
{
  EspWordTree *self = g_object_new (ESP_TYPE_WORD_TREE, NULL);

  self->session = g_object_ref (session);
  self->lazy = lazy;
  gtk_list_box_set_selection_mode (self->list, lazy ? GTK_SELECTION_NONE : GTK_SELECTION_SINGLE);
  esp_widget_set_name (self->list, name);

  return self;
}
