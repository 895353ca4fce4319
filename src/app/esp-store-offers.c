/* A row with an Add button for each mail store. */

#include "config.h"

#include "app/esp-store-offers.h"

#include "app/esp-format.h"
#include "app/esp-row-group.h"
#include "app/esp-widgets.h"
#include "archive/esp-mail-stores.h"

#include <glib/gi18n.h>

struct _EspStoreOffers
{
  EspPane parent_instance;
};

G_DEFINE_FINAL_TYPE (EspStoreOffers, esp_store_offers, ESP_TYPE_PANE)

static GtkWidget *
offer_new (const EspMailStore *store)
{
  g_autofree char *path = esp_format_path (store->path);
  g_autofree char *name = g_strdup_printf (_ ("Add %s"), path);
  GtkWidget *row = esp_row_new (store->name, path);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Add"), "valign", GTK_ALIGN_CENTER, NULL);

  esp_widget_set_name (button, name);
  gtk_actionable_set_action_target_value (
      GTK_ACTIONABLE (button),
      g_variant_new_bytestring_array ((const char *const *) &store->path, 1));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.add-paths");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);

  return row;
}

static gpointer
find_stores (EspArchive *archive, gpointer input, GCancellable *cancellable, GError **error)
{
  return esp_archive_find_mail_stores (archive, g_get_home_dir (), g_get_user_data_dir (),
                                       cancellable, error);
}

static void
show_stores (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  g_autoptr (GPtrArray) stores = result;
  GtkWidget *group = NULL;

  if (stores->len > 0)
    group =
        g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Mail Found on This Computer"), NULL);
  for (guint i = 0; i < stores->len; i++)
    adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), offer_new (stores->pdata[i]));
  adw_bin_set_child (owner, group);
}

static void
esp_store_offers_reload (EspPane *pane)
{
  static const EspJob job = { find_stores, show_stores, NULL, (GDestroyNotify) g_ptr_array_unref };

  esp_pane_read (pane, &job, NULL);
}

static void
esp_store_offers_class_init (EspStoreOffersClass *klass)
{
  ESP_PANE_CLASS (klass)->reload = esp_store_offers_reload;
}

static void
esp_store_offers_init (EspStoreOffers *self)
{
}

GtkWidget *
esp_store_offers_new (EspSession *session)
{
  return esp_pane_new (ESP_TYPE_STORE_OFFERS, session, ESP_DEPENDS_ON_NOTES);
}
