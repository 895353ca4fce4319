/* What a reader makes of one message or file: the only thing that the store sees of it. */

#pragma once

#include <glib.h>

#define ESP_IDENTITY_SIZE 16
#define ESP_NO_DATE G_MININT64

typedef struct
{
  char *name;    /* NULL when there is none. */
  char *address; /* NULL for the author of a document, or a bare name in a header. */
} EspPerson;

/* Every string is valid UTF-8, owned by the record, and NULL when unknown. Arrays are never NULL.
 */
typedef struct
{
  guint8 identity[ESP_IDENTITY_SIZE];
  char *kind; /* For kind:. "mail", "pdf", "docx", "text", "link", "image", "file"… */
  char *title;
  GPtrArray *from, *to, *cc; /* Of EspPerson. */
  char *list;                /* The List-Id, without its brackets. */
  char *message_id;          /* Without its brackets. */
  GPtrArray *references;     /* Message ids, the thread's root first and the parent last. */
  gint64 date;               /* Seconds since 1970, or ESP_NO_DATE. */
  guint64 size;
  GPtrArray *filenames; /* A message's attachments, or a document's own name. */
  char *url;            /* Of a link. */
  char *text;           /* The object's own text, then that of its attachments. */
  gsize attached;       /* How many bytes at the end of text come from attachments. */
  char *lack;           /* Why there is no text: a word that esp_lack_describe() knows. */
  GPtrArray *labels;    /* Other tools' labels, as keywords. The store does not keep these. */
} EspRecord;

EspRecord *esp_record_new (void);
void esp_record_free (EspRecord *self);

/* An empty array that owns its EspPerson. */
GPtrArray *esp_people_new (void);

/* Copies both strings; an empty one counts as NULL. Adds nobody when both are. */
void esp_record_add_person (GPtrArray *people, const char *name, const char *address);

/* "Alice <alice@rennes.fr>", or whichever half there is. Free the result. */
char *esp_person_to_string (const EspPerson *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRecord, esp_record_free)
