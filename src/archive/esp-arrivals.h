/* What becomes of each thing that is read: a new object, another copy of a known one, or a new
 * state of one; and the labels, rules and held decisions that then apply. */

#pragma once

#include "archive/esp-archive-sources.h"
#include "archive/esp-harvest.h"

typedef struct _EspArrivals EspArrivals;

/* @tally and @observer, which may be NULL, outlive it. */
EspArrivals *esp_arrivals_new (EspStore *store, EspTally *tally, const EspObserver *observer);
void esp_arrivals_free (EspArrivals *self);

/* Crops come in order. Flush before each commit. */
void esp_arrivals_take (EspArrivals *self, EspEdit *edit, const EspCrop *crop);
gboolean esp_arrivals_are_full (const EspArrivals *self);
void esp_arrivals_flush (EspArrivals *self, EspEdit *edit, gboolean more_to_come);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspArrivals, esp_arrivals_free)
