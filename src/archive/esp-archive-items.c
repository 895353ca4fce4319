/* Loading items: an object's record with all that has been decided about it. */

#include "config.h"

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-search.h"
#include "readers/esp-input.h"
#include "store/esp-column.h"
#include "store/esp-objects.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void
esp_item_free (EspItem *self)
{
  if (self == NULL)
    return;

  esp_record_free (self->record);
  g_ptr_array_unref (self->keywords);
  g_ptr_array_unref (self->rejected);
  g_clear_pointer (&self->locations, g_ptr_array_unref);
  g_free (self);
}

static void
mark_free (gpointer mark)
{
  g_free (((EspMark *) mark)->keyword);
  g_free (mark);
}

static EspItem *
load_item (EspStore *store, guint32 id, EspLoadFlags flags)
{
  EspRecord *record =
      ((flags & ESP_LOAD_TEXT) != 0 ? esp_objects_load : esp_objects_load_head) (store, id);
  EspItem *self;

  if (record == NULL)
    return NULL;

  self = g_new0 (EspItem, 1);
  self->id = id;
  self->record = record;
  self->thread = esp_column_get (esp_store_get_column (store, ESP_COLUMN_THREAD), id);
  self->keywords = g_ptr_array_new_with_free_func (mark_free);
  self->rejected = g_ptr_array_new_with_free_func (mark_free);
  self->missing = roaring_bitmap_contains (esp_objects_get_missing (store), id);

  if ((flags & ESP_LOAD_PLACES) != 0)
    {
      g_autoptr (EspIdSet) copied = esp_objects_find_copied (store);

      self->locations = esp_files_locate (store, id);
      self->has_copy = roaring_bitmap_contains (copied, id);
    }

  return self;
}

static void
add_mark (EspItem *self, const EspMark *mark)
{
  EspMark copy = *mark;

  self->to_review |= mark->kind == ESP_MARK_REVIEW;
  self->described |= mark->kind == ESP_MARK_DONE;
  if (mark->kind > ESP_MARK_REJECTED)
    return;

  self->described |= !ESP_ORIGIN_IS_RULE (mark->origin);
  copy.keyword = g_strdup (mark->keyword);
  g_ptr_array_add (mark->kind == ESP_MARK_GIVEN ? self->keywords : self->rejected,
                   g_memdup2 (&copy, sizeof copy));
}

/* A mark at a time, so that the work does not grow as items times keywords. */
static void
add_marks (EspStore *store, const guint32 *ids, GPtrArray *items)
{
  g_autoptr (EspIdSet) wanted = esp_id_set_new_from_array (ids, items->len);
  const GPtrArray *marks = esp_marks_get_all (store);

  for (guint i = 0; i < marks->len; i++)
    {
      g_autoptr (EspIdSet) marked =
          roaring_bitmap_and (wanted, esp_mark_get_objects (store, marks->pdata[i]));
      guint left = esp_id_set_count (marked);

      for (guint j = 0; left > 0 && j < items->len; j++)
        if (items->pdata[j] != NULL && roaring_bitmap_contains (marked, ids[j]))
          add_mark (items->pdata[j], marks->pdata[i]);
    }
}

GPtrArray *
esp_archive_load_many (EspArchive *self, const guint32 *ids, guint n_ids, EspLoadFlags flags,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (GPtrArray) items = g_ptr_array_new_full (n_ids, (GDestroyNotify) esp_item_free);

  for (guint i = 0; i < n_ids && !esp_store_stopped (visit->store); i++)
    g_ptr_array_add (items, load_item (visit->store, ids[i], flags));
  add_marks (visit->store, ids, items);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&items) : NULL;
}

EspItem *
esp_archive_load (EspArchive *self, guint32 id, EspLoadFlags flags, GError **error)
{
  g_autoptr (GPtrArray) items = esp_archive_load_many (self, &id, 1, flags, NULL, error);

  if (items != NULL && items->pdata[0] == NULL)
    g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no item %u"), id);

  return items != NULL ? g_ptr_array_steal_index (items, 0) : NULL;
}

static void
add_feature (GStrvBuilder *features, EspFormula *taken)
{
  g_autoptr (EspFormula) feature = taken;
  g_autofree char *query = esp_formula_to_string (feature);

  g_strv_builder_add (features, query);
}

static void
add_mark_features (GStrvBuilder *features, const GPtrArray *marks, EspFormulaType type)
{
  for (guint i = 0; i < marks->len; i++)
    add_feature (features, esp_formula_new_text (type, ESP_FIELD_ANY, ESP_MATCH_IS,
                                                 ((EspMark *) marks->pdata[i])->keyword));
}

GStrv
esp_item_get_features (const EspItem *self)
{
  g_autoptr (GStrvBuilder) features = g_strv_builder_new ();
  g_autoptr (EspTerms) terms = esp_terms_new (self->record);

  add_mark_features (features, self->keywords, ESP_FORMULA_KEYWORD);
  add_mark_features (features, self->rejected, ESP_FORMULA_REJECTED);
  if (self->keywords->len > 0)
    add_feature (features, esp_formula_new_keyword (""));

  /* Display names are there as their words already. */
  for (guint i = 0; i < terms->n_terms; i++)
    if (!g_ascii_isupper (terms->terms[i].field))
      add_feature (features, esp_formula_new_term (terms->terms[i].term));

  return g_strv_builder_end (features);
}

/* The file may have changed since it was last read, so what lies there is checked. */
static GBytes *
read_at (EspStore *store, const EspLocation *location, guint32 id)
{
  g_autoptr (EspInput) input = esp_input_open (location->path, location->offset, 0, NULL);
  g_autoptr (EspPiece) piece = input != NULL ? esp_input_next (input, NULL) : NULL;
  g_autoptr (EspRecord) found = piece != NULL ? esp_piece_parse (piece, NULL) : NULL;
  g_autoptr (EspRecord) kept = esp_objects_load_head (store, id);

  if (found == NULL || kept == NULL
      || (memcmp (found->identity, kept->identity, ESP_IDENTITY_SIZE) != 0
          && esp_objects_find (store, found->identity) != id))
    return NULL;

  return esp_piece_get_original (piece, NULL);
}

GBytes *
esp_archive_read_original (EspArchive *self, guint32 id, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, NULL);
  g_autoptr (GPtrArray) locations = esp_files_locate (visit->store, id);
  g_autoptr (GBytes) original = NULL;

  for (guint i = 0; original == NULL && i < locations->len; i++)
    original = read_at (visit->store, locations->pdata[i], id);
  if (original == NULL)
    original = esp_objects_load_copy (visit->store, id);
  if (!esp_store_check (visit->store, error))
    return NULL;

  if (original == NULL)
    {
      g_autofree char *name = g_filename_display_name (
          locations->len > 0 ? ((EspLocation *) locations->pdata[0])->path : "?");

      g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND,
                   _ ("The original of item %u is no longer in %s"), id, name);
    }

  return g_steal_pointer (&original);
}
