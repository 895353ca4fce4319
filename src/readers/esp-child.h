/* A child process that is talked to over its standard input and output, and killed when it takes
 * too much time or memory. The parent does the watching, since a limit on address space would stop
 * a program built with AddressSanitizer from starting. A child belongs to one thread at a time. */

#pragma once

#include "base/esp-error.h"

typedef struct _EspChild EspChild;

/* @argv[0] is a path. @environment may be NULL to pass on this process's. @memory is the most
 * resident bytes that the child may have. */
EspChild *esp_child_new (const char *const *argv, const char *const *environment, gsize memory,
                         GError **error);

/* Kills the child. */
void esp_child_free (EspChild *self);

/* From now on the child may use this much more processor time. */
void esp_child_allow (EspChild *self, double seconds);

/* The processor time that it has used in all. */
double esp_child_get_seconds (EspChild *self);

/* Whether it is still there, has nothing more to say, and is small enough to be worth keeping. */
gboolean esp_child_is_idle (EspChild *self);

/* Makes it yield to other work. */
void esp_child_lower_priority (EspChild *self);

/* These fail with ESP_ERROR_LIMIT, with ESP_ERROR_UNREADABLE if the child died, or as cancelled.
 * The child is then of no further use. */
gboolean esp_child_send (EspChild *self, const void *bytes, gsize length, GCancellable *cancellable,
                         GError **error);
gboolean esp_child_receive (EspChild *self, void *bytes, gsize length, GCancellable *cancellable,
                            GError **error);

/* Ends its input, and appends all that it writes until it has exited with status 0. */
gboolean esp_child_finish (EspChild *self, GString *output, GCancellable *cancellable,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspChild, esp_child_free)
