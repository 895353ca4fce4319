/* Walking the sources to see what is new, changed or gone, without reading any file. */

#pragma once

#include "archive/esp-tasks.h"

typedef struct
{
  GPtrArray *sources; /* Of EspSourceRow. */
  GPtrArray *places;
  EspTasks *tasks;            /* In the order of the sources, then of their paths. */
  GArray *vanished;           /* The ids of files, as gint64. */
  GArray *returned;           /* Likewise: absent ones that are back as they were. */
  GPtrArray *lost;            /* Of EspDirectory. */
  gboolean has_first_reading; /* Some task's file belongs to a first reading. */
} EspSurvey;

EspSurvey *esp_survey_new (EspStore *store);
void esp_survey_free (EspSurvey *self);

/* With @retry, files that failed before are read again even if they have not changed. */
void esp_survey_walk (EspSurvey *self, EspStore *store, const EspSourceRow *source, gboolean fresh,
                      gboolean retry);

/* Records, inside an edit, what was found, so that a reading cut short can be taken up again. */
void esp_survey_save (EspSurvey *self, EspStore *store);

/* Whether the archive is up to date already. */
gboolean esp_survey_is_idle (const EspSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSurvey, esp_survey_free)
