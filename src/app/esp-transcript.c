#include "app/esp-transcript.h"

#include "app/esp-text-tags.h"
#include "app/esp-transcript-links.h"
#include "app/esp-typesetter.h"
#include "app/esp-widgets.h"

/* Pixels: a picture's width until the view has one. */
#define USUAL_WIDTH 320

/* Shares of the view's height left clear above a post, and around a mark. */
#define STRIP_MARGIN 0.015
#define SPAN_MARGIN 0.15

/* Frames. After them the owner's own scrolling is no longer overruled. */
#define PURSUITS_MAX 30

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
  int pursuits; /* Frames left in which to bring the cursor into view. */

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

static gboolean
shows_cursor (GtkTextView *view)
{
  GdkRectangle visible, cursor;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);

  return cursor.y >= visible.y && cursor.y + cursor.height <= visible.y + visible.height;
}

/* Until a long text is laid out the view only guesses its heights, and may scroll short. */
static gboolean
pursue_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  EspTranscript *self = ESP_TRANSCRIPT (widget);

  if (--self->pursuits <= 0 || shows_cursor (GTK_TEXT_VIEW (self)))
    {
      self->pursuits = 0;
      return G_SOURCE_REMOVE;
    }

  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self),
                                gtk_text_buffer_get_insert (get_buffer (self)), SPAN_MARGIN, FALSE,
                                0, 0);

  return G_SOURCE_CONTINUE;
}

static void
scroll_to_goal (EspTranscript *self)
{
  GtkTextBuffer *buffer = get_buffer (self);
  gboolean to_top = self->goal == GOAL_STRIP;
  GtkTextIter iter;

  if (to_top)
    esp_typesetter_locate_strip (self->typesetter, self->goal_strip, &iter);
  else
    esp_typesetter_locate_byte (self->typesetter, self->goal_post, self->goal_span.start, &iter);
  self->goal = GOAL_NONE;

  gtk_text_buffer_place_cursor (buffer, &iter);
  if (gtk_text_iter_is_start (&iter))
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)), 0);
  else
    gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (buffer),
                                  to_top ? STRIP_MARGIN : SPAN_MARGIN, to_top, 1, 0);
  if (!to_top && self->pursuits == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), pursue_cursor, NULL, NULL);
  if (!to_top)
    self->pursuits = PURSUITS_MAX;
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

gboolean
esp_transcript_is_pointing (EspTranscript *self)
{
  return self->points_out;
}

void
esp_transcript_stop_pointing (EspTranscript *self)
{
  self->points_out = FALSE;
}

const EspStrip *
esp_transcript_get_strip (EspTranscript *self, const GtkTextIter *iter)
{
  return self->typesetter != NULL ? esp_typesetter_get_strip_at (self->typesetter, iter) : NULL;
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

/* When lines above the top one get their heights, a text view shifts its text to keep that line in
 * place, even if its adjustment cannot follow. The start of the text would then be out of reach. */
static void
follow_adjustment (GtkTextView *view)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  GdkRectangle visible;

  gtk_text_view_get_visible_rect (view, &visible);
  if (visible.y > gtk_adjustment_get_value (adjustment) + 1)
    g_signal_emit_by_name (adjustment, "value-changed");
}

static void
esp_transcript_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  EspTranscript *self = ESP_TRANSCRIPT (widget);

  GTK_WIDGET_CLASS (esp_transcript_parent_class)->size_allocate (widget, width, height, baseline);
  follow_adjustment (GTK_TEXT_VIEW (self));
  if (self->fitting == 0 && self->script != NULL && g_hash_table_size (self->script->pictures) > 0)
    self->fitting = g_idle_add (fit_pictures, self);
}

/* A text view finishes laying out as it draws, and may then move its adjustment. The scrollbar is
 * drawn next in the same frame, and would have no place for its slider: GTK warns and skips it. */
static void
esp_transcript_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkWidget *scrollbar =
      gtk_scrolled_window_get_vscrollbar (GTK_SCROLLED_WINDOW (gtk_widget_get_parent (widget)));
  GtkAllocation place;

  GTK_WIDGET_CLASS (esp_transcript_parent_class)->snapshot (widget, snapshot);
  if (!gtk_widget_get_mapped (scrollbar))
    return;

  gtk_widget_get_allocation (scrollbar, &place);
  gtk_widget_size_allocate (scrollbar, &place, -1);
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
  widget_class->size_allocate = esp_transcript_size_allocate;
  widget_class->snapshot = esp_transcript_snapshot;
}

static void
esp_transcript_init (EspTranscript *self)
{
  self->togglers = g_ptr_array_new ();
  g_object_set (self, "editable", FALSE, "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                "left-margin", ESP_TEXT_MARGIN, "right-margin", ESP_TEXT_MARGIN, "top-margin",
                ESP_TEXT_MARGIN, "bottom-margin", ESP_TEXT_MARGIN, "pixels-below-lines", 2,
                "pixels-inside-wrap", 2, NULL);
  esp_transcript_enable_links (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (repaint), self,
                           G_CONNECT_SWAPPED);
}
