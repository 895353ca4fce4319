/* A crew: a connection for each core, all reading the same state of the archive, for work that
 * falls into many like tasks. */

#pragma once

#include "store/esp-store.h"

typedef struct _EspCrew EspCrew;

/* Called on any thread, with that thread's connection. */
typedef void (*EspCrewFunc) (EspStore *store, guint task, gpointer data);

/* @store leads it, and must be reading. A connection that finds the archive changed since does not
 * join. */
EspCrew *esp_crew_new (EspStore *store);
void esp_crew_free (EspCrew *self);

/* Does the tasks from @first to before @end, or until the leader is stopped; any member's error
 * sticks to the leader. Each member keeps what it has derived from one call to the next. */
void esp_crew_run (EspCrew *self, guint first, guint end, EspCrewFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCrew, esp_crew_free)
