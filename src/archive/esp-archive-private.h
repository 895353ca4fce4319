/* How the archive's calls get a connection of their own. Not for the front ends.
 *
 *   g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
 *   g_autoptr (Thing) thing = compute (visit->store);
 *
 *   return esp_store_check (visit->store, error) ? g_steal_pointer (&thing) : NULL;
 */

#pragma once

#include "archive/esp-archive-keywords.h"
#include "store/esp-edit.h"

typedef struct
{
  EspArchive *archive;
  EspStore *store;
  EspEdit *edit; /* NULL when reading. */
} EspVisit;

/* Neither fails: an error sticks to the store. */
EspVisit *esp_visit_read (EspArchive *archive, GCancellable *cancellable);

/* End with esp_edit_commit (visit->edit, …). @label is as for esp_edit_begin(). */
EspVisit *esp_visit_edit (EspArchive *archive, const char *label);

/* esp_edit_commit(), filling in @outcome unless that is NULL. */
gboolean esp_visit_commit (EspVisit *self, EspOutcome *outcome, GError **error);

/* A connection with no snapshot begun, for work that takes several. */
EspVisit *esp_visit_new (EspArchive *archive);

void esp_visit_free (EspVisit *self);

/* An empty array that frees its EspKeywordCount. */
GPtrArray *esp_keyword_counts_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspVisit, esp_visit_free)
