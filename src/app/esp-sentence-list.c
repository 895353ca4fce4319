#include "config.h"

#include "app/esp-sentence-list.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* Rows made at a time: a novel's hero has hundreds, and each takes a while to lay out. */
#define ROWS_STEP 25

struct _EspSentenceList
{
  AdwBin parent_instance;

  GtkWidget *heading;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  GRefString *text;
  GArray *mentions;
  guint n_shown; /* Of the mentions. */
};

G_DEFINE_FINAL_TYPE (EspSentenceList, esp_sentence_list, ADW_TYPE_BIN)

static EspMention
get_mention (EspSentenceList *self, guint index)
{
  return g_array_index (self->mentions, EspMention, index);
}

/* Appends the text from @start up to @end, with each run of white space as one space. */
static void
append_flowed (GString *line, const char *text, gsize start, gsize end)
{
  for (gsize i = start; i < end; i++)
    if (!g_ascii_isspace (text[i]))
      g_string_append_c (line, text[i]);
    else if (line->len > 0 && line->str[line->len - 1] != ' ')
      g_string_append_c (line, ' ');
}

static GtkWidget *
build_label (const char *sentence, const GArray *words)
{
  g_autoptr (PangoAttrList) marks = esp_format_spans (words);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", sentence, "attributes", marks, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);
  PangoDirection direction =
      pango_layout_get_direction (gtk_label_get_layout (GTK_LABEL (label)), 0);

  /* The sentence starts at its own leading edge, whatever the window's language. */
  gtk_widget_set_direction (label,
                            direction == PANGO_DIRECTION_RTL ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR);

  return label;
}

static void
add_sentence (EspSentenceList *self)
{
  EspSpan sentence = get_mention (self, self->n_shown).sentence;
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (EspSpan));
  gsize copied = sentence.start;
  GtkWidget *row = gtk_list_box_row_new ();

  for (; self->n_shown < self->mentions->len
         && get_mention (self, self->n_shown).sentence.start == sentence.start;
       self->n_shown++)
    {
      EspSpan word = get_mention (self, self->n_shown).word, flowed;

      append_flowed (line, self->text, copied, word.start);
      flowed.start = line->len;
      append_flowed (line, self->text, MAX (copied, word.start), word.end);
      flowed.end = line->len;
      g_array_append_val (words, flowed);
      copied = word.end;
    }
  append_flowed (line, self->text, copied, sentence.end);

  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), build_label (line->str, words));
  g_object_set_data_full (G_OBJECT (row), "sentence", g_memdup2 (&sentence, sizeof sentence),
                          g_free);
  esp_widget_set_name (row, line->str);
  gtk_list_box_append (self->list, row);
}

static void
add_sentences (EspSentenceList *self, GtkPositionType edge)
{
  for (guint i = 0; edge == GTK_POS_BOTTOM && self->mentions != NULL && i < ROWS_STEP
                    && self->n_shown < self->mentions->len;
       i++)
    add_sentence (self);
}

static void
choose_row (EspSentenceList *self, GObject *row)
{
  g_signal_emit_by_name (self, "chosen", g_object_get_data (row, "sentence"));
}

static void
forget_sentences (EspSentenceList *self)
{
  g_clear_pointer (&self->text, g_ref_string_release);
  g_clear_pointer (&self->mentions, g_array_unref);
  self->n_shown = 0;
}

void
esp_sentence_list_show (EspSentenceList *self, GRefString *text, const EspWordNode *node)
{
  forget_sentences (self);
  esp_widget_clear (self->list);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);

  self->text = g_ref_string_acquire (text);
  self->mentions = g_array_ref (node->mentions);
  esp_label_take_text (
      self->heading,
      g_strdup_printf (ngettext ("%'u sentence with “%s”", "%'u sentences with “%s”", node->count),
                       node->count, node->word));
  add_sentences (self, GTK_POS_BOTTOM);
}

static void
esp_sentence_list_finalize (GObject *object)
{
  forget_sentences (ESP_SENTENCE_LIST (object));

  G_OBJECT_CLASS (esp_sentence_list_parent_class)->finalize (object);
}

static void
esp_sentence_list_class_init (EspSentenceListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_sentence_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sentences");
  g_signal_new ("chosen", ESP_TYPE_SENTENCE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
esp_sentence_list_init (EspSentenceList *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->heading = esp_label_new ("", "words-heading");
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "vexpand", TRUE, "child", self->list, NULL);
  esp_widget_set_name (self->list, _ ("Sentences"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose_row), self);
  g_signal_connect_swapped (self->scroller, "edge-reached", G_CALLBACK (add_sentences), self);

  gtk_box_append (box, self->heading);
  gtk_box_append (box, GTK_WIDGET (self->scroller));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
