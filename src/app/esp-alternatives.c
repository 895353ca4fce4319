/* The list of alternatives, each with its count and what it drops. */

#include "config.h"

#include "app/esp-alternatives.h"

#include "app/esp-format.h"
#include "app/esp-widgets.h"
#include "archive/esp-archive-related.h"

#include <glib/gi18n.h>

#define ALTERNATIVES_SHOWN 5

struct _EspAlternatives
{
  EspPane parent_instance;
};

G_DEFINE_FINAL_TYPE (EspAlternatives, esp_alternatives, ESP_TYPE_PANE)

static gpointer
find (EspArchive *archive, gpointer query, GCancellable *cancellable, GError **error)
{
  return esp_archive_find_alternatives (archive, query, ALTERNATIVES_SHOWN, cancellable, error);
}

static GtkWidget *
make_row (const EspAlternative *alternative)
{
  g_autofree char *query = esp_formula_to_string (alternative->query);
  g_autofree char *items = esp_format_items (alternative->count);
  g_autofree char *drops = g_strdup_printf (_ ("Drops: %s"), alternative->drops_label);
  g_autofree char *name = g_strdup_printf ("%s, %s. %s", alternative->label, items, drops);
  g_autofree char *title = g_markup_escape_text (alternative->label, -1);
  g_autofree char *subtitle = g_markup_escape_text (drops, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", 2, "subtitle-lines", 2, "activatable", TRUE, NULL);
  GtkWidget *count = gtk_label_new (items);

  gtk_widget_add_css_class (count, "dim-label");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), count);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));
  esp_widget_set_name (row, name);
  esp_widget_set_action (row, "win.search", query);

  return row;
}

static void
show (gpointer self, gpointer result, gpointer query, const GError *error)
{
  g_autoptr (GPtrArray) alternatives = result;
  GtkWidget *group = NULL;

  for (guint i = 0; i < alternatives->len; i++)
    {
      if (((EspAlternative *) alternatives->pdata[i])->drops->len == 0)
        continue;
      if (group == NULL)
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Try Instead"), NULL);
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), make_row (alternatives->pdata[i]));
    }
  adw_bin_set_child (self, group);
}

static void
esp_alternatives_reload (EspPane *self)
{
  static const EspJob job = { find, show, (GDestroyNotify) esp_formula_unref,
                              (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (self, &job, esp_formula_ref (esp_session_get_view (esp_pane_get_session (self))));
}

static void
start_over (EspAlternatives *self)
{
  adw_bin_set_child (ADW_BIN (self), NULL);
  esp_pane_reload (self);
}

static void
esp_alternatives_class_init (EspAlternativesClass *klass)
{
  ESP_PANE_CLASS (klass)->reload = esp_alternatives_reload;
}

static void
esp_alternatives_init (EspAlternatives *self)
{
}

GtkWidget *
esp_alternatives_new (EspSession *session)
{
  GtkWidget *self =
      esp_pane_new (ESP_TYPE_ALTERNATIVES, session, ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_MARKS);

  esp_pane_watch (self, "view-changed", G_CALLBACK (start_over));

  return self;
}
