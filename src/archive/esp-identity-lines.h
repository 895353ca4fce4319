/* Lines of a dump that each name an object by its identity, sorted. There is one for most objects,
 * and a dump ends every long add, so a line is held in twenty bytes until it is written. */

#pragma once

#include "store/esp-store.h"

#include <stdio.h>

typedef struct _EspIdentityLines EspIdentityLines;

/* Each line is @start, a tab, the identity and then its fields. All strings outlive the lines. */
EspIdentityLines *esp_identity_lines_new (const char *start);
void esp_identity_lines_free (EspIdentityLines *self);

/* Gives each of @objects a line, if it has none, and puts @field before its others. */
void esp_identity_lines_add (EspIdentityLines *self, const EspIdSet *objects, const char *field);

/* Comes once, after the adding. Nothing after it needs the store. */
void esp_identity_lines_read (EspIdentityLines *self, EspStore *store);

/* Writes the lines not yet written that sort before @limit, or all with NULL, each after a newline.
 */
void esp_identity_lines_write (EspIdentityLines *self, const char *limit, FILE *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspIdentityLines, esp_identity_lines_free)
