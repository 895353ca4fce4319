/* A conversation as the row of strips that a text view shows one after another: who wrote, what
 * they wrote, pictures, and the buttons that unfold more. It holds no widget, and is made on a
 * worker. */

#pragma once

#include <gtk/gtk.h>

#include "archive/esp-archive-conversation.h"

typedef enum
{
  ESP_STRIP_TEXT,    /* A run of a post's text. */
  ESP_STRIP_SENDER,  /* The name that heads a post in a thread. */
  ESP_STRIP_DATE,    /* The rest of that line. */
  ESP_STRIP_NOTE,    /* Its recipients, or why it has no text. */
  ESP_STRIP_SPACE,   /* Line ends between the others. */
  ESP_STRIP_PICTURE, /* These four are widgets, which count as one character. */
  ESP_STRIP_FOLD,
  ESP_STRIP_EARLIER,
  ESP_STRIP_LATER,
} EspStripType;

typedef struct
{
  EspStripType type;
  guint post; /* Its place among the conversation's. */
  guint fold; /* The number, from 1 and across all posts, of the fold that hides it; or 0. */
  int n_characters;

  const EspRun *run;   /* For ESP_STRIP_TEXT. */
  char *label;         /* The words of any other strip, or of its button; a picture's name. */
  GdkTexture *picture; /* It belongs to the script. */
  guint opens;         /* The fold that an ESP_STRIP_FOLD shows and hides. */
} EspStrip;

typedef struct
{
  EspConversation *conversation;
  GArray *strips; /* Of EspStrip. */
  guint n_folds;
  guint current; /* The first strip of the current post. */
  GHashTable *pictures;
} EspScript;

/* Takes a reference to @conversation. */
EspScript *esp_script_new (EspConversation *conversation, GCancellable *cancellable);
void esp_script_free (EspScript *self);

const EspPost *esp_script_get_post (const EspScript *self, const EspStrip *strip);

/* "To: …" and "Cc: …", a line each, with a long list cut short; "" for nobody. Free it. */
char *esp_script_list_recipients (const EspRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspScript, esp_script_free)
