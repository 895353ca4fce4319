/* A widget that shows something read from a session's archive. It reads only while it is mapped,
 * and catches up when it is next shown. */

#pragma once

#include "app/esp-session.h"

#define ESP_TYPE_PANE (esp_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (EspPane, esp_pane, ESP, PANE, AdwBin)

struct _EspPaneClass
{
  AdwBinClass parent_class;

  /* Starts reading what the pane shows, with esp_pane_read(). May be NULL. */
  void (*reload) (EspPane *self);

  /* Likewise for the item that is likely to be current next, with esp_pane_read_ahead(). */
  void (*read_ahead) (EspPane *self, guint32 id);
};

/* A floating instance of the subclass @type, which reloads after changes to the @parts of the
 * archive, as EspDepends. A read that is under way then ends first, so a long add starves nobody.
 */
gpointer esp_pane_new (GType type, EspSession *session, guint parts);

#define ESP_DEPENDS_ON_ALL (ESP_DEPENDS_ON_OBJECTS | ESP_DEPENDS_ON_MARKS | ESP_DEPENDS_ON_NOTES)

/* Each @pane is an EspPane. The session belongs to it. */
EspSession *esp_pane_get_session (gpointer pane);

/* Reloads, in the place of any read under way. A handler for any signal, connected swapped. */
void esp_pane_reload (gpointer pane);

/* Calls @handler with the pane first on each emission of a signal of the session. */
void esp_pane_watch (gpointer pane, const char *signal, GCallback handler);

/* As esp_task_read(), in the pane's one slot. An error goes to a toast, and not to done(). */
void esp_pane_read (gpointer pane, const EspJob *job, gpointer input);

/* As esp_pane_read(), but the result waits for esp_pane_move_on(). */
void esp_pane_read_ahead (gpointer pane, const EspJob *job, guint32 id, gpointer input);

/* For a new selection: shows at once what was read ahead for it, if anything, and then reloads, so
 * that what has been decided since shows too. */
void esp_pane_move_on (gpointer pane);
