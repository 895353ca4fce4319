#include "config.h"

#include "app/esp-hidden-words.h"

#include "app/esp-widgets.h"
#include "archive/esp-archive-words.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT_MAX 320

struct _EspHiddenWords
{
  EspPane parent_instance;

  GtkWidget *button;
  GtkBox *list;
};

G_DEFINE_FINAL_TYPE (EspHiddenWords, esp_hidden_words, ESP_TYPE_PANE)

static gpointer
read_words (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_list_notes (archive, ESP_NOTE_HIDDEN, error);
}

static void
show_words (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspHiddenWords *self = owner;
  g_autoptr (GPtrArray) notes = result;

  esp_widget_clear (self->list);
  for (guint i = 0; i < notes->len; i++)
    {
      const char *word = ((const EspNote *) notes->pdata[i])->name;
      g_autofree char *label = g_strdup_printf (_ ("Show “%s” Again"), word);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", esp_label_new (label, "body"),
                                        "has-frame", FALSE, NULL);

      esp_widget_set_name (button, label);
      esp_widget_set_action (button, "hidden.show", word);
      gtk_box_append (self->list, button);
    }
  gtk_widget_set_visible (self->button, notes->len > 0);
}

static void
esp_hidden_words_reload (EspPane *pane)
{
  static const EspJob job = { read_words, show_words, NULL, (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (pane, &job, NULL);
}

static gboolean
unhide_word (EspArchive *archive, gpointer word, EspOutcome *outcome, GError **error)
{
  return esp_archive_hide_word (archive, word, FALSE, outcome, error);
}

static void
show_again (GtkWidget *widget, const char *action, GVariant *target)
{
  char *word = g_variant_dup_string (target, NULL);
  g_autofree char *message = g_strdup_printf (_ ("“%s” is no longer hidden"), word);

  gtk_menu_button_popdown (GTK_MENU_BUTTON (ESP_HIDDEN_WORDS (widget)->button));
  esp_session_edit (esp_pane_get_session (widget), message, unhide_word, word, g_free);
}

static void
esp_hidden_words_class_init (EspHiddenWordsClass *klass)
{
  ESP_PANE_CLASS (klass)->reload = esp_hidden_words_reload;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "hidden.show", "s", show_again);
}

static void
esp_hidden_words_init (EspHiddenWords *self)
{
  GtkWidget *scroller;

  self->list = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "propagate-natural-width", TRUE, "propagate-natural-height",
                    TRUE, "max-content-height", LIST_HEIGHT_MAX, NULL);
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-conceal-symbolic", "has-frame", FALSE,
                    "tooltip-text", _ ("Hidden Words"), "visible", FALSE, "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);
  esp_widget_set_name (self->button, _ ("Hidden Words"));
  adw_bin_set_child (ADW_BIN (self), self->button);
}

GtkWidget *
esp_hidden_words_new (EspSession *session)
{
  return esp_pane_new (ESP_TYPE_HIDDEN_WORDS, session, ESP_DEPENDS_ON_NOTES);
}
