/* Reads the suggestions for one item, or the piles of several, and those of the next item ahead of
 * time. A key only ever decides on what is on the screen. */

#include "config.h"

#include "app/esp-suggestion-panel.h"

#include "app/esp-format.h"
#include "app/esp-suggestion-row.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-review.h"

#include <glib/gi18n.h>

/* More push the text out of sight. The next comes up when one is accepted or rejected. */
#define SHOWN_MAX 3
#define FIRST_REASONS 2

/* Of a selection, at a few milliseconds an item. */
#define PILED_MAX 200

typedef struct
{
  EspIdSet *objects;
  GPtrArray *suggestions; /* Of EspSuggestion. */
  GPtrArray *targets;     /* For each, the EspIdSet that it is suggested for. */
} Advice;

struct _EspSuggestionPanel
{
  EspPane parent_instance;

  Advice *shown; /* May be NULL. */
  char *summary; /* Of what the rows say. */
  GtkBox *rows;
};

G_DEFINE_FINAL_TYPE (EspSuggestionPanel, esp_suggestion_panel, ESP_TYPE_PANE)

static void
advice_free (gpointer data)
{
  Advice *advice = data;

  esp_id_set_free (advice->objects);
  g_clear_pointer (&advice->suggestions, g_ptr_array_unref);
  g_ptr_array_unref (advice->targets);
  g_free (advice);
}

static void
advise_on_many (EspArchive *archive, Advice *advice, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ids = esp_id_set_sample (advice->objects, PILED_MAX);
  g_autoptr (GPtrArray) piles =
      esp_archive_pile_up (archive, (guint32 *) ids->data, ids->len, cancellable, error);

  advice->suggestions = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_suggestion_free);
  for (guint i = 0; piles != NULL && i < piles->len; i++)
    {
      const EspPile *pile = piles->pdata[i];

      g_ptr_array_add (advice->suggestions, esp_suggestion_new (pile->keyword, 0));
      g_ptr_array_add (advice->targets, esp_pile_get_objects (pile));
    }
}

static gpointer
advise (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  Advice *advice = g_new0 (Advice, 1);
  g_autoptr (GError) failure = NULL;

  advice->objects = roaring_bitmap_copy (input);
  advice->targets = g_ptr_array_new_with_free_func (esp_id_set_free);
  if (esp_id_set_count (input) != 1)
    {
      advise_on_many (archive, advice, cancellable, error);
      return advice;
    }

  /* It runs to its end, since a cancelled call leaves its connection cold. */
  advice->suggestions = esp_archive_suggest (archive, roaring_bitmap_minimum (input),
                                             ESP_SUGGEST_DEFAULT, 0, NULL, &failure);
  if (advice->suggestions == NULL)
    advice->suggestions = g_ptr_array_new ();
  for (guint i = 0; i < advice->suggestions->len; i++)
    g_ptr_array_add (advice->targets, roaring_bitmap_copy (input));
  if (failure != NULL && !g_error_matches (failure, ESP_ERROR, ESP_ERROR_NOT_FOUND))
    g_propagate_error (error, g_steal_pointer (&failure));

  return advice;
}

static char *
describe_strength (const Advice *advice, guint index)
{
  guint count = esp_id_set_count (advice->targets->pdata[index]);

  if (esp_id_set_count (advice->objects) > 1)
    return g_strdup_printf (ngettext ("for %'u item", "for %'u items", count), count);

  return esp_format_confidence (((EspSuggestion *) advice->suggestions->pdata[index])->confidence);
}

static const char *
explain_silence (EspSuggestionPanel *self)
{
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));

  if (overview != NULL && overview->keywords->len == 0)
    return _ ("Give one keyword to a few alike items, and Espalier will suggest it for others.");

  return _ ("No suggestions");
}

static char *
summarize (EspSuggestionPanel *self)
{
  GString *summary = g_string_new (explain_silence (self));

  for (guint i = 0; i < MIN (self->shown->suggestions->len, SHOWN_MAX); i++)
    {
      const EspSuggestion *suggestion = self->shown->suggestions->pdata[i];
      g_autofree char *strength = describe_strength (self->shown, i);

      g_string_append_printf (summary, "\n%s %s", suggestion->keyword, strength);
      for (guint j = 0; j < suggestion->reasons->len; j++)
        {
          const EspReason *reason = suggestion->reasons->pdata[j];
          g_autofree char *query = esp_formula_to_string (reason->query);

          g_string_append_printf (summary, " %s %u %u", query, reason->agree, reason->matches);
        }
    }

  return g_string_free (summary, FALSE);
}

static void
mark_first_reasons (EspSuggestionPanel *self)
{
  const GPtrArray *suggestions = self->shown->suggestions;
  const EspSuggestion *first = suggestions->len > 0 ? suggestions->pdata[0] : NULL;
  guint count = first != NULL ? MIN (first->reasons->len, FIRST_REASONS) : 0;
  EspFormula *queries[FIRST_REASONS];
  g_autoptr (EspFormula) any = NULL;

  for (guint i = 0; i < count; i++)
    queries[i] = ((EspReason *) first->reasons->pdata[i])->query;
  if (count > 0)
    any = esp_formula_new_or (queries, count);
  esp_session_set_marked (esp_pane_get_session (self), any);
}

