/* Replaying the described objects: each is predicted from the earlier ones alone, then joins them.
 */

#pragma once

#include "suggest/esp-suggestion.h"

/* Above this many described objects, a replay predicts only a sample unless told otherwise. */
#define ESP_REPLAY_WHOLE_MAX 100000

typedef enum
{
  ESP_REPLAY_ADDED,
  ESP_REPLAY_DATE,
} EspReplayOrder;

/* All of it lasts for the call only. */
typedef struct
{
  guint32 id;
  guint index, total;         /* Among the objects that are predicted, from 0. */
  const EspIdSet *earlier;    /* The evidence. */
  const GPtrArray *suggested; /* Of EspSuggestion without reasons, best first, however weak. */
  const GPtrArray *keywords;  /* The object's own, as strings: the right answers. */
} EspReplayStep;

typedef void (*EspReplayFunc) (const EspReplayStep *step, gpointer data);

typedef struct
{
  EspReplayOrder order;
  gboolean published; /* The method of Ferré and Ridoux in place of the default ranking. */
  guint sample;       /* Predict only so many, evenly spread, each from all before it; or 0. */
  EspReplayFunc each; /* Called in order, on the calling thread. May be NULL. */
  gpointer data;
} EspReplay;

typedef struct
{
  guint objects;   /* Predicted. */
  guint described; /* More than that if a sample was taken. */
  double top1;     /* The share whose best guess is one of their keywords. NaN of no objects. */
  double top3;
  double micro_f1; /* Of the suggestions from ESP_CONFIDENCE_LIKELY up. */
} EspReplayScore;

/* It uses every core. */
void esp_replay_run (EspStore *store, const EspReplay *replay, EspReplayScore *score);
