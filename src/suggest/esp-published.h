/* Suggestions exactly as Ferré and Ridoux publish them: the keywords and rejections that an
 * object's minimal associative concepts induce, by summed support. */

#pragma once

#include "logic/esp-formula.h"

typedef struct
{
  EspFormula *query; /* The concept's intent, without what another part of it entails. */
  guint support;     /* The evidence that answers it. All of it agrees. */
} EspPublishedReason;

typedef struct
{
  char *keyword;
  gboolean reject;    /* An induced rejection. */
  guint support;      /* Summed over the concepts that induce it. */
  double confidence;  /* Its share of all support. */
  GPtrArray *reasons; /* Of EspPublishedReason, largest first; empty unless asked for. */
} EspPublished;

typedef enum
{
  /* As a replay needs: the object's own keywords and rejections are not looked at. */
  ESP_PUBLISHED_BLIND = 0,
  /* They count among its features, so they can induce others, and they are not suggested. */
  ESP_PUBLISHED_OWN_MARKS = 1 << 0,
  ESP_PUBLISHED_REASONS = 1 << 1,
} EspPublishedFlags;

/* An EspPublished for each, best first and ties by name, judged from the objects of @evidence other
 * than @id. Unref the result. */
GPtrArray *esp_published_rank (EspStore *store, guint32 id, const EspIdSet *evidence,
                               EspPublishedFlags flags);
