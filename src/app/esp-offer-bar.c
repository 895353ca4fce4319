/* Looks for candidates of the keyword that the owner last gave by hand, or is looking at. */

#include "config.h"

#include "app/esp-offer-bar.h"

#include "app/esp-settings.h"
#include "app/esp-tick-page.h"
#include "app/esp-widgets.h"

#include <glib/gi18n.h>

/* With fewer examples, the offer would be a guess. */
#define EXAMPLES_MIN 3

struct _EspOfferBar
{
  EspPane parent_instance;

  char *keyword; /* NULL when there is none to look for. */
  guint offered; /* How many candidates the bar tells of. */

  GtkWidget *bar, *button;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (EspOfferBar, esp_offer_bar, ESP_TYPE_PANE)

static const char *
choose_hint (EspOfferBar *self)
{
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));

  if (overview != NULL && overview->keywords->len == 0)
    return _ (
        "To begin, click a word or a group, then give all its items a keyword with the button above the list.");

  return _ ("Press K to type a keyword, or A to accept a suggestion.");
}

static void
show_offer (EspOfferBar *self, guint count)
{
  self->offered = count;
  gtk_widget_set_visible (self->button, count > 0);
  gtk_widget_set_visible (self->bar,
                          count > 0 || g_settings_get_boolean (esp_settings_get (), "show-hint"));
  if (count > 0)
    esp_label_take_text (self->label,
                         g_strdup_printf (ngettext ("%'u more like these may deserve “%s”",
                                                    "%'u more like these may deserve “%s”", count),
                                          count, self->keyword));
  else
    gtk_label_set_text (self->label, choose_hint (self));
}

static void
take_candidates (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_autoptr (GArray) candidates = result;

  show_offer (owner, candidates->len);
  g_signal_emit_by_name (esp_pane_get_session (owner), "offered", input, candidates);
}

static void
esp_offer_bar_reload (EspPane *pane)
{
  static const EspJob job = { esp_tick_page_find_candidates, take_candidates, g_free,
                              (GDestroyNotify) g_array_unref, ESP_LANE_LONG };
  EspOfferBar *self = ESP_OFFER_BAR (pane);
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));
  const EspKeywordCount *entry = overview != NULL && self->keyword != NULL
                                     ? esp_overview_find (overview, self->keyword)
                                     : NULL;

  if (entry != NULL && entry->count >= EXAMPLES_MIN)
    esp_pane_read (self, &job, g_strdup (entry->name));
  else
    show_offer (self, 0);
}

static void
look_for (EspOfferBar *self, const char *keyword)
{
  if (g_strcmp0 (keyword, self->keyword) == 0)
    return;

  g_free (self->keyword);
  self->keyword = g_strdup (keyword);
  show_offer (self, 0);
  esp_pane_reload (self);
}

/* Whoever gives a second keyword has no more need of the hint. */
static void
follow_keyword (EspOfferBar *self, const char *keyword)
{
  const EspOverview *overview = esp_session_get_overview (esp_pane_get_session (self));

  if (overview != NULL && overview->keywords->len > 0)
    g_settings_set_boolean (esp_settings_get (), "show-hint", FALSE);
  look_for (self, keyword);
}

static void
follow_query (EspOfferBar *self)
{
  const EspFormula *query = esp_session_get_query (esp_pane_get_session (self));

  look_for (self, query->type == ESP_FORMULA_KEYWORD ? query->text : NULL);
}

static void
dismiss (EspOfferBar *self)
{
  if (self->offered == 0)
    g_settings_set_boolean (esp_settings_get (), "show-hint", FALSE);
  look_for (self, NULL);
}

static void
activate_take (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspOfferBar *self = data;

  if (self->keyword != NULL)
    gtk_widget_activate_action (data, "win.find-more", "s", self->keyword);
}

static void
esp_offer_bar_finalize (GObject *object)
{
  g_free (ESP_OFFER_BAR (object)->keyword);

  G_OBJECT_CLASS (esp_offer_bar_parent_class)->finalize (object);
}

static void
esp_offer_bar_class_init (EspOfferBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_offer_bar_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_offer_bar_reload;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-offer-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspOfferBar, bar);
  gtk_widget_class_bind_template_child (widget_class, EspOfferBar, button);
  gtk_widget_class_bind_template_child (widget_class, EspOfferBar, label);
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
}

static void
esp_offer_bar_init (EspOfferBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_offer_bar_new (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "take-offer", activate_take } };
  GtkWidget *self = esp_pane_new (ESP_TYPE_OFFER_BAR, session, 0);

  esp_pane_watch (self, "overview-changed", G_CALLBACK (esp_pane_reload));
  esp_pane_watch (self, "query-changed", G_CALLBACK (follow_query));
  esp_pane_watch (self, "keyword-added", G_CALLBACK (follow_keyword));
  g_signal_connect_object (esp_settings_get (), "changed::show-hint", G_CALLBACK (esp_pane_reload),
                           self, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  return self;
}
