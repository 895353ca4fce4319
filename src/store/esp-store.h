/* One connection to the archive file, used by one thread at a time.
 *
 * Everything is read between esp_store_begin() and esp_store_end(), from one unchanging snapshot.
 * Errors stick: a call that fails returns an empty result and later calls do nothing, so algorithms
 * need no error paths, and whoever began the work asks esp_store_check() once at its end. What a
 * function returns as const belongs to the store and lasts until the snapshot ends or is edited. */

#pragma once

#include "base/esp-error.h"
#include "store/esp-id-set.h"

typedef struct _EspStore EspStore;

/* Each rises whenever its part of the archive changes, in any process. */
typedef struct
{
  gint64 objects; /* Objects, their text and their locations. */
  gint64 marks;   /* Keywords, rejections and states. */
  gint64 notes;   /* Rules, saved searches, sources and settings. */
} EspStamp;

/* With @create, makes the file if there is none. An error in opening sticks like any other, and the
 * store is then good only for freeing. */
EspStore *esp_store_new (const char *path, gboolean create);
void esp_store_free (EspStore *self);
const char *esp_store_get_path (const EspStore *self);

void esp_store_begin (EspStore *self, GCancellable *cancellable);
void esp_store_end (EspStore *self);
GCancellable *esp_store_get_cancellable (const EspStore *self);

/* After a commit: waits for readers, and leaves nothing of earlier states in the write-ahead log.
 */
void esp_store_empty_log (EspStore *self);

/* Whether the file begins as SQLite's files do. Closing it drops this process's locks on it, so ask
 * only of a file that could not be opened. */
gboolean esp_store_is_database (const char *path);

/* Whether the work has failed or been cancelled. Long loops ask, and give up. */
gboolean esp_store_stopped (EspStore *self);
gboolean esp_store_has_failed (const EspStore *self);
gboolean esp_store_check (EspStore *self, GError **error);

/* Makes the work fail, unless it already has. Takes @error. */
void esp_store_fail (EspStore *self, GError *error);

EspStamp esp_store_get_stamp (EspStore *self);

typedef enum
{
  ESP_DEPENDS_ON_OBJECTS = 1 << 0,
  ESP_DEPENDS_ON_MARKS = 1 << 1,
  ESP_DEPENDS_ON_NOTES = 1 << 2,
} EspDepends;

/* Keeps something derived with this connection, from one snapshot to the next, until a part of the
 * archive that it depends on changes; with 0, for good. @key is the address of a static variable.
 */
void esp_store_keep (EspStore *self, gconstpointer key, EspDepends depends, gpointer value,
                     GDestroyNotify destroy);
gpointer esp_store_recall (EspStore *self, gconstpointer key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspStore, esp_store_free)
