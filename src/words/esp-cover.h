/* Jaoua's earlier algorithm (section 2.2): the cover of a relation by optimal concepts. */

#pragma once

#include "words/esp-relation.h"

/* Concepts, as EspRectangle, until every pair lies in one or there are @limit. Each is the concept
 * of greatest gain around the uncovered pair whose elementary relation has the greatest gain. That
 * is an NP-complete problem, so each search settles for the best found in @steps intersections of
 * sets. Unref the result. */
GPtrArray *esp_cover_find (const EspRelation *relation, guint limit, guint steps);
