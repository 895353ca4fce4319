#include "app/esp-transcript-links.h"

#include "archive/esp-hand-over.h"

/* Characters of a link's target in its tooltip. */
#define TOOLTIP_MAX 120

static const EspStrip *
get_strip_at (EspTranscript *self, double x, double y)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter iter;
  int across, down;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &across,
                                         &down);
  if (!gtk_text_view_get_iter_at_position (view, &iter, NULL, across, down))
    return NULL;

  return esp_transcript_get_strip (self, &iter);
}

static const char *
get_target (const EspStrip *strip)
{
  return strip != NULL && strip->run != NULL && strip->run->link != NULL ? strip->run->link->target
                                                                         : NULL;
}

/* The item that a click on this strip would make the current one, or 0. */
static guint32
get_headed_item (EspTranscript *self, const EspStrip *strip)
{
  const EspConversation *conversation = esp_transcript_get_conversation (self);
  const EspPost *post;

  if (strip == NULL || (strip->type != ESP_STRIP_SENDER && strip->type != ESP_STRIP_DATE))
    return 0;

  post = conversation->posts->pdata[strip->post];

  return post != conversation->current ? post->item->id : 0;
}

static gboolean
activate_strip (EspTranscript *self, const EspStrip *strip)
{
  guint32 id = get_headed_item (self, strip);

  if (id != 0)
    return gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", id);

  return get_target (strip) != NULL
         && gtk_widget_activate_action (GTK_WIDGET (self), "reader.follow-link", "s",
                                        get_target (strip));
}

static void
release (EspTranscript *self, int n_presses, double x, double y)
{
  if (n_presses == 1
      && !gtk_text_buffer_get_has_selection (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self))))
    activate_strip (self, get_strip_at (self, x, y));
}

static gboolean
activate_at_cursor (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  EspTranscript *self = ESP_TRANSCRIPT (widget);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (
      gtk_text_view_get_buffer (GTK_TEXT_VIEW (self)), &iter,
      gtk_text_buffer_get_insert (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self))));

  return gtk_widget_is_focus (widget)
         && activate_strip (self, esp_transcript_get_strip (self, &iter));
}

static void
hover (EspTranscript *self, double x, double y)
{
  const EspStrip *strip = get_strip_at (self, x, y);
  gboolean acts = get_target (strip) != NULL || get_headed_item (self, strip) != 0;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), acts ? "pointer" : "text");
}

static gboolean
show_target (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *target =
      by_keyboard ? NULL : get_target (get_strip_at (ESP_TRANSCRIPT (widget), x, y));
  g_autoptr (EspLink) link = target != NULL ? esp_link_new (target) : NULL;
  g_autofree char *text = NULL;

  if (link == NULL)
    return FALSE;

  /* The host goes first: a long user name before it could push it out of sight. */
  text = g_strdup_printf ("%s%s%.*s%s", link->host != NULL ? link->host : "",
                          link->host != NULL ? "\n" : "", TOOLTIP_MAX, link->address,
                          strlen (link->address) > TOOLTIP_MAX ? "…" : "");
  gtk_tooltip_set_text (tooltip, text);

  return TRUE;
}

void
esp_transcript_enable_links (EspTranscript *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Return, 0),
                        gtk_callback_action_new (activate_at_cursor, NULL, NULL)));
  g_signal_connect_swapped (click, "released", G_CALLBACK (release), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (hover), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (show_target), NULL);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_set_has_tooltip (widget, TRUE);
}
