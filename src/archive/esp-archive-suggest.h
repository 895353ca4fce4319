/* Suggested keywords for objects, suggested objects for a keyword, and how well both would do. */

#pragma once

#include "archive/esp-archive.h"
#include "suggest/esp-candidates.h"
#include "suggest/esp-replay.h"

typedef enum
{
  ESP_SUGGEST_DEFAULT = 0,
  ESP_SUGGEST_PUBLISHED = 1 << 0, /* The method of Ferré and Ridoux, exactly. */
} EspSuggestFlags;

/* The EspSuggestion for one object, best first and with their reasons, leaving out what it has or
 * has rejected: those worth showing, which may be none, or with a @limit above 0 that many however
 * weak. Fails with ESP_ERROR_NOT_FOUND if there is no such object. */
GPtrArray *esp_archive_suggest (EspArchive *self, guint32 id, EspSuggestFlags flags, guint limit,
                                GCancellable *cancellable, GError **error);

/* For list rows and for grouping: for each id, in order, the first EspSuggestion that
 * esp_archive_suggest() would show, without reasons; or NULL if it would show none. Each takes a
 * few milliseconds, so ask for the rows in sight first. */
GPtrArray *esp_archive_suggest_best (EspArchive *self, const guint32 *ids, guint n_ids,
                                     GCancellable *cancellable, GError **error);

/* "More like these": EspCandidate, best first, as esp_candidates_find() gives them. Ask again after
 * each answer. Fails with ESP_ERROR_NOT_FOUND if no object has the keyword. */
GArray *esp_archive_find_candidates (EspArchive *self, const char *keyword, guint limit,
                                     GCancellable *cancellable, GError **error);

/* Replays the described objects, and changes nothing. */
gboolean esp_archive_evaluate (EspArchive *self, const EspReplay *replay, EspReplayScore *score,
                               GCancellable *cancellable, GError **error);
