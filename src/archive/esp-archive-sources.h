/* Sources: adding them, keeping up with them, and letting go. */

#pragma once

#include "archive/esp-archive-keywords.h"

typedef struct
{
  guint added, duplicates, skipped, failed, moved, missing;
} EspTally;

/* Both are called on the thread that reads, and may be NULL. Progress comes a few times a second,
 * with a @fraction below 0 while it is unknown. */
typedef struct
{
  void (*progress) (const EspTally *tally, double fraction, gpointer data);
  void (*failure) (const GError *error, gpointer data); /* The error names the input. */
  gpointer data;
} EspObserver;

/* Each returns FALSE only if the archive could not be written or the work was cancelled; what was
 * read until then stays, and the next sync goes on from there. @observer may be NULL. */
gboolean esp_archive_add (EspArchive *self, const char *const *paths, gboolean take_labels,
                          const EspObserver *observer, EspTally *tally, GCancellable *cancellable,
                          GError **error);
gboolean esp_archive_sync (EspArchive *self, const EspObserver *observer, EspTally *tally,
                           GCancellable *cancellable, GError **error);

typedef struct
{
  gint64 id;
  char *path;
  gboolean reachable; /* The path is there now. */
  gboolean finished;  /* Its first reading is over. */
  guint objects, missing;
  guint only_here;     /* Objects that removing it would forget. */
  GPtrArray *failures; /* Messages, each naming an input and the cause. */
  GPtrArray *imported; /* EspKeywordCount: what its first reading brought and still stands. */
} EspSource;

GPtrArray *esp_archive_list_sources (EspArchive *self, GCancellable *cancellable, GError **error);

/* The directories to watch so as to know when a sync would find something. Free the result. */
GStrv esp_archive_list_watched (EspArchive *self, GError **error);

/* Takes back the keywords that a source's first reading brought, in one step. */
gboolean esp_archive_take_back_import (EspArchive *self, gint64 source, EspOutcome *outcome,
                                       GError **error);

/* These two cannot be undone. Removing a source forgets the objects that lie nowhere else, but only
 * forgetting an object keeps it from being read again. */
gboolean esp_archive_remove_source (EspArchive *self, gint64 source, guint *forgotten,
                                    GError **error);
gboolean esp_archive_forget (EspArchive *self, const EspIdSet *objects, GError **error);

/* Stores the objects whole, attachments included. */
gboolean esp_archive_keep_copies (EspArchive *self, const EspIdSet *objects,
                                  GCancellable *cancellable, GError **error);
