/* The current item's kept text, as it is. Its title, sender and date stand above the tabs. */

#include "config.h"

#include "app/esp-reader.h"
#include "archive/esp-archive-search.h"

#include <glib/gi18n.h>

struct _EspReader
{
  AdwBin parent_instance;

  EspSession *session;
  GCancellable *loading;
  GtkTextView *view;
};

G_DEFINE_FINAL_TYPE (EspReader, esp_reader, ADW_TYPE_BIN)

static gpointer
load_item (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_load (archive, GPOINTER_TO_UINT (input), ESP_LOAD_TEXT, error);
}

static void
show_item (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  EspReader *self = owner;
  g_autoptr (EspItem) item = result;
  const char *text = item != NULL ? item->record->text : NULL;

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text != NULL ? text : "", -1);
}

static void
reload (EspReader *self)
{
  static const EspJob job = { load_item, show_item, NULL, (GDestroyNotify) esp_item_free };

  esp_task_read (&job, esp_session_get_archive (self->session), self, &self->loading,
                 GUINT_TO_POINTER (esp_session_get_current (self->session)));
}

static void
esp_reader_dispose (GObject *object)
{
  EspReader *self = ESP_READER (object);

  esp_task_cancel (&self->loading);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (esp_reader_parent_class)->dispose (object);
}

static void
esp_reader_class_init (EspReaderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_reader_dispose;
}

static void
esp_reader_init (EspReader *self)
{
  self->view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                             "left-margin", 12, "right-margin", 12, "top-margin", 12, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Text"), -1);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
}

GtkWidget *
esp_reader_new (EspSession *session)
{
  EspReader *self = g_object_new (ESP_TYPE_READER, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "current-changed", G_CALLBACK (reload), self,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}
