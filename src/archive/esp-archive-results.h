/* Objects as the results of a query: each with the passage that shows why it answers. */

#pragma once

#include "archive/esp-archive-search.h"

typedef struct
{
  EspItem *item; /* Its head only. */

  /* One line of its text around the first word that the query asks for, or from its start; NULL
   * unless esp_query_has_words(). */
  char *snippet;
} EspResult;

/* Accepts NULL. */
void esp_result_free (EspResult *self);

/* An EspResult for each id, in order; NULL in the place of an object that is gone. */
GPtrArray *esp_archive_load_results (EspArchive *self, const guint32 *ids, guint n_ids,
                                     const EspFormula *query, GCancellable *cancellable,
                                     GError **error);
