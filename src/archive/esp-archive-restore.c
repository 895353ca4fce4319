/* Merging a dump into the archive. Where the two disagree about an object, the dump is the owner
 * speaking last; nothing that it does not mention changes. */

#include "config.h"

#include "archive/esp-archive-dump.h"

#include <glib/gi18n-lib.h>

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-sources.h"
#include "archive/esp-dump-format.h"
#include "archive/esp-portable.h"
#include "store/esp-files.h"
#include "store/esp-objects.h"
#include "suggest/esp-rule.h"

typedef struct
{
  const EspDump *dump;
  EspEdit *edit;
  EspStore *store;
  GHashTable *origins; /* The dump's to this archive's, where they differ. */
  EspRestored *restored;
} Merger;

static void
map_origin (Merger *self, EspOrigin from, EspOrigin to)
{
  g_hash_table_insert (self->origins, GINT_TO_POINTER (from), GINT_TO_POINTER (to));
}

static EspMark
get_mark (Merger *self, guint place)
{
  EspMark mark = g_array_index (self->dump->marks, EspMark, place);
  int origin = GPOINTER_TO_INT (g_hash_table_lookup (self->origins, GINT_TO_POINTER (mark.origin)));

  mark.origin = origin != 0 ? origin : mark.origin;

  return mark;
}

static int
compare_sources (gconstpointer one, gconstpointer other)
{
  return (int) (((const EspDumpSource *) one)->number - ((const EspDumpSource *) other)->number);
}

/* A source whose path is not there is added too, since its disk may only be unplugged. Labels are
 * believed on a first reading only, and what that brought is in the dump. */
static void
merge_sources (Merger *self)
{
  g_autoptr (GPtrArray) known = esp_sources_list (self->store);

  g_array_sort (self->dump->sources, compare_sources);
  for (guint i = 0; i < self->dump->sources->len; i++)
    {
      const EspDumpSource *source = &g_array_index (self->dump->sources, EspDumpSource, i);
      gint64 id = 0;

      for (guint j = 0; j < known->len; j++)
        if (g_str_equal (((EspSourceRow *) known->pdata[j])->path, source->path))
          id = ((EspSourceRow *) known->pdata[j])->id;

      if (id == 0)
        {
          id = esp_sources_add (self->store, source->path, source->labels);
          if (g_file_test (source->path, G_FILE_TEST_EXISTS))
            self->restored->sources++;
          else
            self->restored->absent++;
        }
      map_origin (self, ESP_ORIGIN_IMPORT (source->number), ESP_ORIGIN_IMPORT (id));
    }
}

static const EspNote *
find_note (const GPtrArray *notes, const char *kind, const char *name, const char *value)
{
  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];

      if (g_str_equal (note->kind, kind) && (name == NULL || g_str_equal (note->name, name))
          && (value == NULL || g_str_equal (note->value, value)))
        return note;
    }

  return NULL;
}

/* A rule that the archive has already is not added again, and one whose number is taken gets a new
 * one. Those wait for the second round, so as to take no number that the dump still needs. */
static void
merge_rule (Merger *self, const EspNote *rule, const GPtrArray *known, gboolean second_round)
{
  const EspNote *same = find_note (known, ESP_NOTE_RULE, NULL, rule->value);
  gboolean taken = find_note (known, ESP_NOTE_RULE, rule->name, NULL) != NULL;
  gint64 number = g_ascii_strtoll (rule->name, NULL, 10), own = number;
  g_autofree char *name = NULL;

  if (taken != second_round || find_note (known, ESP_NOTE_RULE, rule->name, rule->value) != NULL)
    return;

  if (same != NULL)
    own = g_ascii_strtoll (same->name, NULL, 10);
  else if (taken)
    own = esp_rules_get_next_number (self->store);

  name = g_strdup_printf ("%" G_GINT64_FORMAT, own);
  if (same == NULL)
    esp_edit_set_note (self->edit, ESP_NOTE_RULE, name, rule->value);
  map_origin (self, ESP_ORIGIN_RULE (number), ESP_ORIGIN_RULE (own));
}

static guint32
find_by_identity (Merger *self, const char *digits)
{
  guint8 identity[ESP_IDENTITY_SIZE];

  return esp_identity_parse (digits, identity) ? esp_objects_find (self->store, identity) : 0;
}

