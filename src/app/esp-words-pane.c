#include "config.h"

#include "app/esp-words-pane.h"

#include "app/esp-hidden-words.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"
#include "app/esp-word-tree.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

#define ROOTS 30
#define CHILDREN 8

struct _EspWordsPane
{
  EspPane parent_instance;

  EspWordTree *tree;
  GtkWidget *fold_button, *arrow, *body, *empty;
  GHashTable *reading; /* From the path of a branch to the slot of its task. */
  gboolean outdated;   /* The tree is that of an earlier query. */
};

G_DEFINE_FINAL_TYPE (EspWordsPane, esp_words_pane, ESP_TYPE_PANE)

/* A branch of the tree, or with an empty path its trunk. */
typedef struct
{
  char *path;
  EspFormula *query;
} Branch;

static Branch *
branch_new (const char *path, EspFormula *query)
{
  return g_memdup2 (&(Branch){ g_strdup (path), esp_formula_ref (query) }, sizeof (Branch));
}

static void
branch_free (gpointer data)
{
  Branch *branch = data;

  g_free (branch->path);
  esp_formula_unref (branch->query);
  g_free (branch);
}

static void
slot_free (gpointer slot)
{
  esp_task_cancel (slot);
  g_free (slot);
}

static gpointer
read_level (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Branch *branch = input;
  EspTreeShape shape = { ESP_WORDS_DEFAULT, *branch->path == '\0' ? ROOTS : CHILDREN, 1 };

  return esp_archive_get_words (archive, branch->query, shape, cancellable, error);
}

static void
show_level (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspWordsPane *self = owner;
  Branch *branch = input;
  GPtrArray *nodes = result;

  if (esp_session_report (esp_pane_get_session (self), error))
    return;

  if (*branch->path == '\0')
    {
      if (self->outdated)
        {
          g_hash_table_remove_all (self->reading);
          esp_word_tree_close_all (self->tree);
        }
      self->outdated = FALSE;
      gtk_widget_set_visible (self->empty, nodes->len == 0);
    }
  esp_word_tree_set_children (self->tree, branch->path, nodes);
}

static const EspJob level_job = { read_level, show_level, branch_free,
                                  (GDestroyNotify) g_ptr_array_unref, ESP_LANE_LEISURE };

static void
read_branch (EspWordsPane *self, const char *path)
{
  const EspWordNode *node = esp_word_tree_find (self->tree, path);
  GCancellable **slot;

  if (node == NULL)
    return;

  slot = g_new0 (GCancellable *, 1);
  g_hash_table_insert (self->reading, g_strdup (path), slot);
  esp_task_read (&level_job, esp_session_get_archive (esp_pane_get_session (self)), self, slot,
                 branch_new (path, node->query));
}

static void
esp_words_pane_reload (EspPane *pane)
{
  if (gtk_widget_get_visible (ESP_WORDS_PANE (pane)->body))
    esp_pane_read (pane, &level_job,
                   branch_new ("", esp_session_get_query (esp_pane_get_session (pane))));
}

static void
follow_query (EspWordsPane *self)
{
  self->outdated = TRUE;
  esp_pane_reload (self);
}

static gboolean
asks_for_marks (const EspFormula *query)
{
  for (guint i = 0; i < query->n_parts; i++)
    if (asks_for_marks (query->parts[i]))
      return TRUE;

  return query->type == ESP_FORMULA_KEYWORD || query->type == ESP_FORMULA_REJECTED
         || query->type == ESP_FORMULA_DESCRIBED || query->type == ESP_FORMULA_NEW;
}

/* The pane follows the other parts by itself. */
static void
follow_marks (EspWordsPane *self, guint parts)
{
  if (parts == ESP_DEPENDS_ON_MARKS
      && asks_for_marks (esp_session_get_query (esp_pane_get_session (self))))
    esp_pane_reload (self);
}

static void
narrow (EspWordsPane *self, const char *path)
{
  const EspWordNode *node = esp_word_tree_find (self->tree, path);

  if (node != NULL)
    esp_session_set_query (esp_pane_get_session (self), node->query);
}

/* A branch lies within the one above it, just as a nested keyword does. */
static void
make_keyword (GtkWidget *widget, const char *action, GVariant *target)
{
  const char *path = g_variant_get_string (target, NULL);
  const EspWordNode *node = esp_word_tree_find (ESP_WORDS_PANE (widget)->tree, path);
  g_autofree char *keyword = g_strdelimit (g_strdup (path), "\n", '/');
  g_autofree char *query = node != NULL ? esp_formula_to_string (node->query) : NULL;

  if (query != NULL)
    gtk_widget_activate_action (widget, "win.add-keyword-to", "(ss)", query, keyword);
}

static void
esp_words_pane_dispose (GObject *object)
{
  g_clear_pointer (&ESP_WORDS_PANE (object)->reading, g_hash_table_unref);

  G_OBJECT_CLASS (esp_words_pane_parent_class)->dispose (object);
}

static void
esp_words_pane_class_init (EspWordsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_words_pane_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_words_pane_reload;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "words.make-keyword", "s",
                                   make_keyword);
}

static void
esp_words_pane_init (EspWordsPane *self)
{
  self->reading = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, slot_free);
}

static void
follow_fold (EspWordsPane *self)
{
  gboolean unfolded = g_settings_get_boolean (esp_settings_get (), "show-words");

  gtk_widget_set_visible (self->body, unfolded);
  esp_widget_show_unfolded (self->fold_button, self->arrow, unfolded);
  esp_pane_reload (self);
}

static GtkWidget *
build_heading (EspWordsPane *self)
{
  GtkBox *heading = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkBox *face = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *title = esp_label_new (_ ("Words"), NULL);

  self->arrow = gtk_image_new ();
  gtk_widget_set_hexpand (title, TRUE);
  gtk_box_append (face, title);
  gtk_box_append (face, self->arrow);
  self->fold_button = g_object_new (GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE,
                                    "action-name", "win.show-words", NULL);
  esp_widget_set_name (self->fold_button, _ ("Words"));

  gtk_widget_add_css_class (GTK_WIDGET (heading), "words-heading");
  gtk_box_append (heading, self->fold_button);
  gtk_box_append (heading, esp_hidden_words_new (esp_pane_get_session (self)));

  return GTK_WIDGET (heading);
}

GtkWidget *
esp_words_pane_new (EspSession *session)
{
  EspWordsPane *self =
      esp_pane_new (ESP_TYPE_WORDS_PANE, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_NOTES);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->tree = esp_word_tree_new (session, _ ("Words"), TRUE);
  self->empty = esp_label_new (_ ("No words to narrow by"), "words-empty");
  gtk_widget_set_visible (self->empty, FALSE);
  self->body = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->body), self->empty);
  gtk_box_append (GTK_BOX (self->body), GTK_WIDGET (self->tree));
  gtk_box_append (box, build_heading (self));
  gtk_box_append (box, self->body);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));

  g_signal_connect_swapped (self->tree, "chosen", G_CALLBACK (narrow), self);
  g_signal_connect_swapped (self->tree, "wanted", G_CALLBACK (read_branch), self);
  esp_pane_watch (self, "query-changed", G_CALLBACK (follow_query));
  esp_pane_watch (self, "changed", G_CALLBACK (follow_marks));
  g_signal_connect_object (esp_settings_get (), "changed::show-words", G_CALLBACK (follow_fold),
                           self, G_CONNECT_SWAPPED);
  follow_fold (self);

  return GTK_WIDGET (self);
}
