/* The places in a home folder where mail programs keep mail. */

#pragma once

#include "archive/esp-archive.h"

typedef struct
{
  char *name; /* "Thunderbird", "Evolution" or "Maildir". */
  char *path; /* To add as a source. */
} EspMailStore;

/* An EspMailStore for each that is there, is not empty, and lies in no source. It looks only in the
 * usual places, and reads no mail. @data_home stands for $XDG_DATA_HOME. Unref the result. */
GPtrArray *esp_archive_find_mail_stores (EspArchive *self, const char *home, const char *data_home,
                                         GCancellable *cancellable, GError **error);
