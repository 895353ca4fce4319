/* Finds what a tick list shows, again after each answer, and says so when there is nothing. */

#include "config.h"

#include "app/esp-tick-page.h"

#include "app/esp-format.h"
#include "app/esp-settings.h"
#include "app/esp-tick-list.h"
#include "app/esp-widgets.h"
#include "app/esp-wrap-box.h"
#include "archive/esp-archive-review.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

/* The newest items of the view that are piled up, at a few milliseconds each after every answer. As
 * they are dealt with, older ones move up. */
#define PILED_MAX 300

/* The piles that have a button. */
#define PILES_MAX 12

struct _EspTickPage
{
  EspPane parent_instance;

  gboolean piling;
  char *keyword;
  GPtrArray *piles;

  /* The last offer, until the archive changes: shown at once when the owner takes it. */
  char *offered_keyword;
  GArray *offered;

  GtkLabel *title;
  EspWrapBox *choices;
  GtkStack *stack;
  AdwStatusPage *empty;
  EspTickList *ticks;
};

G_DEFINE_FINAL_TYPE (EspTickPage, esp_tick_page, ESP_TYPE_PANE)

static void
set_keyword (EspTickPage *self, const char *keyword)
{
  char *copy = g_strdup (keyword);

  g_free (self->keyword);
  self->keyword = copy;
}

static void
show_ticks (EspTickPage *self, GArray *candidates)
{
  gboolean any = candidates != NULL && candidates->len > 0;

  gtk_stack_set_visible_child_name (self->stack, any ? "ticks" : "empty");
  if (any)
    esp_tick_list_show (self->ticks, self->keyword, candidates);
  else
    esp_session_show_item (esp_pane_get_session (self), 0);
}

static GtkWidget *
choice_new (const EspPile *pile, gboolean chosen)
{
  g_autofree char *count = esp_format_count (pile->members->len);
  g_autofree char *name = g_strjoin (", ", pile->keyword, count, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, NULL);

  gtk_box_append (box, esp_label_new (pile->keyword, NULL));
  gtk_box_append (box, esp_label_new (count, "count"));
  gtk_widget_add_css_class (button, "pile");
  if (chosen)
    gtk_widget_add_css_class (button, "suggested-action");
  esp_widget_set_name (button, name);
  esp_widget_set_action (button, "piles.choose", pile->keyword);

  return button;
}

static void
show_piles (EspTickPage *self)
{
  guint count = MIN (self->piles->len, PILES_MAX);
  const EspPile *chosen = count > 0 ? self->piles->pdata[0] : NULL;

  for (guint i = 0; i < count; i++)
    if (g_strcmp0 (((EspPile *) self->piles->pdata[i])->keyword, self->keyword) == 0)
      chosen = self->piles->pdata[i];

  esp_widget_clear (self->choices);
  for (guint i = 0; i < count; i++)
    esp_wrap_box_append (self->choices,
                         choice_new (self->piles->pdata[i], self->piles->pdata[i] == chosen));
  gtk_widget_set_visible (GTK_WIDGET (self->choices), count > 0);
  set_keyword (self, chosen != NULL ? chosen->keyword : NULL);
  show_ticks (self, chosen != NULL ? chosen->members : NULL);
}

static void
choose_pile (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_keyword (ESP_TICK_PAGE (widget), g_variant_get_string (parameter, NULL));
  show_piles (ESP_TICK_PAGE (widget));
}

static gpointer
pile_up (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ids =
      esp_archive_search (archive, input, ESP_ORDER_NEWEST, PILED_MAX, cancellable, error);

  return ids != NULL
             ? esp_archive_pile_up (archive, (guint32 *) ids->data, ids->len, cancellable, error)
             : NULL;
}

static void
take_piles (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspTickPage *self = owner;

  g_clear_pointer (&self->piles, g_ptr_array_unref);
  self->piles = result;
  show_piles (self);
}

gpointer
esp_tick_page_find_candidates (EspArchive *archive, gpointer keyword, GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (GError) failure = NULL;
  GArray *candidates = esp_archive_find_candidates (archive, keyword, 0, cancellable, &failure);

  if (g_error_matches (failure, ESP_ERROR, ESP_ERROR_NOT_FOUND))
    return g_array_new (FALSE, FALSE, sizeof (EspCandidate));
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));

  return candidates;
}

static void
take_candidates (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspTickPage *self = owner;
  g_autoptr (GArray) candidates = result;

  if (candidates->len > 0)
    esp_label_take_text (
        self->title,
        g_strdup_printf (ngettext ("%'u More Like “%s”", "%'u More Like “%s”", candidates->len),
                         candidates->len, self->keyword));
  else
    esp_label_take_text (self->title, g_strdup_printf (_ ("More Like “%s”"), self->keyword));
  show_ticks (self, candidates);
}

