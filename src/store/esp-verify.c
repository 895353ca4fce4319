#include "config.h"

#include "store/esp-verify.h"

#include "base/esp-hash.h"
#include "store/esp-column-private.h"
#include "store/esp-crew.h"
#include "store/esp-index-private.h"
#include "store/esp-keys.h"
#include "store/esp-marks.h"
#include "store/esp-objects.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"

#include <glib/gi18n-lib.h>

/* Objects in one task of the crew: few enough to keep all its members busy to the end. */
#define TASK_OBJECTS 2000

/* The crew's tasks are the segments, and then the objects. Each has a sum of its own. */
typedef struct
{
  const GArray *segments, *ids;
  guint64 *sums;
  gboolean columns_differ;
} Comparison;

static void
expect (gboolean sound, GPtrArray *problems, const char *problem)
{
  if (!sound)
    g_ptr_array_add (problems, g_strdup (problem));
}

static void
verify_file (EspStore *store)
{
  sqlite3_stmt *row = esp_sql_query (store, "PRAGMA integrity_check (10)", "");

  while (esp_sql_step (store, row))
    if (g_strcmp0 (esp_sql_text (row, 0), "ok") != 0)
      esp_store_fail_damaged (store, esp_sql_text (row, 0));
}

/* Sums of these are the same in whatever order postings are met. */
static guint64
digest_posting (guint64 term_hash, guint32 id, const void *positions, gsize size)
{
  return XXH3_64bits_withSeed (positions, size, term_hash + id);
}

static guint64
digest_cursor (EspCursor *cursor, GArray *ids)
{
  const EspIdSet *dead = cursor->segment->dead;
  guint64 hash = esp_hash (cursor->term, cursor->length);
  guint64 sum = 0;
  EspBytes positions;

  esp_cursor_read_all (cursor, g_array_set_size (ids, 0));
  positions = esp_cursor_get_positions (cursor);

  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      EspBytes own = esp_positions_take (&positions);

      if (dead == NULL || !roaring_bitmap_contains (dead, id))
        sum += digest_posting (hash, id, own.next, esp_bytes_left (&own));
    }

  return sum;
}

static guint64
digest_segment (EspStore *store, const EspSegment *segment)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (EspCursor) cursor;
  guint64 sum = 0;

  esp_cursor_init (&cursor, store, segment);
  for (gboolean more = esp_cursor_seek (&cursor, ""); more; more = esp_cursor_next (&cursor))
    sum += digest_cursor (&cursor, ids);

  return sum;
}

