/* One change to what is precious: all of it is made durable, or none. */

#pragma once

#include "store/esp-marks.h"
#include "store/esp-notes.h"

typedef struct _EspEdit EspEdit;

/* Waits for the write lock and starts a snapshot, in which reads see the edit so far. With a @label
 * the edit is a step that the owner can undo. Errors stick to the store, as for reading. */
EspEdit *esp_edit_begin (EspStore *store, const char *label);

/* Rolls back unless committed, and ends the snapshot. */
void esp_edit_free (EspEdit *self);

/* @step, unless NULL, is set to the step's number, or to 0 if nothing changed. */
gboolean esp_edit_commit (EspEdit *self, gint64 *step, GError **error);

EspStore *esp_edit_get_store (EspEdit *self);

/* The objects whose marks have changed so far. */
const EspIdSet *esp_edit_get_changed (EspEdit *self);

/* Gives, rejects or removes a clean keyword, spelled as the archive already spells it. The owner
 * overrides anything, an import overrides only rules, and a rule overrides nothing. Removing takes
 * off a keyword or a rejection. */
void esp_edit_decide (EspEdit *self, const EspIdSet *objects, EspMarkKind kind, const char *keyword,
                      EspOrigin origin);

/* Puts objects in one mark, or takes them out, and nothing else: for states, renaming, and taking
 * back what a rule or an import did. */
void esp_edit_mark (EspEdit *self, const EspMark *mark, const EspIdSet *objects, gboolean marked);

/* Puts objects in a mark of a keyword, and takes them out of any that cannot stand beside it,
 * whoever made those. */
void esp_edit_displace (EspEdit *self, const EspMark *mark, const EspIdSet *objects);

/* Brings a keyword or rejection from elsewhere with its origin: as esp_edit_decide(), but with the
 * owner's authority unless a rule made it. */
void esp_edit_carry (EspEdit *self, const EspMark *mark, const EspIdSet *objects);

/* A NULL @value deletes the note. */
void esp_edit_set_note (EspEdit *self, const char *kind, const char *name, const char *value);

/* Holds a decision about an object not yet seen, until it arrives. @name is "identity:HEX" or
 * "mid:ID". */
void esp_edit_await (EspEdit *self, const char *name, const EspMark *mark);

typedef void (*EspAwaitedFunc) (const char *name, const EspMark *mark, gpointer data);

void esp_awaited_foreach (EspStore *store, EspAwaitedFunc func, gpointer data);

/* Makes the decisions that await @name about the object @id, and holds them no longer. */
void esp_edit_receive (EspEdit *self, const char *name, guint32 id);

/* Makes held decisions follow a renamed keyword; with a NULL @to, drops them. */
void esp_edit_move_awaited (EspEdit *self, const char *from, const char *to);

/* Takes back a step, or the last one with 0; or does again the step last taken back. The edit has
 * no label. They return the step's label, to be freed, or NULL if there is no such step. */
char *esp_edit_undo (EspEdit *self, gint64 *step);
char *esp_edit_redo (EspEdit *self, gint64 *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspEdit, esp_edit_free)
