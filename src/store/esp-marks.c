#include "store/esp-marks-private.h"

#include "store/esp-sql.h"
#include "text/esp-keyword.h"

#include <string.h>

/* What is worked out from the rows, when first asked for. */
typedef struct
{
  GHashTable *sets;
  EspIdSet *described;
  GPtrArray *keywords[ESP_MARK_REVIEW + 1];
  GPtrArray *all;
} Derived;

static const char rows_key;
static const char derived_key;

static void
row_free (gpointer data)
{
  EspMarkRow *row = data;

  esp_id_set_free (row->objects);
  esp_id_set_free (row->before);
  g_free (row->mark.keyword);
  g_free (row->key);
  g_free (row);
}

static EspMarkRow *
row_new (EspMarkKind kind, const char *keyword, EspOrigin origin)
{
  EspMarkRow row = { { kind, g_strdup (keyword), origin }, esp_keyword_fold (keyword) };

  return g_memdup2 (&row, sizeof row);
}

static int
compare_rows (gconstpointer one, gconstpointer other)
{
  return esp_keyword_compare_folded ((*(EspMarkRow *const *) one)->key,
                                     (*(EspMarkRow *const *) other)->key);
}

const GPtrArray *
esp_mark_rows_get (EspStore *store)
{
  GPtrArray *rows = esp_store_recall (store, &rows_key);
  sqlite3_stmt *stored;

  if (rows != NULL)
    return rows;

  rows = g_ptr_array_new_with_free_func (row_free);
  stored = esp_sql_query (store, "SELECT kind, keyword, origin FROM mark ORDER BY 1, 2, 3", "");
  while (esp_sql_step (store, stored))
    {
      const char *keyword = esp_sql_text (stored, 1);
      guint kind = sqlite3_column_int (stored, 0);

      if (keyword != NULL && g_utf8_validate (keyword, -1, NULL) && kind <= ESP_MARK_REVIEW)
        g_ptr_array_add (rows, row_new (kind, keyword, sqlite3_column_int64 (stored, 2)));
      else
        esp_store_fail_damaged (store, "keyword");
    }
  g_ptr_array_sort (rows, compare_rows);
  esp_store_keep (store, &rows_key, ESP_DEPENDS_ON_MARKS | ESP_DEPENDS_MAINTAINED, rows,
                  (GDestroyNotify) g_ptr_array_unref);

  return rows;
}

