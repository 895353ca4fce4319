/* The archive at a glance: its totals, keywords, colours and saved searches, from one call. */

#pragma once

#include "archive/esp-archive-keywords.h"

/* The query that EspOverview.without_keywords counts. */
#define ESP_QUERY_WITHOUT_KEYWORDS "-keyword:*"

typedef struct
{
  guint total, to_review, missing, without_keywords;
  GPtrArray *keywords; /* Of EspKeywordCount, over the whole archive. */
  GPtrArray *searches; /* Of EspNote. */

  /*< private >*/
  GHashTable *by_name;
} EspOverview;

EspOverview *esp_archive_get_overview (EspArchive *self, GCancellable *cancellable, GError **error);
void esp_overview_free (EspOverview *self);

/* The keyword's entry, whatever its case; or NULL. */
const EspKeywordCount *esp_overview_find (const EspOverview *self, const char *keyword);

/* The colours that a keyword can have, ending in NULL. */
extern const char *const esp_colours[];

/* One of those: the owner's choice for the keyword or its nearest ancestor, or else one that
 * follows from the name of its outermost ancestor. */
const char *esp_overview_get_colour (const EspOverview *self, const char *keyword);

/* The best EspKeywordCount whose names hold @typed: the very name, then names that begin so, then
 * those with a word that does, each by count. Unref the array; its entries belong to @self. */
GPtrArray *esp_overview_complete (const EspOverview *self, const char *typed, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspOverview, esp_overview_free)
