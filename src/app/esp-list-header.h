/* Above the list: how many items it has, their dates, and the ways to sort and to review them. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_LIST_HEADER (esp_list_header_get_type ())
G_DECLARE_FINAL_TYPE (EspListHeader, esp_list_header, ESP, LIST_HEADER, EspPane)

GtkWidget *esp_list_header_new (EspSession *session);
void esp_list_header_set_count (EspListHeader *self, guint count);