static void
esp_tick_page_reload (EspPane *pane)
{
  static const EspJob piles = { pile_up, take_piles, (GDestroyNotify) esp_formula_unref,
                                (GDestroyNotify) g_ptr_array_unref };
  static const EspJob candidates = { esp_tick_page_find_candidates, take_candidates, g_free,
                                     (GDestroyNotify) g_array_unref };
  EspTickPage *self = ESP_TICK_PAGE (pane);

  if (self->piling)
    esp_pane_read (self, &piles,
                   esp_formula_ref (esp_session_get_view (esp_pane_get_session (self))));
  else if (self->keyword != NULL)
    esp_pane_read (self, &candidates, g_strdup (self->keyword));
}

static void
start_over (EspTickPage *self)
{
  gtk_stack_set_visible_child_name (self->stack, "loading");
  gtk_widget_set_visible (GTK_WIDGET (self->choices), FALSE);
  esp_pane_reload (self);
}

static void
keep_offer (EspTickPage *self, const char *keyword, GArray *candidates)
{
  g_free (self->offered_keyword);
  g_clear_pointer (&self->offered, g_array_unref);
  self->offered_keyword = g_strdup (keyword);
  self->offered = candidates != NULL ? g_array_ref (candidates) : NULL;
}

static void
drop_offer (EspTickPage *self)
{
  keep_offer (self, NULL, NULL);
}

static void
activate_find_more (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspTickPage *self = data;

  set_keyword (self, g_variant_get_string (parameter, NULL));
  esp_label_take_text (self->title, g_strdup_printf (_ ("More Like “%s”"), self->keyword));
  start_over (self);
  gtk_widget_activate_action (data, "win.show-page", "s", "more");
  if (g_strcmp0 (self->keyword, self->offered_keyword) == 0)
    take_candidates (self, g_array_ref (self->offered), NULL, NULL);
}

static void
esp_tick_page_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (esp_tick_page_parent_class)->unmap (widget);
  start_over (ESP_TICK_PAGE (widget));
}

static void
esp_tick_page_finalize (GObject *object)
{
  EspTickPage *self = ESP_TICK_PAGE (object);

  drop_offer (self);
  g_free (self->keyword);
  g_clear_pointer (&self->piles, g_ptr_array_unref);

  G_OBJECT_CLASS (esp_tick_page_parent_class)->finalize (object);
}

static void
esp_tick_page_class_init (EspTickPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_tick_page_finalize;
  ESP_PANE_CLASS (klass)->reload = esp_tick_page_reload;
  widget_class->unmap = esp_tick_page_unmap;

  g_type_ensure (ESP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-tick-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspTickPage, title);
  gtk_widget_class_bind_template_child (widget_class, EspTickPage, choices);
  gtk_widget_class_bind_template_child (widget_class, EspTickPage, stack);
  gtk_widget_class_bind_template_child (widget_class, EspTickPage, empty);
  gtk_widget_class_install_action (widget_class, "piles.choose", "s", choose_pile);
}

static void
esp_tick_page_init (EspTickPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static EspTickPage *
page_new (EspSession *session, const char *empty_title, const char *empty_advice)
{
  EspTickPage *self = esp_pane_new (ESP_TYPE_TICK_PAGE, session, ESP_DEPENDS_ON_ALL);

  self->ticks = esp_tick_list_new (session);
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->ticks), "ticks");
  g_object_set (self->empty, "title", empty_title, "description", empty_advice, NULL);

  return self;
}

GtkWidget *
esp_tick_page_new_for_piles (EspSession *session)
{
  EspTickPage *self = page_new (
      session, _ ("No More Suggestions"),
      _ ("Give keywords to some of the remaining items, and Espalier will learn from them."));

  self->piling = TRUE;
  gtk_label_set_text (self->title, _ ("By Suggested Keyword"));

  return GTK_WIDGET (self);
}

GtkWidget *
esp_tick_page_new_for_candidates (EspSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "find-more", activate_find_more, "s" } };
  EspTickPage *self =
      page_new (session, _ ("Nothing Else Is Alike"),
                _ ("Give the keyword to a few more items, and Espalier will look again."));

  esp_pane_watch (self, "offered", G_CALLBACK (keep_offer));
  esp_pane_watch (self, "changed", G_CALLBACK (drop_offer));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  return GTK_WIDGET (self);
}
