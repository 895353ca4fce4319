/* The files that a reading has yet to read. They wait compressed, in about ten bytes each, so that
 * memory hardly grows with their number. */

#pragma once

#include "store/esp-files.h"

#define ESP_NANOSECONDS G_GINT64_CONSTANT (1000000000)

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
  char *name;
  EspFile *file; /* With resume set to where reading starts. NULL for a new message in a Maildir. */
} EspTask;
void esp_task_free (EspTask *self);

/* Free the result. */
char *esp_task_get_path (const EspTask *self);

/* Whether a file was there when its source was added, so that it belongs to the first reading. */
gboolean esp_task_was_there (const EspTask *self);

/* The name of the folder that the file's objects are in, below the source. Free the result. */
char *esp_task_get_folder (const EspTask *self, gboolean is_mbox);

/* A hash of the file's start and of what lies just before @offset; 0 if it cannot be read. */
gint64 esp_task_get_tail (const EspTask *self, gint64 offset);

/* A queue, for one thread at a time. */
typedef struct
{
  guint length;
  guint n_files; /* Of the tasks in it, those with an EspFile, */
  gint64 size;   /* and the sum of their sizes. */

  /*< private >*/
  GString *newest;
  GQueue packed;
  GBytes *oldest;
  gsize taken; /* Of the oldest. */
} EspTasks;

EspTasks *esp_tasks_new (void);
void esp_tasks_free (EspTasks *self);

/* Copies all of @task but its place. */
void esp_tasks_push (EspTasks *self, const EspTask *task);

/* NULL if there is none. Free the result. */
EspTask *esp_tasks_pop (EspTasks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspTask, esp_task_free)
