/* Mail accounts among a source's folders. An account's name would describe all of its mail, so it
 * is no label. An account is the topmost folder that has an inbox; a folder below it that has
 * another is the owner's own. */

#pragma once

#include <glib.h>

/* Remembers the directories that it has looked into. It belongs to one thread. */
typedef struct _EspAccounts EspAccounts;

EspAccounts *esp_accounts_new (void);
void esp_accounts_free (EspAccounts *self);

/* The end of @name that lies below its account; all of it if it is in none. @name is what
 * esp_folder_get_name() gives for @directory, which is relative to @source, or for an mbox in it.
 */
const char *esp_accounts_skip (EspAccounts *self, const char *source, const char *directory,
                               const char *name);
