#include "config.h"

#include "app/esp-reader.h"

#include <glib/gi18n.h>

#include "app/esp-attachment-bar.h"
#include "app/esp-finder.h"
#include "app/esp-launch.h"
#include "app/esp-settings.h"
#include "app/esp-widgets.h"

/* Messages shown on either side of the current one at first, and how many more each click brings:
 * seeing a whole thread, against the time that each selection takes. */
#define FIRST_REACH 6
#define FURTHER_REACH 30

struct _EspReader
{
  EspPane parent_instance;

  GtkWidget *notice, *unpack_button;
  GtkLabel *notice_label;
  EspFinder *finder;
  EspTranscript *transcript;
  EspAttachmentBar *attachments;

  GSimpleActionGroup *actions;
  EspReach reach;
  guint32 anchor;  /* The item to keep in sight as more of the thread comes, or 0. */
  EspSpan passage; /* To point out once the item is shown; empty if none. */
};

G_DEFINE_FINAL_TYPE (EspReader, esp_reader, ESP_TYPE_PANE)

/* NULL while another item than the session's is still on screen. */
static EspConversation *
get_conversation (EspReader *self)
{
  EspConversation *shown = esp_transcript_get_conversation (self->transcript);

  return shown != NULL && shown->current->item->id == self->reach.id ? shown : NULL;
}

static void
update_notice (EspReader *self, const EspConversation *conversation)
{
  EspOriginalState original = conversation != NULL ? conversation->original : ESP_ORIGINAL_AT_HAND;

  /* Once a sync has found the item missing, its header says so. */
  gtk_widget_set_visible (self->notice, original != ESP_ORIGINAL_AT_HAND
                                            && !conversation->current->item->missing);
  gtk_widget_set_visible (self->unpack_button, original == ESP_ORIGINAL_PACKED);
  gtk_widget_set_sensitive (self->unpack_button, TRUE);
  gtk_label_set_text (self->notice_label,
                      original == ESP_ORIGINAL_PACKED
                          ? _ ("Formatting and attachments are in a large compressed file.")
                          : _ ("The original is missing. This is the text that Espalier kept."));
}

static void
point_out_passage (EspReader *self)
{
  const EspConversation *conversation = get_conversation (self);
  guint post;

  if (conversation == NULL || self->passage.end == 0)
    return;

  g_ptr_array_find (conversation->posts, conversation->current, &post);
  esp_transcript_go_to (self->transcript, post, self->passage, TRUE);
  self->passage = (EspSpan){ 0 };
}

/* Takes @script, which may be NULL. */
static void
show (EspReader *self, EspScript *script)
{
  EspConversation *conversation = script != NULL ? script->conversation : NULL;

  esp_transcript_show (self->transcript, script, self->anchor);
  esp_attachment_bar_show (self->attachments, esp_pane_get_session (self), conversation);
  update_notice (self, conversation);
  esp_finder_refresh (self->finder, self->anchor == 0 && self->passage.end == 0);
  self->anchor = 0;
}

static gpointer
load (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (EspConversation) conversation =
      esp_archive_load_conversation (archive, input, cancellable, &failure);

  /* An item that has just been forgotten leaves the reader empty. */
  if (failure != NULL && !g_error_matches (failure, ESP_ERROR, ESP_ERROR_NOT_FOUND))
    g_propagate_error (error, g_steal_pointer (&failure));

  return conversation != NULL ? esp_script_new (conversation, cancellable) : NULL;
}

static void
show_loaded (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspReader *self = owner;
  g_autoptr (EspScript) script = result;
  const EspConversation *shown = esp_transcript_get_conversation (self->transcript);

  /* New mail elsewhere in the archive must not move the page that is being read. */
  if (script == NULL || shown == NULL || !esp_conversation_equal (script->conversation, shown))
    show (self, g_steal_pointer (&script));
  point_out_passage (self);
}

static const EspJob load_job = { load, show_loaded, g_free, (GDestroyNotify) esp_script_free };

static void
esp_reader_read_ahead (EspPane *pane, guint32 id)
{
  EspReach reach = { id, FIRST_REACH, FIRST_REACH };

  esp_pane_read_ahead (pane, &load_job, id, g_memdup2 (&reach, sizeof reach));
}

static void
esp_reader_reload (EspPane *pane)
{
  EspReader *self = ESP_READER (pane);

  if (self->reach.id != 0)
    esp_pane_read (self, &load_job, g_memdup2 (&self->reach, sizeof self->reach));
  else
    show (self, NULL);
}

