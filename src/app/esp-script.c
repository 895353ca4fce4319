#include "config.h"

#include "app/esp-script.h"

#include <glib/gi18n.h>

#include "app/esp-format.h"
#include "app/esp-pictures.h"
#include "readers/esp-lack.h"

/* People named on one line; the rest are counted. */
#define RECIPIENTS_MAX 6

/* Folds in one post. Each is a widget, so later quotations stay open. */
#define FOLDS_MAX 24

static void
strip_clear (gpointer data)
{
  g_free (((EspStrip *) data)->label);
}

void
esp_script_free (EspScript *self)
{
  g_array_unref (self->strips);
  g_hash_table_unref (self->pictures);
  esp_conversation_unref (self->conversation);
  g_free (self);
}

const EspPost *
esp_script_get_post (const EspScript *self, const EspStrip *strip)
{
  return self->conversation->posts->pdata[strip->post];
}

/* Takes the strip's label. */
static void
add (EspScript *self, EspStrip strip)
{
  if (strip.type == ESP_STRIP_TEXT)
    strip.n_characters =
        (int) g_utf8_strlen (esp_script_get_post (self, &strip)->text + strip.run->start,
                             (gssize) (strip.run->end - strip.run->start));
  else
    strip.n_characters = strip.type < ESP_STRIP_PICTURE ? (int) g_utf8_strlen (strip.label, -1) : 1;
  g_array_append_val (self->strips, strip);
}

static void
add_space (EspScript *self, guint post, guint fold, const char *space)
{
  add (self, (EspStrip){ ESP_STRIP_SPACE, post, fold, .label = g_strdup (space) });
}

static void
append_people (GString *lines, const char *heading, const GPtrArray *people)
{
  guint n_left = people->len - MIN (people->len, RECIPIENTS_MAX);

  for (guint i = 0; i < people->len - n_left; i++)
    {
      const EspPerson *person = people->pdata[i];

      g_string_append_printf (lines, "%s %s", i == 0 ? heading : ",",
                              person->name != NULL ? person->name : person->address);
    }
  if (n_left > 0)
    g_string_append_printf (g_string_append_c (lines, ' '),
                            ngettext ("and %u other", "and %u others", n_left), n_left);
  if (people->len > 0)
    g_string_append_c (lines, '\n');
}

char *
esp_script_list_recipients (const EspRecord *record)
{
  GString *lines = g_string_new (NULL);

  append_people (lines, _ ("To:"), record->to);
  append_people (lines, _ ("Cc:"), record->cc);

  return g_string_free (lines, FALSE);
}

static void
add_heading (EspScript *self, guint place, const EspPost *post)
{
  const EspRecord *record = post->item->record;
  g_autofree char *recipients = esp_script_list_recipients (record);

  if (self->conversation->posts->len > 1)
    {
      g_autofree char *date = esp_format_date_long (record->date);

      add (self, (EspStrip){ ESP_STRIP_SENDER, place, .label = esp_format_sender (record) });
      add (self,
           (EspStrip){ ESP_STRIP_DATE, place, .label = g_strdup_printf ("\u2003%s\n", date) });
    }
  if (post == self->conversation->current && *recipients != '\0')
    add (self, (EspStrip){ ESP_STRIP_NOTE, place, .label = g_steal_pointer (&recipients) });
  if (record->lack != NULL)
    add (self, (EspStrip){ ESP_STRIP_NOTE, place,
                           .label = g_strconcat (esp_lack_describe (record->lack), "\n", NULL) });
}

static void
add_fold (EspScript *self, guint place, const EspFold *fold)
{
  const char *label = fold->is_attached ? _ ("Text of Attachments") : _ ("Quoted Text");

  add (self,
       (EspStrip){ ESP_STRIP_FOLD, place, .label = g_strdup (label), .opens = ++self->n_folds });
  add_space (self, place, self->n_folds, "\n");
}

