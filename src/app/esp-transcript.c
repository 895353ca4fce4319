#include "config.h"

#include "app/esp-transcript.h"

#include <glib/gi18n.h>

#include "app/esp-text-tags.h"
#include "app/esp-typesetter.h"
#include "app/esp-widgets.h"
#include "archive/esp-hand-over.h"

/* Characters of a link's target in its tooltip. */
#define TOOLTIP_MAX 120

/* Pixels: a picture's width until the view has one. */
#define USUAL_WIDTH 320

typedef enum
{
  GOAL_NONE,
  GOAL_STRIP, /* To the top of the view. */
  GOAL_SPAN,  /* Into the view. */
} GoalType;

struct _EspTranscript
{
  GtkTextView parent_instance;

  EspScript *script;
  EspTypesetter *typesetter;
  GPtrArray *togglers; /* The button of each fold that has one yet, by its number. */
  GPtrArray *found;
  guint fitting;

  /* Where to scroll once the typesetter has settled, and what is pointed out. */
  GoalType goal;
  guint goal_strip, goal_post;
  EspSpan goal_span;
  gboolean points_out;
};

G_DEFINE_FINAL_TYPE (EspTranscript, esp_transcript, GTK_TYPE_TEXT_VIEW)

static GtkTextBuffer *
get_buffer (EspTranscript *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static void
tag_span (EspTranscript *self, const char *tag, guint post, EspSpan span)
{
  GtkTextIter start, end;

  esp_typesetter_locate_byte (self->typesetter, post, span.start, &start);
  esp_typesetter_locate_byte (self->typesetter, post, span.end, &end);
  gtk_text_buffer_apply_tag_by_name (get_buffer (self), tag, &start, &end);
}

static void
apply_marks (EspTranscript *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  gtk_text_buffer_remove_tag_by_name (get_buffer (self), ESP_TAG_MARKED, &start, &end);
  gtk_text_buffer_remove_tag_by_name (get_buffer (self), ESP_TAG_FOUND, &start, &end);

  for (guint post = 0; self->found != NULL && post < self->found->len; post++)
    {
      const GArray *spans = self->found->pdata[post];

      for (guint i = 0; i < spans->len; i++)
        tag_span (self, ESP_TAG_MARKED, post, g_array_index (spans, EspSpan, i));
    }
  if (self->points_out)
    tag_span (self, ESP_TAG_FOUND, self->goal_post, self->goal_span);
}

static void
scroll_to_goal (EspTranscript *self)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter iter;

  if (self->goal == GOAL_STRIP)
    esp_typesetter_locate_strip (self->typesetter, self->goal_strip, &iter);
  else
    esp_typesetter_locate_byte (self->typesetter, self->goal_post, self->goal_span.start, &iter);

  gtk_text_buffer_place_cursor (buffer, &iter);
  if (gtk_text_iter_is_start (&iter))
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)), 0);
  else
    gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (buffer),
                                  self->goal == GOAL_STRIP ? 0 : 0.15, self->goal == GOAL_STRIP, 1,
                                  0);
  self->goal = GOAL_NONE;
}

static void
settled (GtkTextView *view)
{
  EspTranscript *self = ESP_TRANSCRIPT (view);

  apply_marks (self);
  if (self->goal != GOAL_NONE)
    scroll_to_goal (self);
}

static void
toggle_fold (GtkToggleButton *button, EspTranscript *self)
{
  gboolean open = gtk_toggle_button_get_active (button);
  guint fold;

  if (!g_ptr_array_find (self->togglers, button, &fold))
    return;

  adw_button_content_set_icon_name (ADW_BUTTON_CONTENT (gtk_button_get_child (GTK_BUTTON (button))),
                                    open ? "pan-down-symbolic" : "pan-end-symbolic");
  esp_typesetter_set_open (self->typesetter, fold, open);
  esp_typesetter_run (self->typesetter);
}

static GtkWidget *
make_button (GType type, const char *icon_name, const char *label)
{
  GtkWidget *button = g_object_new (
      type, "child",
      g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", icon_name, "label", label, NULL),
      "focus-on-click", FALSE, NULL);

  gtk_widget_set_cursor_from_name (button, "default");
  esp_widget_set_name (button, label);

  return button;
}

