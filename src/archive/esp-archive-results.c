/* Cuts snippets, one object at a time so that only one text is ever held. */

#include "archive/esp-archive-results.h"

#include "archive/esp-query-edit.h"

/* Characters. More before the word gives context, and pushes the word out of a narrow list. */
#define SNIPPET_BEFORE 28
#define SNIPPET_LENGTH 240

void
esp_result_free (EspResult *self)
{
  if (self == NULL)
    return;

  esp_item_free (self->item);
  g_free (self->snippet);
  g_free (self);
}

/* The start of a word a little before @word. */
static const char *
step_back (const char *text, const char *word)
{
  const char *start = word, *at = word;

  for (guint i = 0; i < SNIPPET_BEFORE && at > text; i++)
    {
      const char *before = g_utf8_prev_char (at);

      if (g_unichar_isspace (g_utf8_get_char (before)))
        start = at;
      at = before;
    }

  return at == text ? text : start;
}

static char *
cut_snippet (const char *text, const EspFormula *query)
{
  g_autoptr (GArray) spans = esp_formula_find_spans (query, ESP_FIELD_BODY, text);
  const char *at =
      spans->len > 0 ? step_back (text, text + g_array_index (spans, EspSpan, 0).start) : text;
  GString *snippet = g_string_new (at > text ? "…" : "");
  gboolean in_space = TRUE;

  for (guint length = 0; *at != '\0' && length < SNIPPET_LENGTH; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      gboolean is_space = g_unichar_isspace (character) || g_unichar_iscntrl (character);

      if (!is_space || !in_space)
        {
          g_string_append_unichar (snippet, is_space ? ' ' : character);
          length++;
        }
      in_space = is_space;
    }

  return g_string_free (snippet, FALSE);
}

static gboolean
add_snippet (EspArchive *archive, EspResult *result, const EspFormula *query,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) items =
      esp_archive_load_many (archive, &result->item->id, 1, ESP_LOAD_TEXT, cancellable, error);
  const EspItem *item = items != NULL ? items->pdata[0] : NULL;

  if (item != NULL && item->record->text != NULL)
    result->snippet = cut_snippet (item->record->text, query);

  return items != NULL;
}

GPtrArray *
esp_archive_load_results (EspArchive *self, const guint32 *ids, guint n_ids,
                          const EspFormula *query, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) items =
      esp_archive_load_many (self, ids, n_ids, ESP_LOAD_HEAD, cancellable, error);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_result_free);
  gboolean with_snippets = query != NULL && esp_query_has_words (query);

  if (items == NULL)
    return NULL;

  for (guint i = 0; i < n_ids; i++)
    {
      EspResult *result = items->pdata[i] != NULL ? g_new0 (EspResult, 1) : NULL;

      g_ptr_array_add (results, result);
      if (result == NULL)
        continue;

      result->item = g_steal_pointer (&items->pdata[i]);
      if (with_snippets && !add_snippet (self, result, query, cancellable, error))
        return NULL;
    }

  return g_steal_pointer (&results);
}
