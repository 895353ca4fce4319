#include "store/esp-notes.h"

#include "store/esp-sql.h"

char *
esp_notes_get (EspStore *store, const char *kind, const char *name)
{
  sqlite3_stmt *row =
      esp_sql_query (store, "SELECT value FROM note WHERE kind = ? AND name = ?", "ss", kind, name);

  return esp_sql_step (store, row) ? g_strdup (esp_sql_text (row, 0)) : NULL;
}

static void
note_free (gpointer data)
{
  EspNote *note = data;

  g_free (note->kind);
  g_free (note->name);
  g_free (note->value);
  g_free (note);
}

static GPtrArray *
read_notes (EspStore *store, sqlite3_stmt *row)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func (note_free);

  while (esp_sql_step (store, row))
    {
      EspNote note = { g_strdup (esp_sql_text (row, 0)), g_strdup (esp_sql_text (row, 1)),
                       g_strdup (esp_sql_text (row, 2)) };

      g_ptr_array_add (notes, g_memdup2 (&note, sizeof note));
    }

  return notes;
}

GPtrArray *
esp_notes_list_from (EspStore *store, const char *kind, const char *prefix)
{
  g_autofree char *end = g_strconcat (prefix, "\xFF", NULL);

  return read_notes (store,
                     esp_sql_query (store,
                                    "SELECT kind, name, value FROM note"
                                    " WHERE kind = ? AND name >= ? AND name < ? ORDER BY name",
                                    "sss", kind, prefix, end));
}

GPtrArray *
esp_notes_list (EspStore *store, const char *kind)
{
  if (kind != NULL)
    return esp_notes_list_from (store, kind, "");

  return read_notes (store, esp_sql_query (store,
                                           "SELECT kind, name, value FROM note WHERE kind != ?"
                                           " ORDER BY kind, name",
                                           "s", ESP_NOTE_AWAITED));
}

gboolean
esp_notes_exist (EspStore *store, const char *kind)
{
  return esp_sql_get_int (store, "SELECT 1 FROM note WHERE kind = ? LIMIT 1", "s", kind) != 0;
}