static GtkWidget *
make_toggler (EspTranscript *self, const EspStrip *strip)
{
  gboolean open = esp_typesetter_is_open (self->typesetter, strip->opens);
  GtkWidget *button = make_button (GTK_TYPE_TOGGLE_BUTTON,
                                   open ? "pan-down-symbolic" : "pan-end-symbolic", strip->label);

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), open);
  g_signal_connect (button, "toggled", G_CALLBACK (toggle_fold), self);
  self->togglers->pdata[strip->opens] = button;

  return button;
}

/* A widget in a text view gets the size that it asks for, and no more. */
static void
fit_picture (EspTranscript *self, GtkPicture *picture)
{
  GdkPaintable *paintable = gtk_picture_get_paintable (picture);
  int room = gtk_widget_get_width (GTK_WIDGET (self)) - 3 * ESP_TEXT_MARGIN;
  int width = MIN (gdk_paintable_get_intrinsic_width (paintable), room > 0 ? room : USUAL_WIDTH);

  gtk_widget_set_size_request (
      GTK_WIDGET (picture), width,
      (int) (width / gdk_paintable_get_intrinsic_aspect_ratio (paintable)));
}

static GtkWidget *
make_widget (GtkTextView *view, const EspStrip *strip)
{
  EspTranscript *self = ESP_TRANSCRIPT (view);
  gboolean earlier = strip->type == ESP_STRIP_EARLIER;
  GtkWidget *widget;

  if (strip->type == ESP_STRIP_FOLD)
    return make_toggler (self, strip);

  if (strip->type == ESP_STRIP_PICTURE)
    {
      widget = g_object_new (GTK_TYPE_PICTURE, "paintable", strip->picture, NULL);
      esp_widget_set_name (widget, strip->label);
      fit_picture (self, GTK_PICTURE (widget));
      return widget;
    }

  widget =
      make_button (GTK_TYPE_BUTTON, earlier ? "go-up-symbolic" : "go-down-symbolic", strip->label);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (widget),
                                           earlier ? "reader.extend(-1)" : "reader.extend(1)");

  return widget;
}

static guint
find_first_strip (const EspScript *script, guint32 id)
{
  for (guint i = 0; i < script->strips->len; i++)
    {
      const EspStrip *strip = &g_array_index (script->strips, EspStrip, i);

      if (strip->type == ESP_STRIP_SENDER && esp_script_get_post (script, strip)->item->id == id)
        return i;
    }

  return script->current;
}