/* Each picture is shown once: it is taken out of @unshown. */
static void
add_picture (EspScript *self, EspStrip strip, const EspAttachment *attachment, GHashTable *unshown)
{
  strip.type = ESP_STRIP_PICTURE;
  strip.picture = g_hash_table_lookup (self->pictures, attachment);
  strip.label = g_strdup (attachment->name);
  add (self, strip);
  g_hash_table_remove (unshown, attachment);
}

static const EspAttachment *
find_picture (GHashTable *unshown, const char *content_id)
{
  GHashTableIter iter;
  gpointer attachment;

  for (g_hash_table_iter_init (&iter, unshown); g_hash_table_iter_next (&iter, &attachment, NULL);)
    if (g_strcmp0 (((const EspAttachment *) attachment)->content_id, content_id) == 0)
      return attachment;

  return NULL;
}

static void
add_runs (EspScript *self, guint place, const EspPost *post, GHashTable *unshown)
{
  guint last_fold = 0;

  for (guint i = 0; i < post->runs->len; i++)
    {
      const EspRun *run = &g_array_index (post->runs, EspRun, i);
      gboolean folded = run->fold > 0 && (run->fold <= FOLDS_MAX || run->fold == post->folds->len);
      EspStrip strip = { ESP_STRIP_TEXT, place, .run = run };
      const EspAttachment *attachment;

      if (folded && run->fold != last_fold)
        add_fold (self, place, &g_array_index (post->folds, EspFold, run->fold - 1));
      last_fold = run->fold;
      strip.fold = folded ? self->n_folds : 0;

      if (run->picture == NULL)
        add (self, strip);
      else if ((attachment = find_picture (unshown, run->picture->target)) != NULL)
        {
          if (run->start > 0 && post->text[run->start - 1] != '\n')
            add_space (self, place, strip.fold, "\n");
          add_picture (self, strip, attachment, unshown);
          add_space (self, place, strip.fold, "\n");
        }
      if (run->breaks_line)
        add_space (self, place, strip.fold, "\n");
    }
}

static void
add_post (EspScript *self, guint place)
{
  const EspPost *post = self->conversation->posts->pdata[place];
  const GPtrArray *attachments = post->rich->attachments;
  g_autoptr (GHashTable) unshown = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < attachments->len; i++)
    if (g_hash_table_contains (self->pictures, attachments->pdata[i]))
      g_hash_table_add (unshown, attachments->pdata[i]);

  if (post == self->conversation->current)
    self->current = self->strips->len;
  add_heading (self, place, post);
  add_runs (self, place, post, unshown);

  for (guint i = 0; i < attachments->len; i++)
    if (g_hash_table_contains (unshown, attachments->pdata[i]))
      {
        add_space (self, place, 0, "\n\n");
        add_picture (self, (EspStrip){ .post = place }, attachments->pdata[i], unshown);
      }
}

EspScript *
esp_script_new (EspConversation *conversation, GCancellable *cancellable)
{
  EspScript *self = g_new0 (EspScript, 1);
  guint last = conversation->posts->len - 1;
  g_autofree char *n_earlier = esp_format_count (conversation->n_earlier);
  g_autofree char *n_later = esp_format_count (conversation->n_later);

  self->conversation = esp_conversation_ref (conversation);
  self->pictures = esp_pictures_decode (conversation, cancellable);
  self->strips = g_array_new (FALSE, FALSE, sizeof (EspStrip));
  g_array_set_clear_func (self->strips, strip_clear);

  if (conversation->n_earlier > 0)
    add (self,
         (EspStrip){ ESP_STRIP_EARLIER, .label = g_strdup_printf (
                                            ngettext ("%s Earlier Message", "%s Earlier Messages",
                                                      conversation->n_earlier),
                                            n_earlier) });
  for (guint i = 0; i <= last; i++)
    {
      if (self->strips->len > 0)
        add_space (self, i, 0, "\n\n");
      add_post (self, i);
    }
  if (conversation->n_later > 0)
    {
      add_space (self, last, 0, "\n\n");
      add (self,
           (EspStrip){ ESP_STRIP_LATER, last,
                       .label = g_strdup_printf (ngettext ("%s Later Message", "%s Later Messages",
                                                           conversation->n_later),
                                                 n_later) });
    }

  return self;
}
