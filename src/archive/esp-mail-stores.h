/* The places in a home folder where mail programs keep mail. */

#pragma once

#include <glib.h>

typedef struct
{
  char *name; /* "Thunderbird", "Evolution" or "Maildir". */
  char *path; /* To add as a source. */
} EspMailStore;

/* An EspMailStore for each that is there and is not empty. It looks only in the usual places, and
 * reads no mail. @data_home stands for $XDG_DATA_HOME. Unref the result. */
GPtrArray *esp_mail_stores_find (const char *home, const char *data_home);
