/* The one error domain of the core, and cancellation. */

#pragma once

#include <gio/gio.h>

#define ESP_ERROR (esp_error_quark ())

typedef enum
{
  ESP_ERROR_FAILED,     /* I/O, a full disk, anything without a code of its own. */
  ESP_ERROR_USAGE,      /* A bad argument, such as an empty keyword. */
  ESP_ERROR_QUERY,      /* A query that does not parse. */
  ESP_ERROR_NOT_FOUND,  /* No such object, keyword, rule, source or step. */
  ESP_ERROR_UNREADABLE, /* An input that makes no sense as what it claims to be. */
  ESP_ERROR_LIMIT,      /* An input past a stated limit. */
  ESP_ERROR_DAMAGED,    /* The archive file is corrupt. */
  ESP_ERROR_TOO_NEW,    /* The archive was written in a later format. */
} EspError;

GQuark esp_error_quark (void);

/* Sets G_IO_ERROR_CANCELLED and returns TRUE once @cancellable, which may be NULL, is cancelled.
 * The core calls this in place of GIO, which it does not link. */
gboolean esp_cancelled (GCancellable *cancellable, GError **error);

/* Sets ESP_ERROR_FAILED to "PATH: what errno says", and returns FALSE. */
gboolean esp_error_from_errno (GError **error, const char *path);
