/* Finding words and phrases in the index, a segment at a time. */

#include "store/esp-segment.h"

#include "store/esp-index.h"

typedef struct
{
  char *prefix; /* Of the terms that are this word, in any field. */
  guint place;  /* In the phrase. */
  guint count;  /* In the segment and field at hand. */
} Word;

typedef struct
{
  EspCursor cursor;
  EspField field;
  GArray *ids;
} Search;

static EspField
cursor_field (const EspCursor *cursor)
{
  return (EspField) (guchar) cursor->term[cursor->length - 1];
}

/* Goes to the first or next term that is the word in the search's field. */
static gboolean
find_term (Search *self, const Word *word, gboolean first)
{
  gboolean more =
      first ? esp_cursor_seek (&self->cursor, word->prefix) : esp_cursor_next (&self->cursor);

  for (; more && g_str_has_prefix (self->cursor.term, word->prefix);
       more = esp_cursor_next (&self->cursor))
    if (self->field == ESP_FIELD_ANY || cursor_field (&self->cursor) == self->field)
      return TRUE;

  return FALSE;
}

#define FOR_EACH_TERM(search, word) \
  for (gboolean more = find_term (search, word, TRUE); more; more = find_term (search, word, FALSE))

static int
compare_starts (gconstpointer one, gconstpointer other)
{
  guint64 left = *(const guint64 *) one;
  guint64 right = *(const guint64 *) other;

  return (left > right) - (left < right);
}

/* Appends where the phrase would start, as id and position in one number, given the current term.
 */
static void
append_starts (Search *self, const Word *word, const GArray *candidates, GArray *starts)
{
  const guint32 *wanted = (gpointer) candidates->data;
  const guint32 *end = wanted + candidates->len;
  EspBytes positions;

  esp_cursor_read_all (&self->cursor, g_array_set_size (self->ids, 0));
  positions = esp_cursor_get_positions (&self->cursor);

  for (guint i = 0; i < self->ids->len && wanted < end; i++)
    {
      guint32 id = g_array_index (self->ids, guint32, i);
      EspBytes own = esp_positions_take (&positions);
      guint32 position = 0;

      while (wanted < end && *wanted < id)
        wanted++;

      while (wanted < end && *wanted == id && esp_bytes_left (&own) > 0)
        {
          guint64 start;

          position += esp_bytes_get_varint (&own) / 2;
          start = (guint64) id << 32 | (position - word->place);
          if (position >= word->place)
            g_array_append_val (starts, start);
        }
    }
}

static GArray *
get_starts (Search *self, const Word *word, const GArray *candidates)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint64));
  guint n_terms = 0;

  FOR_EACH_TERM (self, word)
  {
    append_starts (self, word, candidates, starts);
    n_terms++;
  }
  if (n_terms > 1)
    g_array_sort (starts, compare_starts);

  return starts;
}

/* Keeps the starts that are in @others too, and makes @candidates their objects. */
static void
intersect_starts (GArray *starts, const GArray *others, GArray *candidates)
{
  guint kept = 0;

  g_array_set_size (candidates, 0);

  for (guint i = 0, j = 0; i < starts->len; i++)
    {
      guint64 start = g_array_index (starts, guint64, i);
      guint32 id = start >> 32;

      while (j < others->len && g_array_index (others, guint64, j) < start)
        j++;
      if (j == others->len || g_array_index (others, guint64, j) != start)
        continue;

      if (kept == 0 || g_array_index (starts, guint64, kept - 1) >> 32 != id)
        g_array_append_val (candidates, id);
      g_array_index (starts, guint64, kept++) = start;
    }
  g_array_set_size (starts, kept);
}

static int
compare_rarity (gconstpointer one, gconstpointer other)
{
  return (int) ((const Word *) one)->count - (int) ((const Word *) other)->count;
}

static void
find_in_field (Search *self, GArray *words, const EspIdSet *within, EspIdSet *found)
{
  g_autoptr (EspIdSet) common = within != NULL ? roaring_bitmap_copy (within) : NULL;
  g_autoptr (GArray) candidates = NULL;
  g_autoptr (GArray) starts = NULL;

  for (guint i = 0; i < words->len; i++)
    {
      Word *word = &g_array_index (words, Word, i);
      g_autoptr (EspIdSet) objects = esp_id_set_new ();

      FOR_EACH_TERM (self, word) esp_cursor_unite (&self->cursor, objects);
      word->count = esp_id_set_count (objects);

      if (common != NULL)
        roaring_bitmap_and_inplace (common, objects);
      else
        common = g_steal_pointer (&objects);
      if (roaring_bitmap_is_empty (common))
        return;
    }

  g_array_sort (words, compare_rarity);
  candidates = esp_id_set_to_array (common);
  starts = get_starts (self, &g_array_index (words, Word, 0), candidates);

  for (guint i = 1; i < words->len && candidates->len > 0; i++)
    {
      g_autoptr (GArray) others = get_starts (self, &g_array_index (words, Word, i), candidates);

      intersect_starts (starts, others, candidates);
    }
  roaring_bitmap_add_many (found, candidates->len, (gpointer) candidates->data);
}

static void
find_in_segment (Search *self, EspField field, GArray *words, const EspIdSet *within,
                 EspIdSet *found)
{
  const Word *first = &g_array_index (words, Word, 0);
  gboolean in_field[256] = { FALSE };

  self->field = field;
  FOR_EACH_TERM (self, first)
  {
    if (words->len == 1)
      esp_cursor_unite (&self->cursor, found);
    else
      in_field[cursor_field (&self->cursor)] = TRUE;
  }

  for (guint i = 1; i < G_N_ELEMENTS (in_field); i++)
    if (in_field[i])
      {
        self->field = i;
        find_in_field (self, words, within, found);
      }
}

static void
word_clear (gpointer word)
{
  g_free (((Word *) word)->prefix);
}

EspIdSet *
esp_index_find_phrase (EspStore *store, EspField field, const char *const *words,
                       const EspIdSet *within)
{
  const GArray *segments = esp_segments_get (store);
  g_autoptr (GArray) phrase = g_array_new (FALSE, FALSE, sizeof (Word));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  EspIdSet *found = esp_id_set_new ();

  g_array_set_clear_func (phrase, word_clear);
  for (guint i = 0; words[i] != NULL; i++)
    {
      Word word = { g_str_has_suffix (words[i], "*") ? g_strndup (words[i], strlen (words[i]) - 1)
                                                     : esp_term_new_word (field, words[i]),
                    i };

      g_array_append_val (phrase, word);
    }

  for (guint i = 0; phrase->len > 0 && i < segments->len && !esp_store_stopped (store); i++)
    {
      Search search = { .ids = ids };

      esp_cursor_init (&search.cursor, store, &g_array_index (segments, EspSegment, i));
      find_in_segment (&search, field, phrase, within, found);
      esp_cursor_clear (&search.cursor);
    }

  return found;
}
