#include "store/esp-lookup.h"

#include "store/esp-segment.h"

/* What a cursor that stands on a term knows of its ids. */
typedef struct
{
  gint64 posting;
  guint count;
  guint start, length; /* In the lookup's bytes, if they lay in the block. */
} Entry;

struct _EspLookup
{
  EspStore *store;
  const GArray *segments;
  Entry *entries; /* For each term, one for each segment. */
  guint *counts;
  GString *bytes;
};

static int
compare_terms (gconstpointer one, gconstpointer other, gpointer data)
{
  const char *const *terms = data;

  return strcmp (terms[*(const guint *) one], terms[*(const guint *) other]);
}

static void
note_entry (EspLookup *self, EspCursor *cursor, guint term, guint segment)
{
  Entry *entry = &self->entries[term * self->segments->len + segment];

  *entry = (Entry){ cursor->posting, cursor->count, self->bytes->len };
  if (cursor->posting == 0)
    {
      entry->length = esp_bytes_left (&cursor->ids);
      esp_bytes_put (self->bytes, cursor->ids.next, entry->length);
    }
  self->counts[term] += esp_cursor_count_live (cursor);
}

EspLookup *
esp_lookup_new (EspStore *store, const char *const *terms, guint n_terms)
{
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_terms);
  EspLookup *self = g_new0 (EspLookup, 1);

  self->store = store;
  self->segments = esp_segments_get (store);
  self->entries = g_new0 (Entry, (gsize) n_terms * self->segments->len + 1);
  self->counts = g_new0 (guint, n_terms + 1);
  self->bytes = g_string_new (NULL);

  /* In order, so that each page is read once, and a search often ends where the last one did. */
  for (guint i = 0; i < n_terms; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_terms, (gpointer) terms);

  for (guint segment = 0; segment < self->segments->len; segment++)
    {
      g_auto (EspCursor) cursor;

      esp_cursor_init (&cursor, store, &g_array_index (self->segments, EspSegment, segment));
      for (guint i = 0; i < n_terms; i++)
        {
          guint term = g_array_index (order, guint, i);

          if ((i == 0 || strcmp (cursor.term, terms[term]) < 0)
              && !esp_cursor_seek (&cursor, terms[term]))
            break;
          if (strcmp (cursor.term, terms[term]) == 0)
            note_entry (self, &cursor, term, segment);
        }
    }

  return self;
}

void
esp_lookup_free (EspLookup *self)
{
  g_string_free (self->bytes, TRUE);
  g_free (self->counts);
  g_free (self->entries);
  g_free (self);
}

guint
esp_lookup_count (const EspLookup *self, guint term)
{
  return self->counts[term];
}

void
esp_lookup_collect (const EspLookup *self, guint term, GArray *ids)
{
  for (guint segment = 0; segment < self->segments->len; segment++)
    {
      const Entry *entry = &self->entries[term * self->segments->len + segment];
      EspCursor cursor = {
        .count = entry->count,
        .store = self->store,
        .segment = &g_array_index (self->segments, EspSegment, segment),
        .posting = entry->posting,
        .ids = esp_bytes_over (self->bytes->str + entry->start, entry->length),
      };

      esp_cursor_read_live (&cursor, ids);
    }
}
