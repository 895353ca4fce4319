/* Walking the sources to see what is new, changed or gone, without reading any file. */

#pragma once

#include "store/esp-files.h"

/* A directory that holds something to read. */
typedef struct
{
  const EspSourceRow *source;
  EspDirectory *row;
  char *path;
  gboolean is_maildir; /* It is cur or new, where a file never changes under its name. */
  gboolean fresh;      /* Its source was added just now. */
  gint64 mtime;        /* What to record once all in it is read, or 0. */
} EspPlace;

/* A file to read. */
typedef struct
{
  EspPlace *place;
  const char *name;
  EspFile *file; /* With resume set to where reading starts. NULL for a new message in a Maildir. */
} EspTask;

typedef struct
{
  GPtrArray *sources; /* Of EspSourceRow. */
  GPtrArray *places;
  GArray *tasks;    /* In the order of the sources, then of their paths. */
  GArray *vanished; /* The ids of files, as gint64. */
  GArray *returned; /* Likewise: absent ones that are back as they were. */
  GPtrArray *lost;  /* Of EspDirectory. */

  /*< private >*/
  GStringChunk *names;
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

/* Free the result. */
char *esp_task_get_path (const EspTask *self);

/* Whether a file was there when its source was added, so that it belongs to the first reading. */
gboolean esp_task_was_there (const EspTask *self);

/* The name of the folder that the file's objects are in, below the source. Free the result. */
char *esp_task_get_folder (const EspTask *self, gboolean is_mbox);

/* A hash of the file's start and of what lies just before @offset; 0 if it cannot be read. */
gint64 esp_task_get_tail (const EspTask *self, gint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSurvey, esp_survey_free)
