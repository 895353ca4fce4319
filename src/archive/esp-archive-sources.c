/* Listing and removing sources, forgetting objects, and keeping copies. */

#include "config.h"

#include "archive/esp-archive-sources.h"

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "archive/esp-snapshots.h"
#include "store/esp-intake.h"
#include "store/esp-lock.h"
#include "store/esp-objects.h"

#include <glib/gi18n-lib.h>

/* Bytes of originals gathered before they are written: more means fewer commits. */
#define COPIES_AT_ONCE (32 << 20)

static void
source_free (gpointer data)
{
  EspSource *source = data;

  g_free (source->path);
  g_ptr_array_unref (source->failures);
  g_ptr_array_unref (source->imported);
  g_free (source);
}

static GPtrArray *
count_imported (EspStore *store, gint64 source)
{
  const GPtrArray *marks = esp_marks_get_all (store);
  GPtrArray *counts = esp_keyword_counts_new ();

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      if (mark->kind == ESP_MARK_GIVEN && mark->origin == ESP_ORIGIN_IMPORT (source))
        g_ptr_array_add (
            counts,
            g_memdup2 (&(EspKeywordCount){ g_strdup (mark->keyword),
                                           esp_id_set_count (esp_mark_get_objects (store, mark)) },
                       sizeof (EspKeywordCount)));
    }

  return counts;
}

GPtrArray *
esp_archive_list_sources (EspArchive *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) rows = esp_sources_list (visit->store);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (source_free);
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func (esp_id_set_free);
  g_autoptr (EspIdSet) seen = esp_id_set_new ();
  g_autoptr (EspIdSet) shared = esp_id_set_new ();

  for (guint i = 0; i < rows->len; i++)
    {
      EspIdSet *objects =
          esp_sources_get_objects (visit->store, ((EspSourceRow *) rows->pdata[i])->id);
      g_autoptr (EspIdSet) again = roaring_bitmap_and (objects, seen);

      roaring_bitmap_or_inplace (shared, again);
      roaring_bitmap_or_inplace (seen, objects);
      g_ptr_array_add (contents, objects);
    }

  for (guint i = 0; i < rows->len; i++)
    {
      const EspSourceRow *row = rows->pdata[i];
      EspSource source = {
        .id = row->id,
        .path = g_strdup (row->path),
        .reachable = g_file_test (row->path, G_FILE_TEST_EXISTS),
        .finished = row->finished,
        .objects = esp_id_set_count (contents->pdata[i]),
        .missing = roaring_bitmap_and_cardinality (contents->pdata[i],
                                                   esp_objects_get_missing (visit->store)),
        .only_here = roaring_bitmap_andnot_cardinality (contents->pdata[i], shared),
        .failures = esp_sources_list_failures (visit->store, row->id),
        .imported = count_imported (visit->store, row->id),
      };

      g_ptr_array_add (sources, g_memdup2 (&source, sizeof source));
    }

  return esp_store_check (visit->store, error) ? g_steal_pointer (&sources) : NULL;
}

GStrv
esp_archive_list_watched (EspArchive *self, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  g_autoptr (GPtrArray) rows = esp_sources_list (visit->store);
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gpointer *keys = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const EspSourceRow *row = rows->pdata[i];
      g_autoptr (GHashTable) directories = esp_directories_list (visit->store, row->id);
      GHashTableIter iter;
      gpointer relative;

      /* A file, or a folder that is away, is seen from its parent. */
      if (!g_file_test (row->path, G_FILE_TEST_IS_DIR))
        {
          g_hash_table_add (paths, g_path_get_dirname (row->path));
          continue;
        }

      g_hash_table_iter_init (&iter, directories);
      while (g_hash_table_iter_next (&iter, &relative, NULL))
        g_hash_table_add (paths, g_build_filename (row->path, relative, NULL));
    }
  keys = g_hash_table_get_keys_as_array (paths, NULL);

  return esp_store_check (visit->store, error) ? g_strdupv ((GStrv) keys) : NULL;
}

gboolean
esp_archive_take_back_import (EspArchive *self, gint64 source, EspOutcome *outcome, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, _ ("Take Back Imported Keywords"));
  const GPtrArray *marks = esp_marks_get_all (visit->store);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      if (mark->kind == ESP_MARK_GIVEN && mark->origin == ESP_ORIGIN_IMPORT (source))
        esp_edit_decide (visit->edit, esp_mark_get_objects (visit->store, mark), ESP_MARK_REMOVED,
                         mark->keyword, ESP_ORIGIN_OWNER);
    }

  return esp_visit_commit (visit, outcome, error);
}

static gboolean
commit_forgetting (EspVisit *visit, GError **error)
{
  if (!esp_visit_commit (visit, NULL, error))
    return FALSE;
  esp_store_empty_log (visit->store);

  return esp_store_check (visit->store, error) && esp_snapshots_renew (visit->archive, error);
}

gboolean
esp_archive_remove_source (EspArchive *self, gint64 source, guint *forgotten, GError **error)
{
  g_autoptr (EspLock) lock =
      esp_lock_take (esp_archive_get_path (self), ESP_LOCK_READING, NULL, error);
  g_autoptr (EspVisit) visit = NULL;
  g_autoptr (EspIdSet) objects = NULL;
  g_autoptr (EspIdSet) elsewhere = NULL;

  if (lock == NULL)
    return FALSE;

  visit = esp_visit_edit (self, NULL);
  objects = esp_sources_get_objects (visit->store, source);
  elsewhere = esp_sources_get_other_objects (visit->store, source);
  roaring_bitmap_andnot_inplace (objects, elsewhere);

  esp_sources_remove (visit->store, source);
  esp_objects_forget (visit->edit, objects, FALSE);
  esp_files_settle (visit->store);
  if (forgotten != NULL)
    *forgotten = esp_id_set_count (objects);

  return commit_forgetting (visit, error);
}

gboolean
esp_archive_forget (EspArchive *self, const EspIdSet *objects, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, NULL);

  esp_objects_forget (visit->edit, objects, TRUE);

  return commit_forgetting (visit, error);
}

static gboolean
write_copies (EspArchive *self, const guint32 *ids, const GPtrArray *originals, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (self, NULL);

  for (guint i = 0; i < originals->len; i++)
    if (originals->pdata[i] != NULL)
      esp_objects_keep_copy (visit->store, ids[i], originals->pdata[i]);

  return esp_visit_commit (visit, NULL, error);
}

gboolean
esp_archive_keep_copies (EspArchive *self, const EspIdSet *objects, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GArray) ids = esp_id_set_to_array (objects);
  g_autoptr (GError) first_failure = NULL;

  for (guint done = 0; done < ids->len;)
    {
      g_autoptr (GPtrArray) originals =
          g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
      const guint32 *next = &g_array_index (ids, guint32, done);

      for (gsize size = 0; size < COPIES_AT_ONCE && done < ids->len; done++)
        {
          GBytes *original = esp_archive_read_original (
              self, next[originals->len], first_failure == NULL ? &first_failure : NULL);

          g_ptr_array_add (originals, original);
          size += original != NULL ? g_bytes_get_size (original) : 0;
        }
      if (!write_copies (self, next, originals, error) || esp_cancelled (cancellable, error))
        return FALSE;
    }

  esp_snapshots_take_quietly (self);
  if (first_failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&first_failure));

  return FALSE;
}
