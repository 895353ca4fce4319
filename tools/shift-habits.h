/* Gives an archive the history of an owner with habits that public mailboxes seldom show: some
 * keywords always come in pairs, some give way to new names, and for a while most mail goes on one
 * pile. */

#pragma once

#include "store/esp-edit.h"

/* Changes the imported keywords within @edit, which the caller then rolls back. */
void shift_habits (EspEdit *edit, GRand *random);
