/* A keyword proposed for an object, and the reasons that speak for it. */

#pragma once

#include "logic/esp-formula.h"

/* The least confidence that is worth showing. Lower finds more keywords and wastes more glances. */
#define ESP_CONFIDENCE_SHOWN 0.2

/* From here up, a keyword is more likely right than wrong. */
#define ESP_CONFIDENCE_LIKELY 0.5

/* A true statement about the archive: "from alice and subject has invoice: 14 of 14". */
typedef struct
{
  EspFormula *query; /* A conjunction of features that the object has. */
  guint matches;     /* The described objects, other than this one, that answer the query. */
  guint agree;       /* Those of them that have the keyword. */
} EspReason;

/* Takes a reference of its own to @query. */
EspReason *esp_reason_new (EspFormula *query, guint matches, guint agree);
void esp_reason_free (EspReason *self);

typedef struct
{
  char *keyword;      /* As spelled. */
  double confidence;  /* From 0 to 1. */
  gboolean reject;    /* An induced rejection, which only the published method gives. */
  GPtrArray *reasons; /* Of EspReason, best first. Empty unless they were asked for. */
} EspSuggestion;

EspSuggestion *esp_suggestion_new (const char *keyword, double confidence);

/* Accepts NULL. */
void esp_suggestion_free (EspSuggestion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReason, esp_reason_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSuggestion, esp_suggestion_free)
