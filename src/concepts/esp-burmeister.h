/* Burmeister's .cxt format, which concept analysis tools exchange contexts in. */

#pragma once

#include "concepts/esp-context.h"

/* Bytes: a million objects with 250 attributes. */
#define ESP_BURMEISTER_MAX (256 << 20)

/* Fails with ESP_ERROR_UNREADABLE and the line at fault, or with ESP_ERROR_LIMIT. */
EspContext *esp_burmeister_parse (const char *bytes, gsize length, GError **error);

/* The same, and each error names the file. */
EspContext *esp_burmeister_read (const char *path, GError **error);

/* @context has names, and every object present. */
void esp_burmeister_write (const EspContext *context, GString *out);
