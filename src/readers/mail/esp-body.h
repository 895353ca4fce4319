/* Which parts of a message are its text and which are attached. The archive and the reader both ask
 * here, so the text that is shown is the text that is searched. */

#pragma once

#include "readers/mail/esp-part.h"

typedef struct
{
  GString *text;
  GArray *styles;         /* Of EspStyle; NULL unless they are wanted. */
  GPtrArray *attachments; /* Of EspPart, which stay the message's. */
  gboolean encrypted;

  /*< private >*/
  guint n_trimmed; /* Styles that are known to end within the text. */
} EspBody;

/* @styles is borrowed, and may be NULL. */
void esp_body_init (EspBody *self, const EspPart *message, GArray *styles);
void esp_body_clear (EspBody *self);

/* Appends the text of the attachments, and returns how many bytes that is. */
gsize esp_body_append_attached (EspBody *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspBody, esp_body_clear)
