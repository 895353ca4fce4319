#include "config.h"

#include "app/esp-pages-tab.h"

#include <glib/gi18n.h>

#include "app/esp-pages-view.h"
#include "archive/esp-archive-search.h"

#define TAB_KEY "esp-pages-tab"

typedef struct
{
  EspSession *session;
  GCancellable *loading;
  guint32 id; /* The current item if it has pages, else 0. */
  gboolean prefers_text;
  gboolean switching; /* The tab in front is changing, and not by the owner's hand. */
} Tab;

static Tab *
get_tab (gpointer view)
{
  return g_object_get_data (view, TAB_KEY);
}

static void
tab_free (gpointer data)
{
  Tab *tab = data;

  esp_task_cancel (&tab->loading);
  g_object_unref (tab->session);
  g_free (tab);
}

/* The document is open only while its pages are in sight, or were last. */
static void
follow_front (GtkWidget *view, GParamSpec *spec, GtkStack *tabs)
{
  Tab *tab = get_tab (view);
  gboolean in_front = gtk_stack_get_visible_child (tabs) == view;
  gboolean text_in_front = g_strcmp0 (gtk_stack_get_visible_child_name (tabs), "text") == 0;

  if (tab->id != 0 && !tab->switching && (in_front || text_in_front))
    tab->prefers_text = text_in_front;
  if (in_front || tab->switching)
    esp_pages_view_show (ESP_PAGES_VIEW (view), in_front ? tab->id : 0);
}

static void
offer_pages (GtkWidget *view, guint32 id)
{
  GtkStack *tabs = GTK_STACK (gtk_widget_get_parent (view));
  const char *front = gtk_stack_get_visible_child_name (tabs);
  Tab *tab = get_tab (view);

  tab->id = id;
  tab->switching = TRUE;
  if (id == 0 && g_strcmp0 (front, "pages") == 0)
    gtk_stack_set_visible_child_name (tabs, "text");
  gtk_stack_page_set_visible (gtk_stack_get_page (tabs, view), id != 0);
  if (id != 0 && !tab->prefers_text && g_strcmp0 (front, "text") == 0)
    gtk_stack_set_visible_child (tabs, view);
  follow_front (view, NULL, tabs);
  tab->switching = FALSE;
}

/* The Text tab says why, where the original is missing or locked. */
static void
withdraw_pages (GtkWidget *view)
{
  offer_pages (view, 0);
}

static gpointer
load_item (EspArchive *archive, gpointer id, GCancellable *cancellable, GError **error)
{
  return esp_archive_load (archive, GPOINTER_TO_UINT (id), ESP_LOAD_HEAD, error);
}

static void
take_item (gpointer view, gpointer result, gpointer id, const GError *error)
{
  g_autoptr (EspItem) item = result;

  if (gtk_widget_get_parent (view) != NULL)
    offer_pages (view, item != NULL && esp_pages_view_suits (item->record) ? item->id : 0);
}

static void
follow_current (GtkWidget *view)
{
  static const EspJob job = { load_item, take_item, NULL, (GDestroyNotify) esp_item_free };
  Tab *tab = get_tab (view);

  esp_task_read (&job, esp_session_get_archive (tab->session), view, &tab->loading,
                 GUINT_TO_POINTER (esp_session_get_current (tab->session)));
}

void
esp_pages_tab_add (EspWindow *window)
{
  EspSession *session = esp_window_get_session (window);
  GtkWidget *view = esp_pages_view_new (esp_session_get_archive (session));

  g_object_set_data_full (G_OBJECT (view), TAB_KEY,
                          g_memdup2 (&(Tab){ g_object_ref (session) }, sizeof (Tab)), tab_free);
  esp_window_add_tab (window, "pages", _ ("Pages"), view);
  withdraw_pages (view);

  g_signal_connect (view, "failed", G_CALLBACK (withdraw_pages), NULL);
  g_signal_connect_object (gtk_widget_get_parent (view), "notify::visible-child",
                           G_CALLBACK (follow_front), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "current-changed", G_CALLBACK (follow_current), view,
                           G_CONNECT_SWAPPED);
}
