/* Turning objects' terms into a segment. Postings are logged as they come, and put in their terms'
 * order in one pass at the end. */

#include "store/esp-index-private.h"

#include <stdlib.h>

/* More makes fewer segments to merge, and keeps another writer waiting longer for the flush. */
#define MEMORY_MAX (24 << 20)
#define FIRST_TABLE_SIZE 1024

/* How many terms ahead the table is fetched into the cache. */
#define LOOK_AHEAD 8

typedef struct
{
  guint64 hash;
  guint32 text;  /* Offset into texts. */
  guint32 index; /* In order of arrival, from 1; 0 in a free slot. */
} Slot;

typedef struct
{
  guint32 ids, positions; /* How many, and how many bytes; then where they go. */
} Share;

typedef struct
{
  guint64 start; /* The term's first bytes, as a number that sorts as they do. */
  const char *term;
  guint32 index;
} Sorted;

struct _EspIndexer
{
  Slot *table;
  guint32 mask, n_terms;
  GString *texts;
  GString *log;       /* For each posting its term's index and its positions' size, as guint32. */
  GString *positions; /* In the same order. */
  GArray *objects;    /* Pairs of guint32: an id and how many postings it has. */
};

static void
start (EspIndexer *self)
{
  g_free (self->table);
  self->table = g_new0 (Slot, self->mask + 1);
  self->n_terms = 0;
  self->texts->len = self->log->len = self->positions->len = 0;
  g_array_set_size (self->objects, 0);
}

EspIndexer *
esp_indexer_new (void)
{
  EspIndexer *self = g_new0 (EspIndexer, 1);

  self->mask = FIRST_TABLE_SIZE - 1;
  self->texts = g_string_new (NULL);
  self->log = g_string_new (NULL);
  self->positions = g_string_new (NULL);
  self->objects = g_array_new (FALSE, FALSE, sizeof (guint32));
  start (self);

  return self;
}

void
esp_indexer_free (EspIndexer *self)
{
  g_free (self->table);
  g_string_free (self->texts, TRUE);
  g_string_free (self->log, TRUE);
  g_string_free (self->positions, TRUE);
  g_array_unref (self->objects);
  g_free (self);
}

/* Terms are told apart by hash alone: among a million, two share one once in 10^7 segments. */
static inline Slot *
find_slot (const EspIndexer *self, guint64 hash)
{
  guint32 at = hash & self->mask;

  while (self->table[at].index != 0 && self->table[at].hash != hash)
    at = (at + 1) & self->mask;

  return &self->table[at];
}

static void
make_room (EspIndexer *self, guint more)
{
  g_autofree Slot *old = NULL;
  guint32 old_size = self->mask + 1;

  if (self->n_terms + more <= old_size / 4 * 3)
    return;

  old = self->table;
  self->mask = (1U << g_bit_storage ((gulong) (self->n_terms + more) / 2 * 3)) - 1;
  self->table = g_new0 (Slot, self->mask + 1);
  for (guint32 i = 0; i < old_size; i++)
    if (old[i].index != 0)
      *find_slot (self, old[i].hash) = old[i];
}

void
esp_indexer_add (EspIndexer *self, guint32 id, const EspTerms *terms)
{
  guint32 object[] = { id, terms->n_terms };

  make_room (self, terms->n_terms);
  g_array_append_vals (self->objects, object, 2);

  for (guint i = 0; i < terms->n_terms; i++)
    {
      const EspTerm *term = &terms->terms[i];
      Slot *slot = find_slot (self, term->hash);

      if (i + LOOK_AHEAD < terms->n_terms)
        __builtin_prefetch (&self->table[term[LOOK_AHEAD].hash & self->mask]);

      if (slot->index == 0)
        {
          *slot = (Slot){ term->hash, self->texts->len, ++self->n_terms };
          esp_bytes_put (self->texts, term->term, term->length + 1);
        }
      esp_bytes_put (self->log, (guint32[]){ slot->index, term->positions_size },
                     2 * sizeof (guint32));
      esp_bytes_put (self->positions, term->positions, term->positions_size);
    }
}

