/* Completes keywords from the session's overview, so the list keeps up with every key. */

#include "config.h"

#include "app/esp-keyword-entry.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

#define COMPLETIONS_MAX 7

struct _EspKeywordEntry
{
  EspPane parent_instance;

  GtkEditable *entry;
  EspCompletions *completions;
};

static guint entered_signal;

G_DEFINE_FINAL_TYPE (EspKeywordEntry, esp_keyword_entry, ESP_TYPE_PANE)

static char *
dup_typed (EspKeywordEntry *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
}

/* Enter always gives what was typed, or what was chosen with the arrow keys: "tax" must not turn
 * into "taxi" because that exists. */
void
esp_completions_offer_keywords (EspCompletions *completions, EspSession *session, const char *typed)
{
  const EspOverview *overview = esp_session_get_overview (session);
  g_autoptr (GPtrArray) keywords = NULL;

  esp_completions_begin (completions);
  if (overview != NULL && *typed != '\0')
    keywords = esp_overview_complete (overview, typed, COMPLETIONS_MAX);

  for (guint i = 0; keywords != NULL && i < keywords->len; i++)
    {
      const EspKeywordCount *keyword = keywords->pdata[i];
      g_autofree char *count = esp_format_count (keyword->count);

      esp_completions_add (completions, keyword->name, count, keyword->name);
    }

  if (keywords != NULL && keywords->len > 0 && esp_overview_find (overview, typed) == NULL)
    esp_completions_add (completions, typed, _ ("New keyword"), typed);
  esp_completions_end (completions, FALSE);
}

static void
complete (EspKeywordEntry *self)
{
  g_autofree char *typed = dup_typed (self);

  esp_completions_offer_keywords (self->completions, esp_pane_get_session (self), typed);
}

static void
enter (EspKeywordEntry *self)
{
  g_autofree char *typed = dup_typed (self);

  esp_completions_close (self->completions);
  if (*typed != '\0')
    g_signal_emit (self, entered_signal, 0, typed);
}

static void
take_completion (EspKeywordEntry *self, const char *keyword, gboolean final)
{
  gtk_editable_set_text (self->entry, keyword);
  gtk_editable_set_position (self->entry, -1);
  esp_completions_close (self->completions);
  if (final)
    enter (self);
}

static void
esp_keyword_entry_class_init (EspKeywordEntryClass *klass)
{
  entered_signal = g_signal_new ("entered", ESP_TYPE_KEYWORD_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
esp_keyword_entry_init (EspKeywordEntry *self)
{
  /* Without its own undo, Ctrl+Z after Enter takes back the keyword and not the typing. */
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "enable-undo", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->entry));
  self->completions = esp_completions_new (GTK_WIDGET (self));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (complete), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (enter), self);
  g_signal_connect_swapped (self->completions, "chosen", G_CALLBACK (take_completion), self);
}

GtkWidget *
esp_keyword_entry_new (EspSession *session, const char *prompt)
{
  EspKeywordEntry *self = esp_pane_new (ESP_TYPE_KEYWORD_ENTRY, session, 0);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), prompt);
  esp_widget_set_name (self->entry, prompt);

  return GTK_WIDGET (self);
}