/* Rows that would say the same stay, so that a click is not lost to a background change. */
static void
show_rows (EspSuggestionPanel *self)
{
  const GPtrArray *suggestions = self->shown->suggestions;
  g_autofree char *summary = summarize (self);

  if (g_strcmp0 (summary, self->summary) == 0)
    return;

  g_free (self->summary);
  self->summary = g_steal_pointer (&summary);
  if (esp_widget_holds_focus (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-list", NULL);
  esp_widget_clear (self->rows);
  for (guint i = 0; i < MIN (suggestions->len, SHOWN_MAX); i++)
    {
      g_autofree char *strength = describe_strength (self->shown, i);

      gtk_box_append (self->rows,
                      esp_suggestion_row_new (esp_pane_get_session (self), suggestions->pdata[i], i,
                                              strength, i == 0 ? FIRST_REASONS : 1));
    }

  if (suggestions->len == 0)
    {
      GtkWidget *label = esp_label_new (explain_silence (self), "silence");

      g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, NULL);
      gtk_box_append (self->rows, label);
    }
  mark_first_reasons (self);
}

static void
take_advice (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspSuggestionPanel *self = owner;

  g_clear_pointer (&self->shown, advice_free);
  self->shown = result;
  show_rows (self);
}

static const EspJob advice_job = { advise, take_advice, esp_id_set_free, advice_free,
                                   ESP_LANE_ADVICE };

static void
esp_suggestion_panel_reload (EspPane *pane)
{
  static const EspJob piles_job = { advise, take_advice, esp_id_set_free, advice_free,
                                    ESP_LANE_LONG };
  const EspIdSet *selection = esp_session_get_selection (esp_pane_get_session (pane));

  esp_pane_read (pane, esp_id_set_count (selection) > 1 ? &piles_job : &advice_job,
                 roaring_bitmap_copy (selection));
}

static void
esp_suggestion_panel_read_ahead (EspPane *pane, guint32 id)
{
  esp_pane_read_ahead (pane, &advice_job, id, esp_id_set_new_single (id));
}

static void
follow_selection (EspSuggestionPanel *self)
{
  g_clear_pointer (&self->summary, g_free);
  g_clear_pointer (&self->shown, advice_free);
  if (esp_session_get_current (esp_pane_get_session (self)) == 0)
    esp_widget_clear (self->rows);
  esp_pane_move_on (self);
}

static gboolean
decide (EspSuggestionPanel *self, guint index, gboolean accept)
{
  const char *keywords[2] = { NULL };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->shown == NULL
      || index >= MIN (self->shown->suggestions->len, SHOWN_MAX))
    return FALSE;

  keywords[0] = ((EspSuggestion *) self->shown->suggestions->pdata[index])->keyword;
  esp_session_tag (
      esp_pane_get_session (self), self->shown->targets->pdata[index],
      &(EspTagging){ .add = accept ? keywords : NULL, .reject = accept ? NULL : keywords });
  g_ptr_array_remove_index (self->shown->suggestions, index);
  g_ptr_array_remove_index (self->shown->targets, index);

  return TRUE;
}

static void
activate_decide (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (decide (data, g_variant_get_int32 (parameter),
              g_str_equal (g_action_get_name (G_ACTION (action)), "accept")))
    show_rows (data);
}

static void
activate_accept_and_step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspSuggestionPanel *self = data;

  if (!decide (self, 0, TRUE))
    {
      gtk_widget_error_bell (data);
      return;
    }

  gtk_widget_activate_action (data, "win.step", "i", 0);
  if (self->shown != NULL)
    show_rows (self);
}

static void
esp_suggestion_panel_dispose (GObject *object)
{
  EspSuggestionPanel *self = ESP_SUGGESTION_PANEL (object);

  g_clear_pointer (&self->shown, advice_free);
  g_clear_pointer (&self->summary, g_free);

  G_OBJECT_CLASS (esp_suggestion_panel_parent_class)->dispose (object);
}

static void
esp_suggestion_panel_class_init (EspSuggestionPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_suggestion_panel_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_suggestion_panel_reload;
  ESP_PANE_CLASS (klass)->read_ahead = esp_suggestion_panel_read_ahead;
}

static void
esp_suggestion_panel_init (EspSuggestionPanel *self)
{
  self->rows = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_widget_add_css_class (GTK_WIDGET (self->rows), "suggestions");
  esp_widget_set_name (self, _ ("Suggested Keywords"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->rows));
}

GtkWidget *
esp_suggestion_panel_new (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "accept", activate_decide, "i" },
    { "reject", activate_decide, "i" },
    { "accept-and-step", activate_accept_and_step },
  };
  GtkWidget *self = esp_pane_new (ESP_TYPE_SUGGESTION_PANEL, session, ESP_DEPENDS_ON_ALL);

  esp_pane_watch (self, "selection-changed", G_CALLBACK (follow_selection));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  return self;
}
