/* An archive in a folder of its own, for tests of the core. */

#pragma once

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "archive/esp-archive-sources.h"

typedef struct
{
  char *folder;
  EspArchive *archive;
  guint n_messages;
} EspFixture;

EspFixture *esp_fixture_new (void);
void esp_fixture_free (EspFixture *self);

/* Stores the EspRecord as one batch, without files or readers. Records get ids in order, and an
 * identity if they have none. */
void esp_fixture_add_records (EspFixture *self, GPtrArray *records);

/* Stores one message, a day later than the last, and returns its id. @from and @to are addresses;
 * @keywords are apart by commas. Any of them may be NULL. */
guint32 esp_fixture_add_mail (EspFixture *self, const char *from, const char *to,
                              const char *subject, const char *body, const char *keywords);

/* The answers of a query. Free the result. */
EspIdSet *esp_fixture_select (EspFixture *self, const char *query);
guint esp_fixture_count (EspFixture *self, const char *query);

/* Tags the answers of a query with "+given", "-removed" or "!rejected". Returns the step. */
gint64 esp_fixture_tag (EspFixture *self, const char *query, const char *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFixture, esp_fixture_free)
