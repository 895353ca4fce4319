/* Consistency: keywords that look forgotten or wrong, and pairs that seem to mean the same. It all
 * follows from asking what each described object would be given, judged from all the others. */

#pragma once

#include "store/esp-store.h"

/* The least confidence that is worth a look. Lower finds more slips among more false alarms. */
#define ESP_FINDING_SHOWN 0.4

typedef enum
{
  ESP_PROBLEM_FORGOTTEN,
  ESP_PROBLEM_WRONG,
  ESP_PROBLEM_SAME,
} EspProblem;

typedef struct
{
  EspProblem problem;
  guint32 id; /* 0 for a pair of keywords. */
  char *keyword;
  char *other; /* What fits better than a wrong one, or NULL; the more used one of a pair. */
  double confidence;
  char *key; /* The name of the ESP_NOTE_DISMISSED that silences it. */
} EspFinding;

/* Copies the strings, and leaves the key NULL. */
EspFinding *esp_finding_new (EspProblem problem, guint32 id, const char *keyword, const char *other,
                             double confidence);
void esp_finding_free (EspFinding *self);

/* What the rest of the archive says of one object. This is the slow part: a few milliseconds. */
typedef struct
{
  guint32 id;
  GPtrArray *keywords;  /* Its own, as strings. */
  GPtrArray *suggested; /* Of EspSuggestion, best first, without the negligible. */
} EspOpinion;

EspOpinion *esp_opinion_new (EspStore *store, guint32 id);
void esp_opinion_free (EspOpinion *self); /* Accepts NULL. */

/* The EspFinding from many EspOpinion, but for those dismissed: on objects, the surest first, and
 * then on pairs. Those worth a look, or with a @limit above 0 that many on objects however weak.
 * Unref the result. */
GPtrArray *esp_audit_conclude (EspStore *store, const GPtrArray *opinions, guint limit);