void
esp_transcript_show (EspTranscript *self, EspScript *script, guint32 id)
{
  static const EspTypesetterHooks hooks = { make_widget, settled };

  /* A button that is about to go must not take the focus with it. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self));

  g_clear_pointer (&self->typesetter, esp_typesetter_free);
  g_clear_pointer (&self->script, esp_script_free);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_ptr_array_set_size (self->togglers, 0);
  self->points_out = FALSE;
  if (script == NULL)
    {
      gtk_text_buffer_set_text (get_buffer (self), "", 0);
      return;
    }

  self->script = script;
  self->goal = GOAL_STRIP;
  self->goal_strip = find_first_strip (script, id);
  g_ptr_array_set_size (self->togglers, (int) script->n_folds + 1);
  self->typesetter = esp_typesetter_new (GTK_TEXT_VIEW (self), script, &hooks);
  esp_typesetter_run (self->typesetter);
}

EspConversation *
esp_transcript_get_conversation (EspTranscript *self)
{
  return self->script != NULL ? self->script->conversation : NULL;
}

void
esp_transcript_mark (EspTranscript *self, GPtrArray *found)
{
  g_return_if_fail (self->script != NULL && found->len == self->script->conversation->posts->len);

  g_clear_pointer (&self->found, g_ptr_array_unref);
  self->found = g_ptr_array_ref (found);
  self->points_out = FALSE;
  if (esp_typesetter_is_settled (self->typesetter))
    apply_marks (self);
}

void
esp_transcript_go_to (EspTranscript *self, guint post, EspSpan span, gboolean point_out)
{
  const EspStrip *strip = esp_typesetter_find_byte (self->typesetter, post, span.start);
  GtkToggleButton *toggler;

  if (strip == NULL)
    return;

  self->goal = GOAL_SPAN;
  self->goal_post = post;
  self->goal_span = span;
  self->points_out = point_out;
  if ((toggler = self->togglers->pdata[strip->fold]) != NULL)
    gtk_toggle_button_set_active (toggler, TRUE);
  esp_typesetter_set_open (self->typesetter, strip->fold, TRUE);
  esp_typesetter_run (self->typesetter);
}

static const EspStrip *
get_strip_at (EspTranscript *self, double x, double y)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GtkTextIter iter;
  int across, down;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &across,
                                         &down);
  if (self->typesetter == NULL
      || !gtk_text_view_get_iter_at_position (view, &iter, NULL, across, down))
    return NULL;

  return esp_typesetter_get_strip_at (self->typesetter, &iter);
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
  const EspPost *post = strip != NULL ? esp_script_get_post (self->script, strip) : NULL;

  if (post == NULL || post == self->script->conversation->current
      || (strip->type != ESP_STRIP_SENDER && strip->type != ESP_STRIP_DATE))
    return 0;

  return post->item->id;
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
  if (n_presses == 1 && !gtk_text_buffer_get_has_selection (get_buffer (self)))
    activate_strip (self, get_strip_at (self, x, y));
}

static gboolean
activate_at_cursor (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  EspTranscript *self = ESP_TRANSCRIPT (widget);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));

  return self->typesetter != NULL && gtk_widget_is_focus (widget)
         && activate_strip (self, esp_typesetter_get_strip_at (self->typesetter, &iter));
}

static void
hover (EspTranscript *self, double x, double y)
{
  const EspStrip *strip = get_strip_at (self, x, y);
  gboolean acts = get_target (strip) != NULL || get_headed_item (self, strip) != 0;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), acts ? "pointer" : "text");
}

static gboolean
esp_transcript_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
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

static void
fit_pictures_in (EspTranscript *self, GtkWidget *widget)
{
  if (GTK_IS_PICTURE (widget))
    fit_picture (self, GTK_PICTURE (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    fit_pictures_in (self, child);
}

static gboolean
fit_pictures (gpointer data)
{
  EspTranscript *self = data;

  self->fitting = 0;
  fit_pictures_in (self, data);

  return G_SOURCE_REMOVE;
}

static void
esp_transcript_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  EspTranscript *self = ESP_TRANSCRIPT (widget);

  GTK_WIDGET_CLASS (esp_transcript_parent_class)->size_allocate (widget, width, height, baseline);
  if (self->fitting == 0 && self->script != NULL && g_hash_table_size (self->script->pictures) > 0)
    self->fitting = g_idle_add (fit_pictures, self);
}

static void
repaint (EspTranscript *self)
{
  if (self->script != NULL)
    esp_text_tags_paint (GTK_TEXT_VIEW (self));
}

static void
esp_transcript_dispose (GObject *object)
{
  EspTranscript *self = ESP_TRANSCRIPT (object);

  g_clear_handle_id (&self->fitting, g_source_remove);
  g_clear_pointer (&self->typesetter, esp_typesetter_free);
  g_clear_pointer (&self->script, esp_script_free);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_clear_pointer (&self->togglers, g_ptr_array_unref);

  G_OBJECT_CLASS (esp_transcript_parent_class)->dispose (object);
}

static void
esp_transcript_class_init (EspTranscriptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_transcript_dispose;
  widget_class->query_tooltip = esp_transcript_query_tooltip;
  widget_class->size_allocate = esp_transcript_size_allocate;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, activate_at_cursor, NULL);
}

static void
esp_transcript_init (EspTranscript *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->togglers = g_ptr_array_new ();
  g_object_set (self, "editable", FALSE, "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                "left-margin", ESP_TEXT_MARGIN, "right-margin", ESP_TEXT_MARGIN, "top-margin",
                ESP_TEXT_MARGIN, "bottom-margin", ESP_TEXT_MARGIN, "pixels-below-lines", 2,
                "pixels-inside-wrap", 2, "has-tooltip", TRUE, NULL);
  g_signal_connect_swapped (click, "released", G_CALLBACK (release), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (hover), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (repaint), self,
                           G_CONNECT_SWAPPED);
}
