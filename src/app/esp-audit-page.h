/* The Consistency page: keywords that look wrong or forgotten, and pairs that mean the same. */

#pragma once

#include "app/esp-pane.h"

#define ESP_TYPE_AUDIT_PAGE (esp_audit_page_get_type ())
G_DECLARE_FINAL_TYPE (EspAuditPage, esp_audit_page, ESP, AUDIT_PAGE, EspPane)

/* Floating. */
GtkWidget *esp_audit_page_new (EspSession *session);
