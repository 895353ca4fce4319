/* A message as it is shown: the very text that the archive keeps, with styles laid over it, and its
 * attachments. Nothing in it refers to content that would have to be fetched. */

#pragma once

#include <glib.h>

typedef enum
{
  ESP_STYLE_HEADING, /* With a level, from 1. */
  ESP_STYLE_STRONG,
  ESP_STYLE_EMPHASIS,
  ESP_STYLE_UNDERLINE,
  ESP_STYLE_STRIKE,
  ESP_STYLE_CODE,
  ESP_STYLE_ITEM,  /* Of a list, with its marker; the level, from 1, is its depth. */
  ESP_STYLE_LINK,  /* The target is its address. */
  ESP_STYLE_IMAGE, /* Empty. The target is the content id of an attachment. */
  ESP_STYLE_TABLE, /* Lines whose cells are parted by tabs. */
} EspStyleType;

typedef struct
{
  EspStyleType type;
  guint level;
  gsize start, end; /* Bytes of the text. */
  char *target;
} EspStyle;

typedef struct
{
  char *name;       /* Safe as a file's name: never empty, hidden or a path. */
  char *type;       /* As the sender gives it, in lower case: "image/png". */
  char *content_id; /* Without its brackets, or NULL. */
  GBytes *bytes;
} EspAttachment;

typedef struct
{
  char *text;             /* The message's own, without that of its attachments. */
  GArray *styles;         /* Of EspStyle, by start. */
  GPtrArray *attachments; /* Of EspAttachment. */
  GPtrArray *reply_to;    /* Of EspPerson: where the sender wants answers, if elsewhere. */
} EspRichText;

/* A name as EspAttachment has them, from the sender's, which may be NULL. Free the result. */
char *esp_attachment_make_name (const char *given, const char *type);

/* With no text, styles or attachments yet. */
EspRichText *esp_rich_text_new (void);
void esp_rich_text_free (EspRichText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRichText, esp_rich_text_free)
