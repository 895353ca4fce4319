#include "app/esp-typesetter.h"

#include "app/esp-text-tags.h"

/* Work between two turns of the main loop, in characters: a few milliseconds' worth. Each turn
 * costs a frame, so smaller slices make a long text late. A strip and a widget count as so many
 * more. */
#define SLICE 65536
#define STRIP_COST 100
#define WIDGET_COST 3000

struct _EspTypesetter
{
  GtkTextView *view;
  GtkTextBuffer *buffer;
  const EspScript *script;
  const EspTypesetterHooks *hooks;

  gboolean *open;  /* By fold. Number 0, which is no fold, is open. */
  gboolean *shown; /* By strip. */
  int *offsets;    /* Likewise, in characters; right for the strips up to next. */
  GArray *texts;   /* The places of the strips of text, as guint. */
  guint next;
  guint idle;
};

static const EspStrip *
get_strip (const EspTypesetter *self, guint place)
{
  return &g_array_index (self->script->strips, EspStrip, place);
}

EspTypesetter *
esp_typesetter_new (GtkTextView *view, const EspScript *script, const EspTypesetterHooks *hooks)
{
  EspTypesetter *self = g_new0 (EspTypesetter, 1);

  *self = (EspTypesetter){ view, esp_text_tags_new_buffer (), script, hooks };
  self->open = g_new0 (gboolean, script->n_folds + 1);
  self->open[0] = TRUE;
  self->shown = g_new0 (gboolean, script->strips->len + 1);
  self->offsets = g_new0 (int, script->strips->len + 1);
  self->texts = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < script->strips->len; i++)
    if (get_strip (self, i)->type == ESP_STRIP_TEXT)
      g_array_append_val (self->texts, i);

  gtk_text_view_set_buffer (view, self->buffer);
  esp_text_tags_paint (view);

  return self;
}

void
esp_typesetter_free (EspTypesetter *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  g_object_unref (self->buffer);
  g_array_unref (self->texts);
  g_free (self->open);
  g_free (self->shown);
  g_free (self->offsets);
  g_free (self);
}

static void
insert (EspTypesetter *self, const EspStrip *strip, int offset)
{
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  /* A copy: whatever length it is given, GTK 4.8 sends a screen reader all up to the NUL. */
  if (strip->type == ESP_STRIP_TEXT)
    text = g_strndup (esp_script_get_post (self->script, strip)->flowed + strip->run->start,
                      strip->run->end - strip->run->start);

  gtk_text_buffer_get_iter_at_offset (self->buffer, &end, offset);
  if (strip->type >= ESP_STRIP_PICTURE)
    gtk_text_view_add_child_at_anchor (self->view, self->hooks->make_widget (self->view, strip),
                                       gtk_text_buffer_create_child_anchor (self->buffer, &end));
  else
    gtk_text_buffer_insert (self->buffer, &end, text != NULL ? text : strip->label, -1);

  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset (self->buffer, &end, offset + strip->n_characters);
  esp_text_tags_apply (self->view, self->script, strip, &start, &end);

  /* The cursor would ride along at the end, and the view lays out its line after each change. */
  if (offset == 0)
    gtk_text_buffer_place_cursor (self->buffer, &start);
}

static void
take_out (EspTypesetter *self, const EspStrip *strip, int offset)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset (self->buffer, &end, offset + strip->n_characters);
  gtk_text_buffer_delete (self->buffer, &start, &end);
}

static gboolean
work (gpointer data)
{
  EspTypesetter *self = data;
  int cost = 0;

  while (!esp_typesetter_is_settled (self))
    {
      guint place = self->next;
      const EspStrip *strip = get_strip (self, place);
      gboolean wanted = self->open[strip->fold];

      if (wanted != self->shown[place])
        {
          if (cost > SLICE)
            return G_SOURCE_CONTINUE;
          cost +=
              strip->n_characters + (strip->type >= ESP_STRIP_PICTURE ? WIDGET_COST : STRIP_COST);
          (wanted ? insert : take_out) (self, strip, self->offsets[place]);
        }
      self->shown[place] = wanted;
      self->offsets[++self->next] = self->offsets[place] + (wanted ? strip->n_characters : 0);
    }

  self->idle = 0;
  self->hooks->settled (self->view);

  return G_SOURCE_REMOVE;
}

void
esp_typesetter_run (EspTypesetter *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  self->next = 0;

  /* Ahead of the view's own laying out, which for a long text would keep it waiting. */
  if (work (self))
    self->idle = g_idle_add_full (GTK_TEXT_VIEW_PRIORITY_VALIDATE - 1, work, self, NULL);
}

gboolean
esp_typesetter_is_settled (const EspTypesetter *self)
{
  return self->next == self->script->strips->len;
}

void
esp_typesetter_set_open (EspTypesetter *self, guint fold, gboolean open)
{
  self->open[fold] = open;
}

gboolean
esp_typesetter_is_open (const EspTypesetter *self, guint fold)
{
  return self->open[fold];
}

/* The first strip of text that ends after the byte; failing that the post's last, or G_MAXUINT. */
static guint
find_byte (const EspTypesetter *self, guint post, gsize byte)
{
  const guint *texts = (const guint *) self->texts->data;
  guint low = 0, high = self->texts->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const EspStrip *strip = get_strip (self, texts[middle]);

      if (strip->post < post || (strip->post == post && strip->run->end <= byte))
        low = middle + 1;
      else
        high = middle;
    }

  if (low < self->texts->len && get_strip (self, texts[low])->post == post)
    return texts[low];

  return low > 0 && get_strip (self, texts[low - 1])->post == post ? texts[low - 1] : G_MAXUINT;
}

const EspStrip *
esp_typesetter_find_byte (const EspTypesetter *self, guint post, gsize byte)
{
  guint place = find_byte (self, post, byte);

  return place != G_MAXUINT ? get_strip (self, place) : NULL;
}

void
esp_typesetter_locate_strip (const EspTypesetter *self, guint strip, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_offset (self->buffer, iter, self->offsets[strip]);
}

void
esp_typesetter_locate_byte (const EspTypesetter *self, guint post, gsize byte, GtkTextIter *iter)
{
  guint place = find_byte (self, post, byte);
  const EspStrip *strip;
  gsize start;

  esp_typesetter_locate_strip (self, place != G_MAXUINT ? place : 0, iter);
  if (place == G_MAXUINT || !self->shown[place])
    return;

  strip = get_strip (self, place);
  start = strip->run->start;
  gtk_text_iter_forward_chars (
      iter, (int) g_utf8_strlen (esp_script_get_post (self->script, strip)->text + start,
                                 (gssize) (CLAMP (byte, start, strip->run->end) - start)));
}

const EspStrip *
esp_typesetter_get_strip_at (const EspTypesetter *self, const GtkTextIter *iter)
{
  int offset = gtk_text_iter_get_offset (iter);
  guint low = 0, high = self->next;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (self->offsets[middle + 1] <= offset)
        low = middle + 1;
      else
        high = middle;
    }

  return low < self->next ? get_strip (self, low) : NULL;
}