static gboolean
has_owners_mark (Merger *self, guint32 id)
{
  const GPtrArray *marks = esp_marks_get_all (self->store);

  for (guint i = 0; i < marks->len; i++)
    {
      const EspMark *mark = marks->pdata[i];

      if (mark->origin == ESP_ORIGIN_OWNER && mark->kind != ESP_MARK_REVIEW
          && roaring_bitmap_contains (esp_mark_get_objects (self->store, mark), id))
        return TRUE;
    }

  return FALSE;
}

/* Adds to @forgotten what the dump has forgotten and this archive holds. Forgetting is beyond undo,
 * so it spares what could not be read again and what the owner has worked on here. */
static void
merge_forgotten (Merger *self, const EspNote *note, EspIdSet *forgotten)
{
  guint32 id = find_by_identity (self, note->name);

  if (id != 0
      && (roaring_bitmap_contains (esp_objects_get_missing (self->store), id)
          || has_owners_mark (self, id)))
    return;

  esp_edit_set_note (self->edit, note->kind, note->name, note->value);
  if (id != 0)
    roaring_bitmap_add (forgotten, id);
}

static void
merge_notes (Merger *self, EspIdSet *forgotten)
{
  g_autoptr (GPtrArray) known = esp_portable_list_notes (self->store);
  const GArray *notes = self->dump->notes;

  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = &g_array_index (notes, EspNote, i);
      gboolean has_query =
          g_str_equal (note->kind, ESP_NOTE_SEARCH) || g_str_equal (note->kind, ESP_NOTE_PINNED);

      if (g_str_equal (note->kind, ESP_NOTE_RULE))
        merge_rule (self, note, known, FALSE);
      else if (g_str_equal (note->kind, ESP_NOTE_FORGOTTEN))
        merge_forgotten (self, note, forgotten);
      else if (g_str_equal (note->kind, ESP_NOTE_SPARED)
               && find_by_identity (self, note->name) != 0)
        continue;
      else if (!has_query || find_note (known, note->kind, note->name, note->value) == NULL)
        esp_edit_set_note (self->edit, note->kind, note->name, note->value);
    }

  for (guint i = 0; i < notes->len; i++)
    if (g_str_equal (g_array_index (notes, EspNote, i).kind, ESP_NOTE_RULE))
      merge_rule (self, &g_array_index (notes, EspNote, i), known, TRUE);
}

/* Sets @found to the objects of that name. Returns whether there are none, and some may yet come.
 */
static gboolean
find_objects (Merger *self, const char *name, EspIdSet **found)
{
  const char *id = strchr (name, ':') + 1;
  g_autofree char *forgotten = NULL;
  guint32 object;

  g_clear_pointer (found, esp_id_set_free);
  if (g_str_has_prefix (name, ESP_DUMP_BY_MESSAGE))
    *found = esp_objects_find_message (self->store, id);
  else if ((object = find_by_identity (self, id)) != 0)
    *found = esp_id_set_new_single (object);
  else
    {
      *found = esp_id_set_new ();
      forgotten = esp_notes_get (self->store, ESP_NOTE_FORGOTTEN, id);
    }

  return roaring_bitmap_is_empty (*found) && forgotten == NULL;
}

/* The objects of each of the dump's marks. Marks of objects not yet seen are held for them. */
static GPtrArray *
gather_objects (Merger *self)
{
  GPtrArray *sets = g_ptr_array_new_with_free_func (esp_id_set_free);
  g_autoptr (EspIdSet) found = NULL;
  const char *name = NULL;
  gboolean awaited = FALSE;

  for (guint i = 0; i < self->dump->marks->len; i++)
    g_ptr_array_add (sets, esp_id_set_new ());

  for (guint i = 0; i < self->dump->entries->len && !esp_store_stopped (self->store); i++)
    {
      const EspDumpEntry *entry = &g_array_index (self->dump->entries, EspDumpEntry, i);
      EspMark mark = get_mark (self, entry->mark);

      if (entry->name != name)
        {
          name = entry->name;
          awaited = find_objects (self, name, &found);
          self->restored->awaited += awaited;
        }

      if (awaited)
        esp_edit_await (self->edit, name, &mark);
      else
        roaring_bitmap_or_inplace (sets->pdata[entry->mark], found);
    }

  return sets;
}

