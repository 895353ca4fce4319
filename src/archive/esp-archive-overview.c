/* Gathers the overview, and answers the questions about keywords that need no more than it. */

#include "archive/esp-archive-overview.h"

#include "archive/esp-archive-private.h"
#include "store/esp-objects.h"
#include "text/esp-keyword.h"
#include "text/esp-tokenizer.h"

const char *const esp_colours[] = { "blue",   "green", "yellow", "orange", "red",
                                    "purple", "brown", "grey",   NULL };

/* Grey is only ever the owner's choice. */
#define N_AUTOMATIC_COLOURS 7

typedef enum
{
  FIT_WHOLE,
  FIT_START,
  FIT_WORD,
  FIT_PART,
  FIT_NONE,
} Fit;

typedef struct
{
  EspKeywordCount *keyword;
  Fit fit;
} Match;

static gboolean
count_states (EspArchive *archive, EspOverview *overview, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (archive, cancellable);

  overview->total = esp_id_set_count (esp_objects_get_all (visit->store));
  overview->missing = esp_id_set_count (esp_objects_get_missing (visit->store));
  overview->to_review =
      esp_id_set_count (esp_marks_get (visit->store, ESP_MARK_REVIEW, "", ESP_MARKS_EXACT));
  overview->without_keywords = (guint) roaring_bitmap_andnot_cardinality (
      esp_objects_get_all (visit->store),
      esp_marks_get (visit->store, ESP_MARK_GIVEN, "", ESP_MARKS_NESTED));
  overview->searches = esp_notes_list (visit->store, ESP_NOTE_SEARCH);

  return esp_store_check (visit->store, error);
}

EspOverview *
esp_archive_get_overview (EspArchive *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspOverview) overview = g_new0 (EspOverview, 1);

  overview->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  overview->keywords = esp_archive_list_keywords (self, NULL, cancellable, error);
  if (overview->keywords == NULL || !count_states (self, overview, cancellable, error))
    return NULL;

  for (guint i = 0; i < overview->keywords->len; i++)
    {
      EspKeywordCount *keyword = overview->keywords->pdata[i];

      g_hash_table_insert (overview->by_name, esp_keyword_fold (keyword->name), keyword);
    }

  return g_steal_pointer (&overview);
}

void
esp_overview_free (EspOverview *self)
{
  g_hash_table_unref (self->by_name);
  g_clear_pointer (&self->keywords, g_ptr_array_unref);
  g_clear_pointer (&self->searches, g_ptr_array_unref);
  g_free (self);
}

const EspKeywordCount *
esp_overview_find (const EspOverview *self, const char *keyword)
{
  g_autofree char *folded = esp_keyword_fold (keyword);

  return g_hash_table_lookup (self->by_name, folded);
}

const char *
esp_overview_get_colour (const EspOverview *self, const char *keyword)
{
  g_autofree char *folded = esp_keyword_fold (keyword);

  for (;;)
    {
      const EspKeywordCount *entry = g_hash_table_lookup (self->by_name, folded);
      char *slash = strrchr (folded, '/');

      for (guint i = 0; entry != NULL && esp_colours[i] != NULL; i++)
        if (g_strcmp0 (entry->colour, esp_colours[i]) == 0)
          return esp_colours[i];

      if (slash == NULL)
        return esp_colours[g_str_hash (folded) % N_AUTOMATIC_COLOURS];
      *slash = '\0';
    }
}

static Fit
measure_fit (const char *keyword, const char *typed)
{
  g_autofree char *name = esp_text_fold (keyword);
  const char *found = strstr (name, typed);

  if (found == NULL)
    return FIT_NONE;
  if (found == name)
    return g_str_equal (name, typed) ? FIT_WHOLE : FIT_START;

  return g_unichar_isalnum (g_utf8_get_char (g_utf8_prev_char (found))) ? FIT_PART : FIT_WORD;
}

static int
compare_matches (gconstpointer one, gconstpointer other)
{
  const Match *first = one, *second = other;

  if (first->fit != second->fit)
    return (int) first->fit - (int) second->fit;

  return (first->keyword->count < second->keyword->count)
         - (first->keyword->count > second->keyword->count);
}

GPtrArray *
esp_overview_complete (const EspOverview *self, const char *typed, guint limit)
{
  g_autofree char *folded = esp_text_fold (typed);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (Match));
  GPtrArray *best = g_ptr_array_new ();

  for (guint i = 0; i < self->keywords->len; i++)
    {
      EspKeywordCount *keyword = self->keywords->pdata[i];
      Match match = { keyword, measure_fit (keyword->name, folded) };

      if (match.fit != FIT_NONE)
        g_array_append_val (matches, match);
    }

  g_array_sort (matches, compare_matches);
  for (guint i = 0; i < MIN (limit, matches->len); i++)
    g_ptr_array_add (best, g_array_index (matches, Match, i).keyword);

  return best;
}
