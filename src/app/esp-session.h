/* What the panes of one window share: the archive, the query, the selection. Each pane watches its
 * signals, with g_signal_connect_object(), and none talks to another. Main thread only.
 *
 *   query-changed ()       The query is another. Any narrowing went with the old one.
 *   view-changed ()        The query or the narrowing is another.
 *   selection-changed ()
 *   current-changed ()
 *   marked-changed ()
 *   changed (guint parts)  This or another process changed the archive. @parts are EspDepends.
 *                          It comes a few times a second during a long add: keep the old content on
 *                          screen until the new is ready.
 *   polled ()              The archive has been looked at, as it is after each edit; any change has
 *                          been announced.
 *   overview-changed ()    It follows each change.
 *   keyword-added (char *) The owner has typed a keyword for some items, or dropped them on it.
 *   offered (char *, GArray *)
 *                          These EspCandidate have been offered for a keyword.
 *   navigated ()           Someone set the query, even to what it was: the list should be in sight.
 *   toast (AdwToast *)     For the window to show.
 */

#pragma once

#include "app/esp-task.h"
#include "archive/esp-archive-overview.h"

#include <adwaita.h>

#define ESP_TYPE_SESSION (esp_session_get_type ())
G_DECLARE_FINAL_TYPE (EspSession, esp_session, ESP, SESSION, GObject)

/* What a drag of items carries: a boxed EspIdSet. */
#define ESP_TYPE_ID_SET (esp_id_set_get_type ())
GType esp_id_set_get_type (void);

/* A boxed EspFormula, for a drag of a query or for a signal. */
#define ESP_TYPE_FORMULA (esp_formula_get_type ())
GType esp_formula_get_type (void);

/* No setter takes over its argument, and what a getter returns belongs to the session. */
EspSession *esp_session_new (EspArchive *archive);
EspArchive *esp_session_get_archive (EspSession *self);

/* Never NULL. Setting it makes a step for Back; refining adds one condition to it. */
EspFormula *esp_session_get_query (EspSession *self);
void esp_session_set_query (EspSession *self, EspFormula *query);
void esp_session_refine (EspSession *self, EspFormula *condition);

/* The same without a step for Back: for each key after the first of one typed search. */
void esp_session_replace_query (EspSession *self, EspFormula *query);

/* @steps is -1 for Back and 1 for Forward. */
gboolean esp_session_can_go (EspSession *self, int steps);
void esp_session_go (EspSession *self, int steps);

/* A passing condition that only the list follows, such as the group selected in the lattice, or
 * NULL. The view is the query with the narrowing, and never NULL. */
EspFormula *esp_session_get_narrowing (EspSession *self);
void esp_session_set_narrowing (EspSession *self, EspFormula *narrowing);
EspFormula *esp_session_get_view (EspSession *self);

/* The selection is never NULL. The current item is the one in the item pane, or 0. */
const EspIdSet *esp_session_get_selection (EspSession *self);
guint32 esp_session_get_current (EspSession *self);
void esp_session_select (EspSession *self, const EspIdSet *selection, guint32 current);

/* Selects one item alone, whether or not the list has it; with 0, nothing. */
void esp_session_show_item (EspSession *self, guint32 id);

/* The item that is likely to be current next, or 0: worth reading ahead. */
guint32 esp_session_get_upcoming (EspSession *self);
void esp_session_set_upcoming (EspSession *self, guint32 id);

/* The formula whose words the reader marks: the view, and whatever was set here for the current
 * item, such as a reason or a word of its outline. The getter never returns NULL. */
EspFormula *esp_session_get_marked (EspSession *self);
void esp_session_set_marked (EspSession *self, EspFormula *marked);

/* NULL until it is first read. It lasts until the next overview-changed. */
const EspOverview *esp_session_get_overview (EspSession *self);

/* Gives @widget the CSS class of a keyword's colour, in the place of any other such class. */
void esp_session_paint (EspSession *self, GtkWidget *widget, const char *keyword);

/* Looks for changes to the archive now rather than at the next poll. */
void esp_session_refresh (EspSession *self);

/* Plain text. The second does nothing for NULL or a cancellation, and says if @error was set. */
void esp_session_say (EspSession *self, const char *message);
gboolean esp_session_report (EspSession *self, const GError *error);

/* One step, on a worker, in order with all others. Takes over @input. Afterwards a toast says
 * @message, unless that is NULL, with Undo if @outcome has a step; or it gives the error. */
typedef gboolean (*EspEditFunc) (EspArchive *archive, gpointer input, EspOutcome *outcome,
                                 GError **error);

void esp_session_edit (EspSession *self, const char *message, EspEditFunc func, gpointer input,
                       GDestroyNotify free_input);

/* Common steps, each with its toast. A NULL @value deletes the note. */
void esp_session_tag (EspSession *self, const EspIdSet *objects, const EspTagging *tagging);
void esp_session_add_keyword (EspSession *self, const EspIdSet *objects, const char *keyword);
void esp_session_set_note (EspSession *self, const char *message, const char *kind,
                           const char *name, const char *value);

/* That very step, or the last with 0. */
void esp_session_undo (EspSession *self, gint64 step);
void esp_session_redo (EspSession *self);
