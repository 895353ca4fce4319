#include "config.h"

#include "app/esp-outline-pane.h"

#include "app/esp-reader.h"
#include "app/esp-sentence-list.h"
#include "app/esp-word-tree.h"

#include <glib/gi18n.h>

#define ROOTS 20
#define DEPTH 3

/* So many spellings of the chosen word are marked in the reader. */
#define SPELLINGS_MAX 12

struct _EspOutlinePane
{
  EspPane parent_instance;

  GtkStack *stack;
  EspWordTree *tree;
  EspSentenceList *sentences;
  GtkBox *halves;
  GtkWidget *reader; /* NULL until a word is first chosen. */
  guint32 id;        /* Of the item that is shown, */
  GRefString *text;  /* and its text. */
};

G_DEFINE_FINAL_TYPE (EspOutlinePane, esp_outline_pane, ESP_TYPE_PANE)

typedef struct
{
  guint32 id;
  GRefString *text;
} Request;

static void
request_free (gpointer data)
{
  g_clear_pointer (&((Request *) data)->text, g_ref_string_release);
  g_free (data);
}

static gpointer
read_outline (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;
  g_autofree char *text = NULL;
  g_autoptr (GError) fault = NULL;
  GPtrArray *roots = esp_archive_get_outline (archive, request->id,
                                              (EspTreeShape){ ESP_WORDS_DEFAULT, ROOTS, DEPTH },
                                              &text, cancellable, &fault);

  request->text = g_ref_string_new (text != NULL ? text : "");
  if (g_error_matches (fault, ESP_ERROR, ESP_ERROR_NOT_FOUND))
    return esp_word_nodes_new ();
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));

  return roots;
}

static void
show_outline (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspOutlinePane *self = owner;
  Request *request = input;
  GPtrArray *roots = result;

  if (request->id != self->id || g_strcmp0 (request->text, self->text) != 0)
    {
      esp_word_tree_close_all (self->tree);
      gtk_widget_set_visible (GTK_WIDGET (self->sentences), FALSE);
    }
  self->id = request->id;
  g_clear_pointer (&self->text, g_ref_string_release);
  self->text = g_steal_pointer (&request->text);

  gtk_stack_set_visible_child_name (self->stack, roots->len > 0 ? "tree" : "empty");
  esp_word_tree_set_children (self->tree, "", roots);
}

static void
esp_outline_pane_reload (EspPane *pane)
{
  static const EspJob job = { read_outline, show_outline, request_free,
                              (GDestroyNotify) g_ptr_array_unref };
  Request request = { esp_session_get_current (esp_pane_get_session (pane)) };

  esp_pane_read (pane, &job, g_memdup2 (&request, sizeof request));
}

static EspFormula *
new_any_spelling (const char *text, const GArray *mentions)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < mentions->len && parts->len < SPELLINGS_MAX; i++)
    {
      EspSpan word = g_array_index (mentions, EspMention, i).word;
      char *spelling = g_strndup (text + word.start, word.end - word.start);

      if (g_hash_table_add (seen, spelling))
        g_ptr_array_add (
            parts, esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_ANY, ESP_MATCH_IS, spelling));
    }

  return esp_formula_new_or ((EspFormula **) parts->pdata, parts->len);
}

static void
jump_to (EspOutlinePane *self, const EspSpan *sentence)
{
  if (self->reader == NULL)
    {
      self->reader = esp_reader_new (esp_pane_get_session (self));
      gtk_widget_add_css_class (self->reader, "under-outline");
      esp_reader_share_actions (ESP_READER (self->reader), self->reader);
      gtk_box_append (self->halves, self->reader);
      g_object_bind_property (self->sentences, "visible", self->reader, "visible",
                              G_BINDING_DEFAULT);
    }

  gtk_widget_activate_action (self->reader, "reader.show-passage", "(utt)", self->id,
                              (guint64) sentence->start, (guint64) sentence->end);
}

static void
show_sentences (EspOutlinePane *self, const char *path)
{
  const EspWordNode *node = esp_word_tree_find (self->tree, path);
  g_autoptr (EspFormula) marked = NULL;

  if (node == NULL)
    return;

  marked = new_any_spelling (self->text, node->mentions);
  esp_session_set_marked (esp_pane_get_session (self), marked);
  esp_sentence_list_show (self->sentences, self->text, node);
  gtk_widget_set_visible (GTK_WIDGET (self->sentences), TRUE);
  if (node->mentions->len > 0)
    jump_to (self, &g_array_index (node->mentions, EspMention, 0).sentence);
}

static void
esp_outline_pane_finalize (GObject *object)
{
  g_clear_pointer (&ESP_OUTLINE_PANE (object)->text, g_ref_string_release);

  G_OBJECT_CLASS (esp_outline_pane_parent_class)->finalize (object);
}

static void
esp_outline_pane_class_init (EspOutlinePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_outline_pane_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_outline_pane_reload;
}

static void
esp_outline_pane_init (EspOutlinePane *self)
{
  self->stack = GTK_STACK (gtk_stack_new ());
  self->sentences = g_object_new (ESP_TYPE_SENTENCE_LIST, "visible", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
esp_outline_pane_new (EspSession *session)
{
  EspOutlinePane *self =
      esp_pane_new (ESP_TYPE_OUTLINE_PANE, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_NOTES);
  GtkBox *top = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  GtkWidget *empty = g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("No Outline"), "description",
                                   _ ("This item has too little text of its own."), NULL);

  self->tree = esp_word_tree_new (session, _ ("Outline"), FALSE);
  self->halves = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous",
                               TRUE, NULL);
  gtk_box_append (top, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "child", self->tree, NULL));
  gtk_box_append (top, GTK_WIDGET (self->sentences));
  gtk_box_append (self->halves, GTK_WIDGET (top));
  gtk_widget_add_css_class (empty, "compact");
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->halves), "tree");
  gtk_stack_add_named (self->stack, empty, "empty");

  g_signal_connect_swapped (self->tree, "chosen", G_CALLBACK (show_sentences), self);
  g_signal_connect_swapped (self->sentences, "chosen", G_CALLBACK (jump_to), self);
  esp_pane_watch (self, "current-changed", G_CALLBACK (esp_pane_reload));

  return GTK_WIDGET (self);
}
