#include "config.h"

#include "app/esp-finder.h"

#include "app/esp-settings.h"
#include "archive/esp-query-edit.h"

#include <glib/gi18n.h>

struct _EspFinder
{
  AdwBin parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;
  GtkLabel *tally;

  EspSession *session;
  EspTranscript *transcript;
  GCancellable *searching;
  GArray *matches; /* Of Match, for what is typed. */
  guint place;     /* Among them. */
};

typedef struct
{
  guint post;
  EspSpan span;
} Match;

typedef struct
{
  EspConversation *conversation;
  EspFormula *formula;
  char *typed;
  gboolean scroll;
} Search;

G_DEFINE_FINAL_TYPE (EspFinder, esp_finder, ADW_TYPE_BIN)

static void
search_free (gpointer data)
{
  Search *search = data;

  esp_conversation_unref (search->conversation);
  esp_formula_unref (search->formula);
  g_free (search->typed);
  g_free (search);
}

static gpointer
find (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  const Search *search = input;

  return esp_conversation_find (search->conversation, search->formula, search->typed);
}

static void
go_to_match (EspFinder *self, guint place)
{
  const Match *match = &g_array_index (self->matches, Match, place);
  /* Translators: the place of a match among all that were found. */
  g_autofree char *tally = g_strdup_printf (_ ("%u of %u"), place + 1, self->matches->len);

  self->place = place;
  gtk_label_set_text (self->tally, tally);
  esp_transcript_go_to (self->transcript, match->post, match->span, TRUE);
}

/* Returns the place of the first match in the post @current or after it. */
static guint
list_matches (EspFinder *self, const GPtrArray *found, guint current)
{
  guint first = 0;

  for (guint post = 0; post < found->len; post++)
    {
      const GArray *spans = found->pdata[post];

      if (post == current)
        first = self->matches->len;
      for (guint i = 0; i < spans->len; i++)
        g_array_append_vals (self->matches, &(Match){ post, g_array_index (spans, EspSpan, i) }, 1);
    }

  return first < self->matches->len ? first : 0;
}

static void
show_found (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspFinder *self = owner;
  g_autoptr (GPtrArray) found = result;
  const Search *search = input;
  const GArray *spans;
  guint current = 0;

  g_ptr_array_find (search->conversation->posts, search->conversation->current, &current);
  spans = found->pdata[current];
  esp_transcript_mark (self->transcript, found);
  gtk_label_set_text (self->tally, search->typed != NULL ? _ ("No matches") : "");

  if (search->typed != NULL)
    {
      guint first = list_matches (self, found, current);

      if (self->matches->len > 0)
        go_to_match (self, first);
    }
  else if (search->scroll && spans->len > 0 && !esp_transcript_is_pointing (self->transcript))
    esp_transcript_go_to (self->transcript, current, g_array_index (spans, EspSpan, 0), FALSE);
}

static void
mark (EspFinder *self, gboolean scroll)
{
  static const EspJob job = { find, show_found, search_free, (GDestroyNotify) g_ptr_array_unref };
  EspConversation *conversation = esp_transcript_get_conversation (self->transcript);
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  Search search = { .scroll = scroll };

  esp_task_cancel (&self->searching);
  esp_transcript_stop_pointing (self->transcript);
  g_array_set_size (self->matches, 0);
  if (conversation == NULL)
    return;

  search.conversation = esp_conversation_ref (conversation);
  search.formula = esp_formula_ref (esp_session_get_marked (self->session));
  search.typed = *typed != '\0' ? g_strdup (typed) : NULL;
  esp_task_read (&job, esp_session_get_archive (self->session), self, &self->searching,
                 g_memdup2 (&search, sizeof search));
}

void
esp_finder_refresh (EspFinder *self, gboolean scroll)
{
  mark (self, scroll && esp_query_has_words (esp_session_get_view (self->session)));
}

void
esp_finder_go_to_mark (EspFinder *self)
{
  mark (self, TRUE);
}

static void
follow_marked (EspFinder *self)
{
  esp_finder_refresh (self, TRUE);
}

/* Closing the bar empties its entry. */
static void
follow_typed (EspFinder *self)
{
  esp_finder_refresh (self, FALSE);
}

static void
go_to_next (EspFinder *self)
{
  if (self->matches->len > 0)
    go_to_match (self, (self->place + 1) % self->matches->len);
}

static void
go_to_previous (EspFinder *self)
{
  if (self->matches->len > 0)
    go_to_match (self, (self->place + self->matches->len - 1) % self->matches->len);
}

/* The cursor is at the match, so the keyboard goes on from there. */
static void
return_focus (EspFinder *self)
{
  if (!gtk_search_bar_get_search_mode (self->bar))
    gtk_widget_grab_focus (GTK_WIDGET (self->transcript));
}

void
esp_finder_attach (EspFinder *self, EspSession *session, EspTranscript *transcript)
{
  self->session = session;
  self->transcript = transcript;
  g_signal_connect_object (session, "marked-changed", G_CALLBACK (follow_marked), self,
                           G_CONNECT_SWAPPED);
}

void
esp_finder_open (EspFinder *self)
{
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (self->entry);
}

static void
esp_finder_dispose (GObject *object)
{
  EspFinder *self = ESP_FINDER (object);

  esp_task_cancel (&self->searching);
  g_clear_pointer (&self->matches, g_array_unref);

  G_OBJECT_CLASS (esp_finder_parent_class)->dispose (object);
}

static void
esp_finder_class_init (EspFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_finder_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-finder.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspFinder, bar);
  gtk_widget_class_bind_template_child (widget_class, EspFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, EspFinder, tally);
  gtk_widget_class_bind_template_callback (widget_class, follow_typed);
  gtk_widget_class_bind_template_callback (widget_class, go_to_next);
  gtk_widget_class_bind_template_callback (widget_class, go_to_previous);
  gtk_widget_class_bind_template_callback (widget_class, return_focus);
}

static void
esp_finder_init (EspFinder *self)
{
  self->matches = g_array_new (FALSE, FALSE, sizeof (Match));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->bar, GTK_EDITABLE (self->entry));
}
