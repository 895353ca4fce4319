/* The Learning page: how well the suggestions would have done, item by item. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_LEARNING_PAGE (esp_learning_page_get_type ())
G_DECLARE_FINAL_TYPE (EspLearningPage, esp_learning_page, ESP, LEARNING_PAGE, EspPane)

/* Floating. */
GtkWidget *esp_learning_page_new (EspSession *session);