gboolean
esp_indexer_is_full (const EspIndexer *self)
{
  return self->texts->len + self->log->len + self->positions->len + self->n_terms * sizeof (Slot)
         > MEMORY_MAX;
}

static int
compare_sorted (gconstpointer one, gconstpointer other)
{
  const Sorted *left = one;
  const Sorted *right = other;

  if (left->start != right->start)
    return left->start < right->start ? -1 : 1;

  return strcmp (left->term, right->term);
}

static Sorted *
sort_terms (const EspIndexer *self)
{
  Sorted *sorted = g_new (Sorted, self->n_terms + 1);

  for (guint32 i = 0; i <= self->mask; i++)
    if (self->table[i].index != 0)
      {
        const char *term = self->texts->str + self->table[i].text;
        guint64 first_bytes = 0;

        memcpy (&first_bytes, term, strnlen (term, sizeof first_bytes));
        sorted[self->table[i].index - 1] =
            (Sorted){ GUINT64_FROM_BE (first_bytes), term, self->table[i].index };
      }
  qsort (sorted, self->n_terms, sizeof (Sorted), compare_sorted);

  return sorted;
}

/* Where each term's ids and positions begin, when they are laid out in the terms' order. */
static Share *
share_out (const EspIndexer *self, const Sorted *sorted)
{
  const guint32 *log = (gpointer) self->log->str;
  Share *shares = g_new0 (Share, self->n_terms + 1);
  Share next = { 0, 0 };

  for (gsize i = 0; i < self->log->len / sizeof (guint32); i += 2)
    {
      shares[log[i]].ids++;
      shares[log[i]].positions += log[i + 1];
    }

  for (guint32 i = 0; i < self->n_terms; i++)
    {
      Share own = shares[sorted[i].index];

      shares[sorted[i].index] = next;
      next = (Share){ next.ids + own.ids, next.positions + own.positions };
    }

  return shares;
}

/* Leaves each share at its end. */
static void
scatter (const EspIndexer *self, Share *shares, guint32 *ids, char *positions, EspIdSet *members)
{
  const guint32 *log = (gpointer) self->log->str;
  const char *logged = self->positions->str;

  for (guint i = 0; i < self->objects->len; i += 2)
    {
      guint32 id = g_array_index (self->objects, guint32, i);

      roaring_bitmap_add (members, id);
      for (guint32 left = g_array_index (self->objects, guint32, i + 1); left > 0; left--, log += 2)
        {
          Share *share = &shares[log[0]];

          ids[share->ids++] = id;
          for (guint32 j = 0; j < log[1]; j++)
            positions[share->positions++] = *logged++;
        }
    }
}

static void
write_segment (const EspIndexer *self, EspStore *store)
{
  g_autoptr (EspSegmentWriter) writer = esp_segment_writer_new ();
  g_autoptr (EspIdSet) members = esp_id_set_new ();
  g_autofree Sorted *sorted = sort_terms (self);
  g_autofree Share *shares = share_out (self, sorted);
  g_autofree guint32 *ids = g_malloc (self->log->len / 2 + 1);
  g_autofree char *positions = g_malloc (self->positions->len + 1);
  Share from = { 0, 0 };

  scatter (self, shares, ids, positions, members);

  for (guint32 i = 0; i < self->n_terms; i++)
    {
      Share to = shares[sorted[i].index];

      esp_segment_writer_add (writer, sorted[i].term, ids + from.ids, to.ids - from.ids,
                              positions + from.positions, to.positions - from.positions);
      from = to;
    }
  esp_segment_writer_save (writer, store, 0, members);
}

void
esp_indexer_flush (EspIndexer *self, EspStore *store)
{
  if (self->objects->len == 0)
    return;

  write_segment (self, store);
  start (self);
}
