/* Word trees, of the answers to a query and of one document, and words to change a query with. */

#pragma once

#include "archive/esp-archive-keywords.h"
#include "words/esp-related-words.h"
#include "words/esp-word-node.h"

/* Each level multiplies the work, and nobody reads further down. */
#define ESP_WORDS_DEPTH_MAX 5

typedef enum
{
  ESP_WORDS_DEFAULT,
  ESP_WORDS_PUBLISHED, /* Jaoua's heap of words. */
  ESP_WORDS_COVER,     /* His cover by optimal concepts; not for one document. */
} EspWordsMethod;

typedef struct
{
  EspWordsMethod method;
  guint limit; /* Roots. */
  guint depth; /* Levels, from 1. */
} EspTreeShape;

/* The roots, as EspWordNode. In the default tree a node's children are the tree of its query, so a
 * caller can ask for one level at a time. */
GPtrArray *esp_archive_get_words (EspArchive *self, const EspFormula *query, EspTreeShape shape,
                                  GCancellable *cancellable, GError **error);

/* The same for one object. @text, unless NULL, is set to the text that the mentions point into;
 * free it. Fails with ESP_ERROR_NOT_FOUND if there is no such object. */
GPtrArray *esp_archive_get_outline (EspArchive *self, guint32 id, EspTreeShape shape, char **text,
                                    GCancellable *cancellable, GError **error);

/* EspWordOffer, as esp_related_words_find() and esp_other_forms_find() give them. */
GPtrArray *esp_archive_find_related_words (EspArchive *self, const EspFormula *query, guint limit,
                                           GCancellable *cancellable, GError **error);
GPtrArray *esp_archive_find_other_forms (EspArchive *self, const EspFormula *query, guint limit,
                                         GCancellable *cancellable, GError **error);

/* Hides a word or phrase from the default trees for good, or shows it again, in one step. The
 * hidden ones are the notes of ESP_NOTE_HIDDEN. */
gboolean esp_archive_hide_word (EspArchive *self, const char *word, gboolean hidden,
                                EspOutcome *outcome, GError **error);
