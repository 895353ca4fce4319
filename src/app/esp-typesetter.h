/* Keeps a text view's buffer equal to the strips of a script that are not folded away, and knows
 * where each stands. It works a few milliseconds at a time, so no length of text stalls the window.
 * Folded text is absent rather than invisible, which GtkTextView handles badly. */

#pragma once

#include "app/esp-script.h"

typedef struct _EspTypesetter EspTypesetter;

typedef struct
{
  /* A floating widget for a strip that is one. */
  GtkWidget *(*make_widget) (GtkTextView *view, const EspStrip *strip);

  /* All that should be in the buffer now is. */
  void (*settled) (GtkTextView *view);
} EspTypesetterHooks;

/* Gives @view a new buffer. @script and @hooks outlive the result. Nothing is set until
 * esp_typesetter_run(). */
EspTypesetter *esp_typesetter_new (GtkTextView *view, const EspScript *script,
                                   const EspTypesetterHooks *hooks);
void esp_typesetter_free (EspTypesetter *self);

void esp_typesetter_run (EspTypesetter *self);
gboolean esp_typesetter_is_settled (const EspTypesetter *self);

/* Takes effect at the next run. */
void esp_typesetter_set_open (EspTypesetter *self, guint fold, gboolean open);
gboolean esp_typesetter_is_open (const EspTypesetter *self, guint fold);

/* The strip of text that holds this byte of a post, or the nearest; NULL if it has no text. */
const EspStrip *esp_typesetter_find_byte (const EspTypesetter *self, guint post, gsize byte);

/* These hold once it has settled. A place that is folded away is where it would appear. */
void esp_typesetter_locate_strip (const EspTypesetter *self, guint strip, GtkTextIter *iter);
void esp_typesetter_locate_byte (const EspTypesetter *self, guint post, gsize byte,
                                 GtkTextIter *iter);
const EspStrip *esp_typesetter_get_strip_at (const EspTypesetter *self, const GtkTextIter *iter);
