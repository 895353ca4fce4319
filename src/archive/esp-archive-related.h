/* Never a dead end (the second perspective of Ferré and Ridoux): the associative concepts of a
 * query or of an item, offered as queries that have answers. */

#pragma once

#include "archive/esp-archive-search.h"

typedef struct
{
  EspFormula *query;
  char *label;      /* The query in plain words. */
  guint count;      /* Its answers; never 0. */
  GPtrArray *drops; /* Of EspFormula: the parts of the first query that this one does not entail. */
  char *drops_label; /* Those in plain words. */
} EspAlternative;

/* Up to @limit EspAlternative, those that give up least first. Unref the result. */
GPtrArray *esp_archive_find_alternatives (EspArchive *self, EspFormula *query, guint limit,
                                          GCancellable *cancellable, GError **error);

typedef struct
{
  EspFormula *query; /* What they share. The item answers it too. */
  char *label;       /* The most telling of that, in plain words. */
  guint count;       /* Of the query, so with the item. */
  GPtrArray *items;  /* EspItem heads: the newest few of the others. */
} EspRelated;

/* Up to @limit EspRelated, closest first. Fails with ESP_ERROR_NOT_FOUND. Unref the result. */
GPtrArray *esp_archive_find_related (EspArchive *self, guint32 id, guint limit,
                                     GCancellable *cancellable, GError **error);
