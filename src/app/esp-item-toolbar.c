/* Each action reads the item afresh, so it can never act on one that was current a moment ago. */

#include "config.h"

#include "app/esp-item-toolbar.h"

#include "app/esp-launch.h"
#include "app/esp-print.h"
#include "app/esp-settings.h"
#include "archive/esp-hand-over.h"

struct _EspItemToolbar
{
  EspPane parent_instance;

  GSimpleActionGroup *actions;
  GCancellable *looking;

  GtkWidget *bar, *reply_button;
};

typedef void (*Deed) (EspItemToolbar *self, EspConversation *conversation);

typedef struct
{
  EspReach reach;
  Deed deed;
} Errand;

G_DEFINE_FINAL_TYPE (EspItemToolbar, esp_item_toolbar, ESP_TYPE_PANE)

static void
reply (EspItemToolbar *self, EspConversation *conversation)
{
  g_autofree char *address = NULL;

  if (!esp_item_is_mail (conversation->current->item))
    return;

  address = esp_post_make_reply (conversation->current);
  esp_launch_reply (esp_pane_get_session (self), GTK_WIDGET (self), address);
}

static void
print (EspItemToolbar *self, EspConversation *conversation)
{
  esp_print (esp_pane_get_session (self), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
             conversation);
}

static void
open_original (EspItemToolbar *self, EspConversation *conversation)
{
  const EspItem *item = conversation->current->item;

  if (item->record->url != NULL)
    esp_launch_link (esp_pane_get_session (self), GTK_WIDGET (self), item->record->url);
  else
    esp_launch_original (esp_pane_get_session (self), GTK_WIDGET (self), item->id);
}

static void
show_in_files (EspItemToolbar *self, EspConversation *conversation)
{
  const char *path = esp_item_get_path (conversation->current->item);

  if (path != NULL)
    esp_launch_folder (esp_pane_get_session (self), GTK_WIDGET (self), path);
}

static void
find_sender (EspItemToolbar *self, EspConversation *conversation)
{
  const GPtrArray *senders = conversation->current->item->record->from;
  const EspPerson *sender = senders->len > 0 ? senders->pdata[0] : NULL;
  g_autoptr (EspFormula) query = NULL;

  if (sender == NULL)
    return;

  query = esp_formula_new_text (ESP_FORMULA_VALUE, ESP_FIELD_FROM, ESP_MATCH_IS,
                                sender->address != NULL ? sender->address : sender->name);
  esp_session_set_query (esp_pane_get_session (self), query);
}

static const struct
{
  const char *name;
  Deed deed;
} deeds[] = {
  { "find-sender", find_sender },
  { "reply", reply },
  { "print", print },
  { "open-original", open_original },
  { "show-in-files", show_in_files },
};

static gpointer
load_post (EspArchive *archive, gpointer errand, GCancellable *cancellable, GError **error)
{
  return esp_archive_load_conversation (archive, &((Errand *) errand)->reach, cancellable, error);
}

static void
run_errand (gpointer owner, gpointer result, gpointer errand, const GError *error)
{
  g_autoptr (EspConversation) conversation = result;

  if (!esp_session_report (esp_pane_get_session (owner), error)
      && gtk_widget_get_root (owner) != NULL)
    ((Errand *) errand)->deed (owner, conversation);
}

static void
activate (GAction *action, GVariant *parameter, EspItemToolbar *self)
{
  static const EspJob job = { load_post, run_errand, g_free,
                              (GDestroyNotify) esp_conversation_unref };
  EspSession *session = esp_pane_get_session (self);
  Errand errand = { { esp_session_get_current (session) } };

  for (guint i = 0; i < G_N_ELEMENTS (deeds); i++)
    if (g_str_equal (g_action_get_name (action), deeds[i].name))
      errand.deed = deeds[i].deed;
  esp_task_read (&job, esp_session_get_archive (session), self, NULL,
                 g_memdup2 (&errand, sizeof errand));
}

static void
enable (EspItemToolbar *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

static void
offer (EspItemToolbar *self, const EspItem *item)
{
  gboolean has_file = item != NULL && esp_item_get_path (item) != NULL;

  enable (self, "find-sender", item != NULL && item->record->from->len > 0);
  enable (self, "print", item != NULL);
  enable (self, "reply", item != NULL && esp_item_is_mail (item));
  enable (self, "open-original",
          has_file || (item != NULL && (item->has_copy || item->record->url != NULL)));
  enable (self, "show-in-files", has_file);
  gtk_widget_set_visible (self->reply_button, item != NULL && esp_item_is_mail (item));
  gtk_widget_set_visible (self->bar, item != NULL);
}

static gpointer
load_item (EspArchive *archive, gpointer id, GCancellable *cancellable, GError **error)
{
  return esp_archive_load (archive, GPOINTER_TO_UINT (id), ESP_LOAD_PLACES, error);
}

static void
take_item (gpointer owner, gpointer result, gpointer id, const GError *error)
{
  g_autoptr (EspItem) item = result;

  offer (owner, item);
}

static void
follow_current (EspItemToolbar *self)
{
  static const EspJob job = { load_item, take_item, NULL, (GDestroyNotify) esp_item_free };
  EspSession *session = esp_pane_get_session (self);
  guint32 id = esp_session_get_current (session);

  esp_task_cancel (&self->looking);
  if (id != 0)
    esp_task_read (&job, esp_session_get_archive (session), self, &self->looking,
                   GUINT_TO_POINTER (id));
  else
    offer (self, NULL);
}

static void
esp_item_toolbar_dispose (GObject *object)
{
  EspItemToolbar *self = ESP_ITEM_TOOLBAR (object);

  esp_task_cancel (&self->looking);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (esp_item_toolbar_parent_class)->dispose (object);
}

static void
esp_item_toolbar_class_init (EspItemToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_item_toolbar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-item-toolbar.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspItemToolbar, bar);
  gtk_widget_class_bind_template_child (widget_class, EspItemToolbar, reply_button);
}

static void
esp_item_toolbar_init (EspItemToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  for (guint i = 0; i < G_N_ELEMENTS (deeds); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (deeds[i].name, NULL);

      g_signal_connect_object (action, "activate", G_CALLBACK (activate), self, 0);
      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
    }
}

GtkWidget *
esp_item_toolbar_new (EspSession *session, GtkWidget *window)
{
  EspItemToolbar *self = esp_pane_new (ESP_TYPE_ITEM_TOOLBAR, session, 0);

  gtk_widget_insert_action_group (window, "item", G_ACTION_GROUP (self->actions));
  esp_pane_watch (self, "current-changed", G_CALLBACK (follow_current));
  esp_pane_watch (self, "changed", G_CALLBACK (follow_current));
  follow_current (self);

  return GTK_WIDGET (self);
}
