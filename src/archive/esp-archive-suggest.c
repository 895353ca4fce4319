#include "config.h"

#include "archive/esp-archive-suggest.h"

#include "archive/esp-archive-private.h"
#include "store/esp-objects.h"
#include "suggest/esp-published.h"
#include "suggest/esp-ranking.h"
#include "text/esp-keyword.h"

#include <glib/gi18n-lib.h>

GPtrArray *
esp_archive_suggest (EspArchive *self, guint32 id, EspSuggestFlags flags, guint limit,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) suggestions = NULL;

  if (!roaring_bitmap_contains (esp_objects_get_all (visit->store), id))
    esp_store_fail (visit->store,
                    g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no item %u"), id));
  else if (flags & ESP_SUGGEST_PUBLISHED)
    suggestions = esp_published_rank (visit->store, id, NULL,
                                      ESP_PUBLISHED_OWN_MARKS | ESP_PUBLISHED_REASONS);
  else
    suggestions = esp_suggest_keywords (visit->store, id, limit);

  if (suggestions != NULL && limit > 0 && suggestions->len > limit)
    g_ptr_array_set_size (suggestions, (int) limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&suggestions) : NULL;
}

GPtrArray *
esp_archive_suggest_best (EspArchive *self, const guint32 *ids, guint n_ids,
                          GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) best = g_ptr_array_new_full (n_ids, (GDestroyNotify) esp_suggestion_free);

  for (guint i = 0; i < n_ids && !esp_store_stopped (visit->store); i++)
    {
      g_autoptr (GPtrArray) ranked =
          esp_rank_keywords (visit->store, ids[i], NULL, ESP_RANK_DEFAULT);
      gboolean shown = ranked->len > 0
                       && ((EspSuggestion *) ranked->pdata[0])->confidence >= ESP_CONFIDENCE_SHOWN;

      g_ptr_array_add (best, shown ? g_ptr_array_steal_index (ranked, 0) : NULL);
    }

  return esp_store_check (visit->store, error) ? g_steal_pointer (&best) : NULL;
}

GArray *
esp_archive_find_candidates (EspArchive *self, const char *keyword, guint limit,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *clean = esp_keyword_clean (keyword, error);
  g_autoptr (EspVisit) visit = NULL;
  g_autoptr (GArray) candidates = NULL;

  if (clean == NULL)
    return NULL;

  visit = esp_visit_read (self, cancellable);
  if (roaring_bitmap_is_empty (
          esp_marks_get (visit->store, ESP_MARK_GIVEN, clean, ESP_MARKS_NESTED)))
    esp_store_fail (visit->store, g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND,
                                               _ ("There is no keyword “%s”"), clean));
  else
    candidates = esp_candidates_find (visit->store, clean, limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&candidates) : NULL;
}

gboolean
esp_archive_evaluate (EspArchive *self, const EspReplay *replay, EspReplayScore *score,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);

  esp_replay_run (visit->store, replay, score);

  return esp_store_check (visit->store, error);
}
