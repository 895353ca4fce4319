/* Turns between writers, in any process, kept as locks on a side file of the archive.
 *
 * SQLite's own lock is not fair: a long add would take it again the moment it let go. So each
 * writer queues here first, and the add stands back whenever someone is waiting. */

#pragma once

#include "base/esp-error.h"

typedef enum
{
  ESP_LOCK_READING, /* Held for the whole of an add or a sync, so that one runs at a time. */
  ESP_LOCK_QUEUE,   /* Held by whoever is next for SQLite's write lock. */
  ESP_LOCK_SNAPSHOTS,
} EspLockName;

typedef struct _EspLock EspLock;

/* Waits for the lock. Freeing it, or the end of the process, lets go. */
EspLock *esp_lock_take (const char *archive, EspLockName name, GCancellable *cancellable,
                        GError **error);
void esp_lock_free (EspLock *self);

/* Whether anyone else holds the archive's lock of that name. */
gboolean esp_lock_sees_taken (const EspLock *self, EspLockName name);

/* A few bytes kept in the side file, as a hint: reading gives zeros if there are none. */
void esp_lock_read (const EspLock *self, void *bytes, gsize size);
void esp_lock_write (const EspLock *self, const void *bytes, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLock, esp_lock_free)
