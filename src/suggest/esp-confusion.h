/* How much each keyword is suggested for the objects that have each other one. */

#pragma once

#include "suggest/esp-audit.h"

typedef struct _EspConfusion EspConfusion;

/* @opinions are EspOpinion, and outlive the result. */
EspConfusion *esp_confusion_new (const GPtrArray *opinions);
void esp_confusion_free (EspConfusion *self);

/* The mean confidence of @suggested over the objects that have @keyword. */
double esp_confusion_get (const EspConfusion *self, const char *keyword, const char *suggested);

/* Adds an EspFinding for each pair of keywords that the evidence, or their spelling, can hardly
 * tell apart. */
void esp_confusion_find_twins (const EspConfusion *self, GPtrArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspConfusion, esp_confusion_free)
