#include "config.h"

#include "archive/esp-archive-words.h"

#include <glib/gi18n-lib.h>

#include "archive/esp-archive-private.h"
#include "store/esp-objects.h"
#include "text/esp-tokenizer.h"
#include "words/esp-other-forms.h"
#include "words/esp-outline.h"
#include "words/esp-structuring.h"
#include "words/esp-telling.h"

/* Below a root of the default tree. */
#define CHILDREN 8

typedef GPtrArray *(*OfferFunc) (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                                 guint limit);

static GPtrArray *
grow (EspStore *store, const EspIdSet *objects, const EspFormula *query, guint limit, guint depth)
{
  g_autoptr (GPtrArray) words = esp_telling_words_find (store, objects, query, limit);
  GPtrArray *nodes = esp_word_nodes_new ();

  for (guint i = 0; i < words->len; i++)
    {
      const EspTellingWord *word = words->pdata[i];
      EspWordNode *node = esp_word_nodes_add_query (nodes, word->word, query, word->formula,
                                                    esp_id_set_count (word->extent));

      if (depth > 1 && node->count > 1)
        {
          g_ptr_array_unref (node->children);
          node->children =
              grow (store, word->extent, node->query, MIN (limit, CHILDREN), depth - 1);
        }
    }

  return nodes;
}

GPtrArray *
esp_archive_get_words (EspArchive *self, const EspFormula *query, EspTreeShape shape,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (query, visit->store, NULL);
  g_autoptr (GPtrArray) roots = NULL;

  if (shape.method == ESP_WORDS_PUBLISHED)
    roots = esp_structure_macro (visit->store, objects, query, shape.limit, shape.depth);
  else if (shape.method == ESP_WORDS_COVER)
    roots = esp_structure_cover (visit->store, objects, query, shape.limit, shape.depth);
  else
    roots = grow (visit->store, objects, query, shape.limit, shape.depth);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&roots) : NULL;
}

GPtrArray *
esp_archive_get_outline (EspArchive *self, guint32 id, EspTreeShape shape, char **text,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspRecord) record = esp_objects_load (visit->store, id);
  g_autoptr (GPtrArray) roots = NULL;

  g_return_val_if_fail (shape.method != ESP_WORDS_COVER, NULL);

  if (record == NULL)
    {
      if (esp_store_check (visit->store, error))
        g_set_error (error, ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no item %u"), id);
      return NULL;
    }

  if (record->text == NULL)
    record->text = g_strdup ("");
  roots = shape.method == ESP_WORDS_PUBLISHED
              ? esp_structure_micro (record->text, shape.limit, shape.depth)
              : esp_outline_build (visit->store, record, shape.limit, shape.depth);
  if (!esp_store_check (visit->store, error))
    return NULL;

  if (text != NULL)
    *text = g_steal_pointer (&record->text);

  return g_steal_pointer (&roots);
}

static GPtrArray *
find_offers (EspArchive *self, OfferFunc find, const EspFormula *query, guint limit,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspIdSet) objects = esp_formula_evaluate (query, visit->store, NULL);
  g_autoptr (GPtrArray) offers = find (visit->store, objects, query, limit);

  return esp_store_check (visit->store, error) ? g_steal_pointer (&offers) : NULL;
}

GPtrArray *
esp_archive_find_related_words (EspArchive *self, const EspFormula *query, guint limit,
                                GCancellable *cancellable, GError **error)
{
  return find_offers (self, esp_related_words_find, query, limit, cancellable, error);
}

GPtrArray *
esp_archive_find_other_forms (EspArchive *self, const EspFormula *query, guint limit,
                              GCancellable *cancellable, GError **error)
{
  return find_offers (self, esp_other_forms_find, query, limit, cancellable, error);
}

gboolean
esp_archive_hide_word (EspArchive *self, const char *word, gboolean hidden, EspOutcome *outcome,
                       GError **error)
{
  g_autofree char *folded = esp_text_fold (word);

  if (*folded == '\0')
    {
      g_set_error_literal (error, ESP_ERROR, ESP_ERROR_USAGE, _ ("The word is empty"));
      return FALSE;
    }

  return esp_archive_set_note (self, hidden ? _ ("Hide Word") : _ ("Show Word"), ESP_NOTE_HIDDEN,
                               folded, hidden ? "" : NULL, outcome, error);
}