static void
follow_current (EspReader *self)
{
  self->reach =
      (EspReach){ esp_session_get_current (esp_pane_get_session (self)), FIRST_REACH, FIRST_REACH };
  self->anchor = 0;
  self->passage = (EspSpan){ 0 };
  esp_pane_move_on (self);
}

static void
extend (GSimpleAction *action, GVariant *direction, gpointer data)
{
  EspReader *self = data;
  const EspConversation *conversation = get_conversation (self);
  gboolean earlier = g_variant_get_int32 (direction) < 0;
  const EspPost *edge;

  if (conversation == NULL)
    return;

  edge = conversation->posts->pdata[earlier ? 0 : conversation->posts->len - 1];
  self->anchor = edge->item->id;
  *(earlier ? &self->reach.before : &self->reach.after) += FURTHER_REACH;
  esp_pane_reload (self);
}

static void
unpack (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspReader *self = data;

  self->reach.unpack = TRUE;
  gtk_widget_set_sensitive (self->unpack_button, FALSE);
  gtk_label_set_text (self->notice_label, _ ("Unpacking…"));
  esp_pane_reload (self);
}

static void
bring_up (EspReader *self)
{
  GtkWidget *tabs = gtk_widget_get_parent (GTK_WIDGET (self));

  if (GTK_IS_STACK (tabs))
    gtk_stack_set_visible_child (GTK_STACK (tabs), GTK_WIDGET (self));
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (ESP_READER (data)->reach.id == 0)
    return;

  bring_up (data);
  esp_finder_open (ESP_READER (data)->finder);
}

static void
go_to_mark (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  esp_finder_go_to_mark (ESP_READER (data)->finder);
}

static void
show_passage (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  EspReader *self = data;
  guint64 start, end;
  guint32 id;

  g_variant_get (parameter, "(utt)", &id, &start, &end);
  if (id != self->reach.id)
    return;

  self->passage = (EspSpan){ start, end };
  bring_up (self);
  point_out_passage (self);
}

static void
follow_link (GSimpleAction *action, GVariant *target, gpointer data)
{
  esp_launch_link (esp_pane_get_session (data), data, g_variant_get_string (target, NULL));
}

void
esp_reader_share_actions (EspReader *self, GtkWidget *window)
{
  gtk_widget_insert_action_group (window, "reader", G_ACTION_GROUP (self->actions));
  esp_widget_add_shortcut (window, "<Control><Shift>f", "reader.find");
}

static void
esp_reader_dispose (GObject *object)
{
  g_clear_object (&ESP_READER (object)->actions);

  G_OBJECT_CLASS (esp_reader_parent_class)->dispose (object);
}

static void
esp_reader_class_init (EspReaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_reader_dispose;
  ESP_PANE_CLASS (klass)->reload = esp_reader_reload;
  ESP_PANE_CLASS (klass)->read_ahead = esp_reader_read_ahead;

  g_type_ensure (ESP_TYPE_ATTACHMENT_BAR);
  g_type_ensure (ESP_TYPE_FINDER);
  g_type_ensure (ESP_TYPE_TRANSCRIPT);
  gtk_widget_class_set_css_name (widget_class, "reader");
  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-reader.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspReader, notice);
  gtk_widget_class_bind_template_child (widget_class, EspReader, notice_label);
  gtk_widget_class_bind_template_child (widget_class, EspReader, unpack_button);
  gtk_widget_class_bind_template_child (widget_class, EspReader, finder);
  gtk_widget_class_bind_template_child (widget_class, EspReader, transcript);
  gtk_widget_class_bind_template_child (widget_class, EspReader, attachments);
}

static void
esp_reader_init (EspReader *self)
{
  static const GActionEntry entries[] = {
    { "extend", extend, "i" },
    { "find", find },
    { "follow-link", follow_link, "s" },
    { "go-to-mark", go_to_mark },
    { "show-passage", show_passage, "(utt)" },
    { "unpack", unpack },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  esp_widget_add_shortcut (self, "<Control>f", "reader.find");
}

GtkWidget *
esp_reader_new (EspSession *session)
{
  EspReader *self = esp_pane_new (ESP_TYPE_READER, session, ESP_DEPENDS_ON_OBJECTS);

  esp_finder_attach (self->finder, session, self->transcript);
  esp_pane_watch (self, "current-changed", G_CALLBACK (follow_current));
  follow_current (self);

  return GTK_WIDGET (self);
}
