/* The members of a zip container in memory, by name, within one budget for all that is unpacked. */

#pragma once

#include "base/esp-error.h"

/* Bytes unpacked from one document. Pictures are never unpacked and do not count. */
#define ESP_ZIP_UNPACKED_MAX (256 * 1024 * 1024)
#define ESP_ZIP_MEMBERS_MAX 50000

typedef struct _EspZip EspZip;

/* Reads the list of members. Errors of this file do not name the container. */
EspZip *esp_zip_new (GBytes *bytes, GError **error);
void esp_zip_free (EspZip *self);

/* Names ignore ASCII case, as those of Office's parts do. */
gboolean esp_zip_has (const EspZip *self, const char *name);

/* Unpacks those of @names that exist in one pass, for the calls to esp_zip_read() that follow. */
gboolean esp_zip_prefetch (EspZip *self, const GPtrArray *names, GError **error);

/* Each reading counts against the budget. Unref the result. */
GBytes *esp_zip_read (EspZip *self, const char *name, GError **error);

/* The member that the URI @reference means when it stands in the member @base. Free it. */
char *esp_zip_resolve (const char *base, const char *reference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspZip, esp_zip_free)
