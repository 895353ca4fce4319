#include "store/esp-edit.h"

#include "store/esp-column-private.h"
#include "store/esp-marks-private.h"
#include "store/esp-objects.h"
#include "store/esp-sets.h"
#include "store/esp-sql.h"
#include "text/esp-keyword.h"

#include <string.h>

/* How far back undo reaches, against the size of the journal. */
#define STEPS_KEPT 1000

struct _EspEdit
{
  EspStore *store;
  char *label;
  gint64 step; /* 0 until something is journalled. */
  EspIdSet *changed;
};

EspEdit *
esp_edit_begin (EspStore *store, const char *label)
{
  EspEdit *self = g_new0 (EspEdit, 1);

  self->store = store;
  self->label = g_strdup (label);
  self->changed = esp_id_set_new ();
  esp_store_begin_write (store);

  return self;
}

void
esp_edit_free (EspEdit *self)
{
  esp_store_end (self->store);
  esp_id_set_free (self->changed);
  g_free (self->label);
  g_free (self);
}

EspStore *
esp_edit_get_store (EspEdit *self)
{
  return self->store;
}

const EspIdSet *
esp_edit_get_changed (EspEdit *self)
{
  return self->changed;
}

/* A new step ends the chance to redo. */
static gint64
get_step (EspEdit *self)
{
  EspStore *store = self->store;

  if (self->step != 0)
    return self->step;

  self->step =
      esp_sql_get_int (store, "UPDATE state SET last_step = last_step + 1 RETURNING last_step", "");
  esp_sql_run (
      store, "DELETE FROM mark_change WHERE step IN (SELECT id FROM step WHERE undone OR id <= ?)",
      "i", self->step - STEPS_KEPT);
  esp_sql_run (
      store, "DELETE FROM note_change WHERE step IN (SELECT id FROM step WHERE undone OR id <= ?)",
      "i", self->step - STEPS_KEPT);
  esp_sql_run (store, "DELETE FROM step WHERE undone OR id <= ?", "i", self->step - STEPS_KEPT);
  esp_sql_run (store, "INSERT INTO step VALUES (?, ?, 0)", "is", self->step, self->label);

  return self->step;
}

static void
write_row (EspEdit *self, EspMarkRow *row)
{
  g_autoptr (EspIdSet) before = g_steal_pointer (&row->before);
  g_autoptr (EspIdSet) added = roaring_bitmap_andnot (row->objects, before);
  g_autoptr (EspIdSet) removed = roaring_bitmap_andnot (before, row->objects);
  const EspMark *mark = &row->mark;

  if (roaring_bitmap_is_empty (added) && roaring_bitmap_is_empty (removed))
    return;

  esp_sql_run (self->store, "DELETE FROM mark WHERE kind = ? AND keyword = ? AND origin = ?", "usi",
               mark->kind, mark->keyword, mark->origin);
  if (!esp_mark_row_is_empty (row))
    esp_sql_run (self->store, "INSERT INTO mark VALUES (NULL, ?, ?, ?, ?)", "usio", mark->kind,
                 mark->keyword, mark->origin, row->objects);
  if (self->label != NULL)
    esp_sql_run (self->store, "INSERT INTO mark_change VALUES (?, ?, ?, ?, ?, ?)", "iusioo",
                 get_step (self), mark->kind, mark->keyword, mark->origin, added, removed);
}

gboolean
esp_edit_commit (EspEdit *self, gint64 *step, GError **error)
{
  const GPtrArray *rows = esp_mark_rows_get (self->store);

  for (guint i = 0; i < rows->len; i++)
    if (((EspMarkRow *) rows->pdata[i])->before != NULL)
      write_row (self, rows->pdata[i]);
  esp_sets_flush (self->store);
  esp_columns_flush (self->store);
  esp_store_commit (self->store);

  if (step != NULL)
    *step = self->step;

  return esp_store_check (self->store, error);
}

void
esp_edit_mark (EspEdit *self, const EspMark *mark, const EspIdSet *objects, gboolean marked)
{
  const EspIdSet *now = esp_mark_get_objects (self->store, mark);
  g_autoptr (EspIdSet) flipped =
      marked ? roaring_bitmap_andnot (objects, now) : roaring_bitmap_and (objects, now);
  EspMarkRow *row;

  if (marked)
    roaring_bitmap_and_inplace (flipped, esp_objects_get_all (self->store));
  if (roaring_bitmap_is_empty (flipped))
    return;

  row = esp_mark_rows_obtain (self->store, mark);
  if (row->before == NULL)
    row->before = roaring_bitmap_copy (now);
  roaring_bitmap_xor_inplace (row->objects, flipped);
  roaring_bitmap_or_inplace (self->changed, flipped);
  esp_store_touch (self->store, ESP_DEPENDS_ON_MARKS);
}

static gboolean
is_spelling (const EspMarkRow *row)
{
  return row->mark.kind <= ESP_MARK_REJECTED && !esp_mark_row_is_empty (row);
}

