/* Finding words and phrases in the index, a segment at a time. */

#include "store/esp-index.h"

#include "base/esp-sort.h"
#include "store/esp-union.h"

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

  /* Where the phrase would start, each as an id and a position in one guint64: by the words so far,
   * and by the word at hand. The strings serve as arrays, since they can be appended to inline. */
  GString *starts, *others;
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

static void
unite_terms (Search *self, const Word *word, EspIdSet *objects)
{
  EspUnion found;

  esp_union_init (&found, self->cursor.segment, objects);
  FOR_EACH_TERM (self, word) esp_union_add (&found, &self->cursor);
  esp_union_finish (&found);
}

/* The first id from @next on that is at least @id. It strides, since few may be wanted of many. */
static inline const guint32 *
advance (const guint32 *next, const guint32 *end, guint32 id)
{
  for (gssize stride = 1; next < end && *next < id; stride *= 2)
    {
      if (stride >= end - next || next[stride] > id)
        stride = 1;
      next += stride;
    }

  return next;
}

/* Takes one object's positions off the front. */
static inline void
append_own_starts (EspBytes *positions, guint32 id, guint place, GString *starts)
{
  guint32 position = 0;
  guint64 gap;

  do
    {
      gap = esp_bytes_get_varint (positions);
      position += gap / 2;
      if (position >= place)
        esp_bytes_put (starts, &(guint64){ (guint64) id << 32 | (position - place) },
                       sizeof (guint64));
    }
  while (gap % 2 == 1);
}

/* For the current term. */
static void
append_starts (Search *self, const Word *word, const GArray *candidates, GString *starts)
{
  const guint32 *wanted = (gpointer) candidates->data, *end_wanted = wanted + candidates->len;
  const guint32 *next, *end, *passed;
  EspBytes positions = { NULL };

  esp_cursor_read_all (&self->cursor, g_array_set_size (self->ids, 0));
  next = passed = (gpointer) self->ids->data;
  end = next + self->ids->len;

  while (next < end && (wanted = advance (wanted, end_wanted, *next)) < end_wanted)
    {
      if (*next != *wanted)
        {
          next = advance (next, end, *wanted);
          continue;
        }

      if (positions.next == NULL)
        positions = esp_cursor_get_positions (&self->cursor);
      if (next > passed)
        esp_positions_skip (&positions, next - passed);
      append_own_starts (&positions, *next, word->place, starts);
      passed = ++next;
    }
}

static void
find_starts (Search *self, const Word *word, const GArray *candidates, GString *starts)
{
  g_autofree guint32 *unused = NULL;
  guint n_terms = 0;

  starts->len = 0;
  FOR_EACH_TERM (self, word)
  {
    append_starts (self, word, candidates, starts);
    n_terms++;
  }

  if (n_terms > 1)
    {
      unused = g_new0 (guint32, starts->len / sizeof (guint64));
      esp_sort_by_key ((gpointer) starts->str, unused, starts->len / sizeof (guint64));
    }
}

/* Keeps the starts that are among the others too, and makes @candidates their objects. */
static void
intersect_starts (Search *self, GArray *candidates)
{
  guint64 *starts = (gpointer) self->starts->str;
  const guint64 *others = (gpointer) self->others->str;
  gsize n_starts = self->starts->len / sizeof (guint64);
  gsize n_others = self->others->len / sizeof (guint64);
  gsize kept = 0;
  guint n_candidates = 0;

  /* No branch here depends on the values: it would be foreseen wrongly half the time. */
  for (gsize i = 0, j = 0; i < n_starts && j < n_others;)
    {
      guint64 start = starts[i], other = others[j];

      starts[kept] = start;
      kept += start == other;
      i += start <= other;
      j += other <= start;
    }
  self->starts->len = kept * sizeof (guint64);

  for (gsize i = 0; i < kept && n_candidates < candidates->len; i++)
    if (i == 0 || starts[i] >> 32 != starts[i - 1] >> 32)
      g_array_index (candidates, guint32, n_candidates++) = starts[i] >> 32;
  g_array_set_size (candidates, n_candidates);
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

  for (guint i = 0; i < words->len; i++)
    {
      Word *word = &g_array_index (words, Word, i);
      g_autoptr (EspIdSet) objects = esp_id_set_new ();

      unite_terms (self, word, objects);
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
  find_starts (self, &g_array_index (words, Word, 0), candidates, self->starts);

  for (guint i = 1; i < words->len && candidates->len > 0; i++)
    {
      find_starts (self, &g_array_index (words, Word, i), candidates, self->others);
      intersect_starts (self, candidates);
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
  if (words->len == 1)
    {
      unite_terms (self, first, found);
      return;
    }

  FOR_EACH_TERM (self, first) in_field[cursor_field (&self->cursor)] = TRUE;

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
  g_autoptr (GString) starts = g_string_new (NULL);
  g_autoptr (GString) others = g_string_new (NULL);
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
      Search search = { .ids = ids, .starts = starts, .others = others };

      esp_cursor_init (&search.cursor, store, &g_array_index (segments, EspSegment, i));
      if (esp_segment_meets (search.cursor.segment, within))
        find_in_segment (&search, field, phrase, within, found);
      esp_cursor_clear (&search.cursor);
    }

  return found;
}