static gboolean
has_columns (EspStore *store, guint32 id, const EspRecord *record)
{
  gint64 thread = esp_column_get (esp_store_get_column (store, ESP_COLUMN_THREAD), id);
  const gint64 expected[][2] = {
    { ESP_COLUMN_DATE, record->date },
    { ESP_COLUMN_SIZE, (gint64) record->size },
    { ESP_COLUMN_IDENTITY, esp_identity_get_key (record->identity) },
    { ESP_COLUMN_MESSAGE, esp_message_id_get_key (record->message_id) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    if (esp_column_get (esp_store_get_column (store, expected[i][0]), id) != expected[i][1])
      return FALSE;

  return thread > 0 && thread <= id && esp_keys_hold (store, id);
}

static guint64
digest_object (Comparison *self, EspStore *store, guint32 id)
{
  g_autoptr (EspRecord) record = esp_objects_load (store, id);
  g_autoptr (EspTerms) terms = record != NULL ? esp_terms_new (record) : NULL;
  guint64 sum = 0;

  if (record == NULL)
    {
      esp_store_fail_damaged (store, "kept text");
      return 0;
    }

  for (const EspTerm *term = terms->terms; term < terms->terms + terms->n_terms; term++)
    sum += digest_posting (term->hash, id, term->positions, term->positions_size);
  if (!has_columns (store, id, record))
    g_atomic_int_set (&self->columns_differ, TRUE);

  return sum;
}

static void
compare_part (EspStore *store, guint task, gpointer data)
{
  Comparison *self = data;
  guint first;

  if (task < self->segments->len)
    {
      self->sums[task] = digest_segment (store, &g_array_index (self->segments, EspSegment, task));
      return;
    }

  first = (task - self->segments->len) * TASK_OBJECTS;
  for (guint i = first; i < MIN (first + TASK_OBJECTS, self->ids->len); i++)
    self->sums[task] -= digest_object (self, store, g_array_index (self->ids, guint32, i));
  for (guint name = 0; name < ESP_N_COLUMNS; name++)
    esp_column_release (esp_store_get_column (store, name));
}

static void
verify_objects (EspStore *store, const EspIdSet *kept, GPtrArray *problems)
{
  const GArray *segments = esp_segments_get (store);
  g_autoptr (GArray) ids = esp_id_set_to_array (kept);
  g_autoptr (EspIdSet) members = esp_id_set_new ();
  g_autoptr (EspCrew) crew = esp_crew_new (store);
  guint n_tasks = segments->len + ids->len / TASK_OBJECTS + 1;
  g_autofree guint64 *sums = g_new0 (guint64, n_tasks);
  Comparison comparison = { segments, ids, sums };
  guint64 sum = 0;

  esp_crew_run (crew, 0, n_tasks, compare_part, &comparison);
  if (esp_store_stopped (store))
    return;

  for (guint i = 0; i < n_tasks; i++)
    sum += sums[i];
  for (guint i = 0; i < segments->len; i++)
    roaring_bitmap_xor_inplace (members, g_array_index (segments, EspSegment, i).members);
  expect (sum == 0 && roaring_bitmap_equals (members, kept), problems,
          _ ("The index does not agree with the kept text"));
  expect (!comparison.columns_differ, problems,
          _ ("Dates, sizes or threads do not agree with the kept items"));
}

static gboolean
accept_any (const char *name, gconstpointer data)
{
  return TRUE;
}

/* What a reading in progress has not settled yet is left out. */
static void
verify_places (EspStore *store, const EspIdSet *kept, GPtrArray *problems)
{
  g_autoptr (EspIdSet) placed = esp_sql_get_ids (store, "SELECT object FROM location", "");
  g_autoptr (EspIdSet) in_folders = esp_objects_find_in_folders (store, accept_any, NULL);
  g_autoptr (EspIdSet) wrong = esp_sql_get_ids (
      store,
      "SELECT object FROM location JOIN file ON file.id = file WHERE NOT stale AND NOT absent", "");

  roaring_bitmap_xor_inplace (wrong, esp_objects_get_missing (store));
  roaring_bitmap_xor_inplace (wrong, kept);
  roaring_bitmap_xor_inplace (in_folders, placed);
  roaring_bitmap_or_inplace (wrong, in_folders);
  roaring_bitmap_andnot_inplace (wrong, esp_sets_get (store, ESP_SET_UNSETTLED));

  expect (roaring_bitmap_is_empty (wrong) && roaring_bitmap_is_subset (placed, kept), problems,
          _ ("Folders or missing items do not agree with the locations"));
}

static void
verify_marks (EspStore *store, const EspIdSet *kept)
{
  const GPtrArray *marks = esp_marks_get_all (store);

  for (guint i = 0; i < marks->len; i++)
    if (!roaring_bitmap_is_subset (esp_mark_get_objects (store, marks->pdata[i]), kept))
      esp_store_fail_damaged (store, "keywords of objects that are not there");
}

void
esp_store_verify (EspStore *store, GPtrArray *problems)
{
  g_autoptr (EspIdSet) kept = NULL;
  g_autoptr (EspIdSet) copied = NULL;
  g_autoptr (GArray) copies = NULL;

  verify_file (store);
  kept = esp_sql_get_ids (store, "SELECT id FROM head", "");
  verify_marks (store, kept);

  copied = esp_objects_find_copied (store);
  copies = esp_id_set_to_array (copied);
  for (guint i = 0; i < copies->len && !esp_store_stopped (store); i++)
    g_bytes_unref (esp_objects_load_copy (store, g_array_index (copies, guint32, i)));

  verify_objects (store, kept, problems);
  if (!esp_store_stopped (store))
    expect (roaring_bitmap_equals (kept, esp_objects_get_all (store)), problems,
            _ ("The list of items does not agree with the kept items"));
  if (!esp_store_stopped (store))
    verify_places (store, kept, problems);
}