/* The keyword with each of its levels spelled as the archive has it. */
static char *
respell (EspStore *store, const char *keyword)
{
  const GPtrArray *rows = esp_mark_rows_get (store);
  g_autofree char *key = esp_keyword_fold (keyword);
  g_autofree char *parent = esp_keyword_dup_parent (keyword);
  g_autofree char *spelled_parent = NULL;

  for (guint i = esp_mark_rows_find (rows, key); i < rows->len; i++)
    {
      const EspMarkRow *row = rows->pdata[i];
      g_autofree char *below = esp_keyword_move (row->mark.keyword, keyword, "");

      if (below == NULL)
        break;
      if (is_spelling (row))
        return g_strndup (row->mark.keyword, strlen (row->mark.keyword) - strlen (below));
    }

  if (parent == NULL)
    return g_strdup (keyword);
  spelled_parent = respell (store, parent);

  return g_strconcat (spelled_parent, strrchr (keyword, '/'), NULL);
}

static void
add_rows_of (EspStore *store, const char *key, EspMarkKind kind, gboolean nested, GPtrArray *found)
{
  const GPtrArray *rows = esp_mark_rows_get (store);

  for (guint i = esp_mark_rows_find (rows, key); i < rows->len; i++)
    {
      EspMarkRow *row = rows->pdata[i];
      gboolean same = g_str_equal (row->key, key);

      if (!same && !(nested && esp_keyword_entails_folded (row->key, key)))
        break;
      if (row->mark.kind == kind)
        g_ptr_array_add (found, row);
    }
}

/* The marks that cannot stand beside a new one: any other of the same keyword, and those above or
 * below it that say the opposite. */
static GPtrArray *
find_rivals (EspStore *store, EspMarkKind kind, const char *keyword)
{
  g_autofree char *key = esp_keyword_fold (keyword);
  GPtrArray *rivals = g_ptr_array_new ();
  char *slash;

  add_rows_of (store, key, ESP_MARK_GIVEN, kind == ESP_MARK_REJECTED, rivals);
  add_rows_of (store, key, ESP_MARK_REJECTED, FALSE, rivals);
  add_rows_of (store, key, ESP_MARK_REMOVED, FALSE, rivals);

  while (kind == ESP_MARK_GIVEN && (slash = strrchr (key, '/')) != NULL)
    {
      *slash = '\0';
      add_rows_of (store, key, ESP_MARK_REJECTED, FALSE, rivals);
    }

  return rivals;
}

void
esp_edit_displace (EspEdit *self, const EspMark *mark, const EspIdSet *objects)
{
  g_autoptr (GPtrArray) rivals = find_rivals (self->store, mark->kind, mark->keyword);

  for (guint i = 0; i < rivals->len; i++)
    esp_edit_mark (self, rivals->pdata[i], objects, FALSE);
  esp_edit_mark (self, mark, objects, TRUE);
}

/* Whether the objects that have @rival are left as they are. */
static gboolean
holds_against (const EspMark *rival, EspMarkKind kind, EspOrigin origin)
{
  if (ESP_ORIGIN_IS_RULE (rival->origin))
    return ESP_ORIGIN_IS_RULE (origin);

  return origin != ESP_ORIGIN_OWNER || rival->kind == kind;
}

static void
decide (EspEdit *self, const EspIdSet *objects, EspMarkKind kind, const char *keyword,
        EspOrigin origin, EspOrigin authority)
{
  g_autoptr (GPtrArray) rivals = find_rivals (self->store, kind, keyword);
  g_autoptr (EspIdSet) chosen = roaring_bitmap_copy (objects);
  g_autofree char *spelled = respell (self->store, keyword);

  for (guint i = 0; i < rivals->len; i++)
    if (holds_against (rivals->pdata[i], kind, authority))
      roaring_bitmap_andnot_inplace (chosen, esp_mark_get_objects (self->store, rivals->pdata[i]));

  if (kind == ESP_MARK_REMOVED)
    {
      g_autoptr (EspIdSet) decided =
          roaring_bitmap_or (esp_marks_get (self->store, ESP_MARK_GIVEN, keyword, 0),
                             esp_marks_get (self->store, ESP_MARK_REJECTED, keyword, 0));

      roaring_bitmap_and_inplace (chosen, decided);
    }

  esp_edit_displace (self, &(EspMark){ kind, spelled, origin }, chosen);
}

void
esp_edit_decide (EspEdit *self, const EspIdSet *objects, EspMarkKind kind, const char *keyword,
                 EspOrigin origin)
{
  decide (self, objects, kind, keyword, origin, origin);
}

void
esp_edit_carry (EspEdit *self, const EspMark *mark, const EspIdSet *objects)
{
  decide (self, objects, mark->kind, mark->keyword, mark->origin,
          MIN (mark->origin, ESP_ORIGIN_OWNER));
}

void
esp_edit_set_note (EspEdit *self, const char *kind, const char *name, const char *value)
{
  g_autofree char *before = esp_notes_get (self->store, kind, name);

  if (g_strcmp0 (before, value) == 0)
    return;

  if (value != NULL)
    esp_sql_run (self->store, "REPLACE INTO note VALUES (?, ?, ?)", "sss", kind, name, value);
  else
    esp_sql_run (self->store, "DELETE FROM note WHERE kind = ? AND name = ?", "ss", kind, name);

  if (self->label != NULL)
    esp_sql_run (self->store,
                 "INSERT INTO note_change VALUES (?1, ?2, ?3, ?4, ?5)"
                 " ON CONFLICT DO UPDATE SET after = ?5",
                 "issss", get_step (self), kind, name, before, value);
  esp_store_touch (self->store, ESP_DEPENDS_ON_NOTES);
}
