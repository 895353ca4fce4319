/* Finer features on demand: the first perspective of Ferré and Ridoux. Where headers cannot tell
 * two objects apart and the owner does, something else must. */

#pragma once

#include "logic/esp-formula.h"

/* A feature that @one has and @other lacks, or failing that the reverse, which sets @reversed. It
 * is the word that best goes with the keywords that differ; else a phrase, the day, the size, and
 * at last the id. NULL if they are one object or either is missing. */
EspFormula *esp_parting_find (EspStore *store, guint32 one, guint32 other, gboolean *reversed);

/* Whether the two were given different keywords, and each has been reviewed. */
gboolean esp_parting_is_needed (EspStore *store, guint32 one, guint32 other);
