/* Suggestions exactly as Ferré and Ridoux publish them: the keywords and rejections that an
 * object's minimal associative concepts induce, by summed support. */

#pragma once

#include "suggest/esp-suggestion.h"

typedef enum
{
  /* As a replay needs: the object's own keywords and rejections are not looked at. */
  ESP_PUBLISHED_BLIND = 0,
  /* They count among its features, so they can induce others, and they are not suggested. */
  ESP_PUBLISHED_OWN_MARKS = 1 << 0,
  /* With a reason for each concept that induces the keyword: its intent, and its support. */
  ESP_PUBLISHED_REASONS = 1 << 1,
} EspPublishedFlags;

/* An EspSuggestion for each, best first and ties by name, judged from the objects of @evidence
 * other than @id; NULL stands for the described objects. The confidence is the share of all
 * support. Unref the result. */
GPtrArray *esp_published_rank (EspStore *store, guint32 id, const EspIdSet *evidence,
                               EspPublishedFlags flags);
