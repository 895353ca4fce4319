/* What is handed to other programs: addresses for the browser and the mail program, and files to
 * open. All of it may come from a stranger. Any thread. */

#pragma once

#include "archive/esp-archive-conversation.h"

typedef struct
{
  char *address;  /* All ASCII, so that no letter can pass for another or turn the text round. */
  char *host;     /* Likewise; NULL unless it is a web address. */
  gboolean opens; /* It is for the web or for mail. No other kind is ever opened. */
} EspLink;

EspLink *esp_link_new (const char *target);
void esp_link_free (EspLink *self);

/* A mailto: address that begins a reply, with the sender's own words quoted. Free it. */
char *esp_post_make_reply (const EspPost *self);

/* Writes @bytes as @name in a new folder that only the owner can enter, and returns the path, to
 * be freed. The file is read-only, and lasts until the program exits. */
char *esp_hand_over_write (const char *name, GBytes *bytes, GError **error);

/* The path of a file that is the item alone: a document's own, or else one written as above. */
char *esp_archive_hand_over (EspArchive *self, guint32 id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLink, esp_link_free)