static void
merge_mark (Merger *self, const EspMark *mark, const EspIdSet *objects)
{
  g_autoptr (EspIdSet) lacking =
      roaring_bitmap_andnot (objects, esp_mark_get_objects (self->store, mark));
  EspMark removed = { ESP_MARK_REMOVED, mark->keyword, mark->origin };

  if (roaring_bitmap_is_empty (lacking))
    return;

  if (mark->kind > ESP_MARK_REMOVED)
    esp_edit_mark (self->edit, mark, lacking, TRUE);

  /* Clearing first makes the owner's mark replace the same keyword from a label. */
  if (mark->kind == ESP_MARK_REMOVED
      || (mark->kind < ESP_MARK_REMOVED && mark->origin == ESP_ORIGIN_OWNER))
    esp_edit_displace (self->edit, &removed, lacking);
  if (mark->kind < ESP_MARK_REMOVED)
    esp_edit_decide (self->edit, lacking, mark->kind, mark->keyword, mark->origin);
}

/* What a source's labels gave goes to the source that holds those objects here, if its own path is
 * not there: the folder has moved, and was added again where it lies now. */
static void
follow_moved_source (Merger *self, const EspDumpSource *source, const GPtrArray *sets)
{
  g_autoptr (GPtrArray) known = esp_sources_list (self->store);
  g_autoptr (EspIdSet) labelled = esp_id_set_new ();

  for (guint i = 0; i < sets->len; i++)
    if (g_array_index (self->dump->marks, EspMark, i).origin == ESP_ORIGIN_IMPORT (source->number))
      roaring_bitmap_or_inplace (labelled, sets->pdata[i]);

  if (roaring_bitmap_is_empty (labelled) || g_file_test (source->path, G_FILE_TEST_EXISTS))
    return;

  for (guint i = 0; i < known->len; i++)
    {
      gint64 id = ((EspSourceRow *) known->pdata[i])->id;
      g_autoptr (EspIdSet) objects = esp_sources_get_objects (self->store, id);

      if (roaring_bitmap_is_subset (labelled, objects))
        {
          map_origin (self, ESP_ORIGIN_IMPORT (source->number), ESP_ORIGIN_IMPORT (id));
          return;
        }
    }
}

static void
merge_marks (Merger *self)
{
  g_autoptr (GPtrArray) sets = gather_objects (self);
  g_autoptr (EspIdSet) reviewed = esp_id_set_new ();
  g_autoptr (EspIdSet) to_review = esp_id_set_new ();

  for (guint i = 0; i < self->dump->sources->len; i++)
    follow_moved_source (self, &g_array_index (self->dump->sources, EspDumpSource, i), sets);

  for (guint i = 0; i < sets->len; i++)
    {
      EspMark mark = get_mark (self, i);

      merge_mark (self, &mark, sets->pdata[i]);
      roaring_bitmap_or_inplace (mark.kind == ESP_MARK_REVIEW ? to_review : reviewed,
                                 sets->pdata[i]);
    }

  roaring_bitmap_andnot_inplace (reviewed, to_review);
  esp_edit_mark (self->edit, &(EspMark){ ESP_MARK_REVIEW, "", ESP_ORIGIN_OWNER }, reviewed, FALSE);
}

static gboolean
merge (EspArchive *archive, const EspDump *dump, EspRestored *restored, EspIdSet *forgotten,
       GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_edit (archive, _ ("Import Keywords"));
  g_autoptr (GHashTable) origins = g_hash_table_new (NULL, NULL);
  Merger merger = { dump, visit->edit, visit->store, origins, restored };

  merge_sources (&merger);
  merge_notes (&merger, forgotten);
  merge_marks (&merger);
  return esp_visit_commit (visit, &restored->outcome, error);
}

static EspDump *
read_file (const char *path, GCancellable *cancellable, GError **error)
{
  gboolean piped = g_str_equal (path, "-");
  FILE *stream = piped ? stdin : fopen (path, "re");
  g_autofree char *name = piped ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
  EspDump *dump;

  if (stream == NULL)
    {
      esp_error_from_errno (error, path);
      return NULL;
    }

  dump = esp_dump_read (stream, cancellable, error);
  if (!piped)
    fclose (stream);
  if (dump == NULL)
    g_prefix_error (error, "%s: ", name);

  return dump;
}

gboolean
esp_archive_restore (EspArchive *self, const char *path, EspRestored *restored,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (EspDump) dump = read_file (path, cancellable, error);
  g_autoptr (EspIdSet) forgotten = esp_id_set_new ();

  *restored = (EspRestored){ 0 };

  return dump != NULL && merge (self, dump, restored, forgotten, error)
         && (roaring_bitmap_is_empty (forgotten) || esp_archive_forget (self, forgotten, error));
}
