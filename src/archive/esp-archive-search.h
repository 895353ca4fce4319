/* Finding objects and reading them. */

#pragma once

#include "archive/esp-archive.h"
#include "store/esp-files.h"
#include "store/esp-marks.h"

typedef enum
{
  ESP_ORDER_NEWEST,
  ESP_ORDER_OLDEST,
  ESP_ORDER_SENDER,
  ESP_ORDER_TITLE,
  ESP_ORDER_RELEVANCE,
} EspOrder;

EspIdSet *esp_archive_select (EspArchive *self, const EspFormula *query, GCancellable *cancellable,
                              GError **error);

/* The ids as guint32; the first @limit unless that is 0. */
GArray *esp_archive_search (EspArchive *self, const EspFormula *query, EspOrder order, guint limit,
                            GCancellable *cancellable, GError **error);

/* @objects with the rest of their threads. */
EspIdSet *esp_archive_get_threads (EspArchive *self, const EspIdSet *objects,
                                   GCancellable *cancellable, GError **error);

typedef struct
{
  guint32 id;
  EspRecord *record; /* Only its head, unless loaded with ESP_LOAD_TEXT. */
  guint32 thread;
  GPtrArray *keywords, *rejected; /* Of EspMark, so each with its origin. */
  gboolean described, to_review, missing;
  GPtrArray *locations; /* Of EspLocation, with ESP_LOAD_PLACES; else NULL. */
  gboolean has_copy;    /* With ESP_LOAD_PLACES. */
} EspItem;

typedef enum
{
  ESP_LOAD_HEAD = 0,
  ESP_LOAD_TEXT = 1 << 0,
  ESP_LOAD_PLACES = 1 << 1,
} EspLoadFlags;

void esp_item_free (EspItem *self);

/* Fails with ESP_ERROR_NOT_FOUND if there is no such object. */
EspItem *esp_archive_load (EspArchive *self, guint32 id, EspLoadFlags flags, GError **error);

/* An EspItem for each id, in order; NULL in the place of an object that is gone. */
GPtrArray *esp_archive_load_many (EspArchive *self, const guint32 *ids, guint n_ids,
                                  EspLoadFlags flags, GCancellable *cancellable, GError **error);

/* The item's features, as queries. It was loaded with ESP_LOAD_TEXT. Free the result. */
GStrv esp_item_get_features (const EspItem *self);

/* The object as a file of its own, from a location that still holds it or from its kept copy. */
GBytes *esp_archive_read_original (EspArchive *self, guint32 id, GError **error);

typedef struct
{
  gint64 start; /* Of the period, in seconds; the next one's start ends it. */
  char *date;   /* The period as date: takes it: "2024", "2024-03" or "2024-03-09". */
  guint count;
} EspPeriod;

/* The EspPeriod from the answers' first to their last, empty ones too: days, months or years,
 * whichever is finest and makes no more than @most. */
GPtrArray *esp_archive_count_by_date (EspArchive *self, const EspFormula *query, guint most,
                                      GCancellable *cancellable, GError **error);

typedef struct
{
  char *query; /* What replaces the typed term: a whole term, or a field's name with its colon. */
  char *label; /* Plain words. */
  guint count; /* Among the answers of the scope; 0 for a field's name. */
} EspCompletion;

/* The best EspCompletion of one half-typed term, such as "ali", "from:ali" or "key". */
GPtrArray *esp_archive_complete (EspArchive *self, const EspFormula *scope, const char *typed,
                                 guint limit, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspItem, esp_item_free)
