/* The default ranking: how likely each keyword is for one object, given other objects as evidence.
 * Nothing is trained ahead of time, so every call sees the latest decision. */

#pragma once

#include "suggest/esp-suggestion.h"

typedef enum
{
  ESP_RANK_DEFAULT = 0,
  /* As if nothing had been decided about the object: its keywords and rejections are neither used
   * nor left out of the result. For replays and audits. */
  ESP_RANK_BLIND = 1 << 0,
  ESP_RANK_SILENT_TOO = 1 << 1,
} EspRankFlags;

/* An EspSuggestion, without reasons, for each keyword that anything speaks for, however weakly;
 * best first. Nothing is read of any object but @id and those of @evidence, which are described
 * objects; NULL stands for all of those. @id itself is never evidence, so NULL with ESP_RANK_BLIND
 * leaves one out. Silent keywords are left out. Takes a few milliseconds. Unref the result. */
GPtrArray *esp_rank_keywords (EspStore *store, guint32 id, const EspIdSet *evidence,
                              EspRankFlags flags);

/* The best of those, from all described objects and with their reasons: the ones worth showing, or
 * with a @limit above 0 that many however weak. Unref the result. */
GPtrArray *esp_suggest_keywords (EspStore *store, guint32 id, guint limit);