guint
esp_mark_rows_find (const GPtrArray *rows, const char *key)
{
  guint low = 0;

  for (guint high = rows->len; low < high;)
    {
      guint middle = (low + high) / 2;

      if (esp_keyword_compare_folded (((EspMarkRow *) rows->pdata[middle])->key, key) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

EspMarkRow *
esp_mark_rows_obtain (EspStore *store, const EspMark *mark)
{
  GPtrArray *rows = (GPtrArray *) esp_mark_rows_get (store);
  g_autofree char *key = esp_keyword_fold (mark->keyword);
  guint index = esp_mark_rows_find (rows, key);
  EspMarkRow *row;

  for (; index < rows->len && g_str_equal ((row = rows->pdata[index])->key, key); index++)
    if (row->mark.kind == mark->kind && row->mark.origin == mark->origin
        && g_str_equal (row->mark.keyword, mark->keyword))
      return row;

  row = row_new (mark->kind, mark->keyword, mark->origin);
  row->objects = esp_id_set_new ();
  g_ptr_array_insert (rows, (int) index, row);

  return row;
}

gboolean
esp_mark_row_is_empty (const EspMarkRow *row)
{
  return row->objects != NULL && roaring_bitmap_is_empty (row->objects);
}

static const EspIdSet *
row_get_objects (EspStore *store, EspMarkRow *row)
{
  if (row->objects == NULL)
    row->objects = esp_sql_get_set (
        store, "SELECT objects FROM mark WHERE kind = ? AND keyword = ? AND origin = ?", "usi",
        row->mark.kind, row->mark.keyword, row->mark.origin);

  return row->objects;
}

const EspIdSet *
esp_mark_get_objects (EspStore *store, const EspMark *mark)
{
  return row_get_objects (store, esp_mark_rows_obtain (store, mark));
}

static void
derived_free (gpointer data)
{
  Derived *derived = data;

  g_hash_table_unref (derived->sets);
  esp_id_set_free (derived->described);
  for (guint i = 0; i < G_N_ELEMENTS (derived->keywords); i++)
    g_clear_pointer (&derived->keywords[i], g_ptr_array_unref);
  g_clear_pointer (&derived->all, g_ptr_array_unref);
  g_free (derived);
}

static Derived *
get_derived (EspStore *store)
{
  Derived *derived = esp_store_recall (store, &derived_key);

  if (derived == NULL)
    {
      derived = g_new0 (Derived, 1);
      derived->sets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, esp_id_set_free);
      esp_store_keep (store, &derived_key, ESP_DEPENDS_ON_MARKS, derived, derived_free);
    }

  return derived;
}

static gboolean
row_counts (const EspMarkRow *row, EspMarkKind kind, EspMarksFlags flags)
{
  return row->mark.kind == kind
         && !((flags & ESP_MARKS_EVIDENCE) != 0 && ESP_ORIGIN_IS_RULE (row->mark.origin));
}

static void
gather (EspStore *store, EspMarkKind kind, const char *key, EspMarksFlags flags, GPtrArray *sets)
{
  const GPtrArray *rows = esp_mark_rows_get (store);
  gboolean nested = (flags & ESP_MARKS_NESTED) != 0;
  gboolean any = nested && *key == '\0';
  gboolean below = nested && kind != ESP_MARK_REJECTED;

  for (guint i = esp_mark_rows_find (rows, key); i < rows->len; i++)
    {
      EspMarkRow *row = rows->pdata[i];

      if (!any
          && !(below ? esp_keyword_entails_folded (row->key, key) : g_str_equal (row->key, key)))
        break;
      if (row_counts (row, kind, flags))
        g_ptr_array_add (sets, (gpointer) row_get_objects (store, row));
    }

  if (nested && !below)
    {
      g_autofree char *parent = esp_keyword_dup_parent (key);

      if (parent != NULL && *parent != '\0')
        gather (store, kind, parent, flags, sets);
    }
}

static EspIdSet *
unite (const GPtrArray *sets)
{
  return roaring_bitmap_or_many (sets->len, (const EspIdSet **) sets->pdata);
}

const EspIdSet *
esp_marks_get (EspStore *store, EspMarkKind kind, const char *keyword, EspMarksFlags flags)
{
  GHashTable *known = get_derived (store)->sets;
  const char prefix[] = { (char) ('0' + kind), (char) ('0' + flags), '\0' };
  g_autofree char *name = g_strconcat (prefix, keyword, NULL);
  EspIdSet *objects = g_hash_table_lookup (known, name);

  if (objects == NULL)
    {
      g_autofree char *key = esp_keyword_fold (keyword);
      g_autoptr (GPtrArray) sets = g_ptr_array_new ();

      gather (store, kind, key, flags, sets);
      objects = unite (sets);
      g_hash_table_insert (known, g_steal_pointer (&name), objects);
    }

  return objects;
}

const EspIdSet *
esp_marks_get_described (EspStore *store)
{
  static const EspMarkKind kinds[] = { ESP_MARK_GIVEN, ESP_MARK_REJECTED, ESP_MARK_DONE };
  Derived *derived = get_derived (store);

  if (derived->described == NULL)
    {
      g_autoptr (GPtrArray) sets = g_ptr_array_new ();

      for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
        gather (store, kinds[i], "", ESP_MARKS_NESTED | ESP_MARKS_EVIDENCE, sets);
      derived->described = unite (sets);
    }

  return derived->described;
}

/* The keywords of the rows that count and, unless @id is 0, hold that object. */
static GPtrArray *
list_keywords (EspStore *store, guint32 id, EspMarkKind kind, EspMarksFlags flags)
{
  const GPtrArray *rows = esp_mark_rows_get (store);
  GPtrArray *keywords = g_ptr_array_new ();
  const char *last = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      EspMarkRow *row = rows->pdata[i];

      if (row_counts (row, kind, flags)
          && (id != 0 ? roaring_bitmap_contains (row_get_objects (store, row), id)
                      : !esp_mark_row_is_empty (row))
          && g_strcmp0 (row->key, last) != 0)
        {
          g_ptr_array_add (keywords, row->mark.keyword);
          last = row->key;
        }
    }

  return keywords;
}

const GPtrArray *
esp_marks_get_keywords (EspStore *store, EspMarkKind kind)
{
  Derived *derived = get_derived (store);

  if (derived->keywords[kind] == NULL)
    derived->keywords[kind] = list_keywords (store, 0, kind, ESP_MARKS_EXACT);

  return derived->keywords[kind];
}

GPtrArray *
esp_marks_get_for_object (EspStore *store, guint32 id, EspMarkKind kind, EspMarksFlags flags)
{
  return list_keywords (store, id, kind, flags);
}

const GPtrArray *
esp_marks_get_all (EspStore *store)
{
  const GPtrArray *rows = esp_mark_rows_get (store);
  Derived *derived = get_derived (store);

  if (derived->all == NULL)
    {
      derived->all = g_ptr_array_new ();
      for (guint i = 0; i < rows->len; i++)
        if (!esp_mark_row_is_empty (rows->pdata[i]))
          g_ptr_array_add (derived->all, rows->pdata[i]);
    }

  return derived->all;
}

EspIdSet *
esp_marks_find_by_rules (EspStore *store, gint64 first, gint64 last)
{
  const GPtrArray *rows = esp_mark_rows_get (store);
  g_autoptr (GPtrArray) sets = g_ptr_array_new ();

  for (guint i = 0; i < rows->len; i++)
    {
      EspMarkRow *row = rows->pdata[i];

      if (ESP_ORIGIN_IS_RULE (row->mark.origin) && row->mark.origin <= ESP_ORIGIN_RULE (first)
          && row->mark.origin >= ESP_ORIGIN_RULE (last))
        g_ptr_array_add (sets, (gpointer) row_get_objects (store, row));
    }

  return unite (sets);
}
