/* The three ways to begin, which are all in the template, above the mail that was found. */

#include "app/esp-welcome.h"

#include "app/esp-settings.h"
#include "app/esp-store-offers.h"

struct _EspWelcome
{
  AdwBin parent_instance;

  AdwBin *offers_place;
};

G_DEFINE_FINAL_TYPE (EspWelcome, esp_welcome, ADW_TYPE_BIN)

static void
esp_welcome_class_init (EspWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ESP_RESOURCE ("esp-welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, EspWelcome, offers_place);
}

static void
esp_welcome_init (EspWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
esp_welcome_new (EspSession *session)
{
  EspWelcome *self = g_object_new (ESP_TYPE_WELCOME, NULL);

  adw_bin_set_child (self->offers_place, esp_store_offers_new (session));

  return GTK_WIDGET (self);
}
