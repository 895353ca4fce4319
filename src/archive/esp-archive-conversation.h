/* An item as it is read: among the messages of its thread, with the formatting and the attachments
 * of its original. A conversation never changes, so threads may share it. */

#pragma once

#include "archive/esp-archive-search.h"
#include "archive/esp-runs.h"

typedef struct
{
  EspItem *item;     /* With its text and places. */
  const char *text;  /* The kept text; never NULL. */
  char *flowed;      /* The same for a narrow view: see esp_reflow(). */
  EspRichText *rich; /* Its styles lie over that text. A large neighbour has only links. */
  GArray *folds;     /* Of EspFold. */
  GArray *runs;      /* Of EspRun. */
} EspPost;

typedef enum
{
  ESP_ORIGINAL_AT_HAND,
  ESP_ORIGINAL_MISSING, /* Only the kept text is left. */
  ESP_ORIGINAL_PACKED,  /* It lies deep in a large compressed file, and was not fetched. */
} EspOriginalState;

typedef struct
{
  guint32 id;
  guint before, after; /* How many messages of the thread to load on either side. */
  gboolean unpack;     /* Fetch the original however long it takes. */
} EspReach;

typedef struct
{
  GPtrArray *posts; /* Of EspPost, oldest first. */
  EspPost *current;
  guint n_earlier, n_later; /* Messages of the thread beyond the reach. */
  EspOriginalState original;
} EspConversation;

EspConversation *esp_archive_load_conversation (EspArchive *self, const EspReach *reach,
                                                GCancellable *cancellable, GError **error);
EspConversation *esp_conversation_ref (EspConversation *self);
void esp_conversation_unref (EspConversation *self);

/* Whether the two would be shown alike. */
gboolean esp_conversation_equal (const EspConversation *one, const EspConversation *other);

/* Of one post's text, for marking. Later ones are passed over. */
#define ESP_SPANS_MAX 2000

/* For each post a GArray of EspSpan: where @typed stands, whatever its case, or with NULL the words
 * that @formula asks for. Unref the result. */
GPtrArray *esp_conversation_find (const EspConversation *self, const EspFormula *formula,
                                  const char *typed);

gboolean esp_item_is_mail (const EspItem *self);

/* The path of a file that holds the item now, or NULL. It was loaded with ESP_LOAD_PLACES. */
const char *esp_item_get_path (const EspItem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspConversation, esp_conversation_unref)
