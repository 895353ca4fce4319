/* Alternatives to a query. Its features are its parts and the weaker formulas that those entail. */

#include <glib/gi18n.h>

#include "archive/esp-archive-private.h"
#include "archive/esp-archive-related.h"
#include "concepts/esp-associative.h"
#include "store/esp-objects.h"
#include "text/esp-keyword.h"
#include "text/esp-language.h"
#include "text/esp-tokenizer.h"

/* Concepts looked at for each one offered: more may find one that drops less. */
#define LOOK_AHEAD 8

typedef struct
{
  EspAlternative alternative; /* First, so that it is what the caller gets. */
  guint n_kept;               /* Features, the weaker ones too. */
} Ranked;

static void
alternative_free (gpointer data)
{
  EspAlternative *self = data;

  esp_formula_unref (self->query);
  g_free (self->label);
  g_ptr_array_unref (self->drops);
  g_free (self->drops_label);
  g_free (self);
}

/* A phrase or a whole subject gives its words, and a keyword those that it is nested in. */
static void
add_weaker (GPtrArray *features, const EspFormula *part)
{
  gboolean has_words = part->type == ESP_FORMULA_WORDS
                       || (part->type == ESP_FORMULA_VALUE && part->field == ESP_FIELD_SUBJECT);
  EspTokenizer words;

  if (part->type == ESP_FORMULA_KEYWORD)
    {
      g_autofree char *parent = esp_keyword_dup_parent (part->text);

      if (parent == NULL)
        return;
      g_ptr_array_add (features, esp_formula_new_keyword (parent));
      add_weaker (features, features->pdata[features->len - 1]);
    }
  else if (has_words && part->match == ESP_MATCH_IS)
    for (esp_tokenizer_init (&words, part->text, -1); esp_tokenizer_next (&words);)
      if (!words.unspaced && !esp_is_stop_word (words.word))
        g_ptr_array_add (features, esp_formula_new_text (ESP_FORMULA_WORDS, part->field,
                                                         ESP_MATCH_IS, words.word));
}

static char *
describe_all (const GPtrArray *formulas)
{
  g_auto (GStrv) words = g_new0 (char *, formulas->len + 1);

  for (guint i = 0; i < formulas->len; i++)
    words[i] = esp_formula_describe (formulas->pdata[i]);

  return g_strjoinv (", ", words);
}

static Ranked *
make_alternative (const EspAssociative *concept, const GPtrArray *features, guint n_parts)
{
  g_autofree EspFormula **kept = g_new (EspFormula *, concept->intent->len + 1);
  g_autoptr (EspFormula) conjunction = NULL;
  Ranked *ranked = g_new0 (Ranked, 1);
  EspAlternative *self = &ranked->alternative;

  for (guint i = 0; i < concept->intent->len; i++)
    kept[i] = features->pdata[g_array_index (concept->intent, guint, i)];
  conjunction = esp_formula_new_and (kept, concept->intent->len);

  ranked->n_kept = concept->intent->len;
  self->query = esp_formula_reduce (conjunction);
  self->label = esp_formula_describe (self->query);
  self->count = concept->support;
  self->drops = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  for (guint i = 0, next = 0; i < n_parts; i++)
    if (next < concept->intent->len && g_array_index (concept->intent, guint, next) == i)
      next++;
    else
      g_ptr_array_add (self->drops, esp_formula_ref (features->pdata[i]));
  self->drops_label = describe_all (self->drops);

  return ranked;
}

static int
compare_ranked (gconstpointer one, gconstpointer other)
{
  const Ranked *first = *(Ranked *const *) one, *second = *(Ranked *const *) other;
  int difference = (int) first->alternative.drops->len - (int) second->alternative.drops->len;

  if (difference == 0)
    difference = (int) second->n_kept - (int) first->n_kept;

  /* The rarer condition was the more deliberate. */
  return difference != 0 ? difference
                         : (int) first->alternative.count - (int) second->alternative.count;
}

GPtrArray *
esp_archive_find_alternatives (EspArchive *self, EspFormula *query, guint limit,
                               GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (self, cancellable);
  g_autoptr (EspFormula) reduced = esp_formula_reduce (query);
  g_autoptr (GPtrArray) features = esp_formula_get_conjuncts (reduced);
  g_autoptr (GPtrArray) extents = g_ptr_array_new_with_free_func (esp_id_set_free);
  g_autoptr (GPtrArray) alternatives = g_ptr_array_new_with_free_func (alternative_free);
  g_autoptr (GPtrArray) concepts = NULL;
  guint n_parts = features->len;

  for (guint i = 0; i < n_parts; i++)
    add_weaker (features, features->pdata[i]);
  for (guint i = 0; i < features->len; i++)
    g_ptr_array_add (extents, esp_formula_evaluate (features->pdata[i], visit->store, NULL));

  concepts = esp_associative_find_all ((const EspIdSet *const *) extents->pdata, extents->len,
                                       esp_objects_get_all (visit->store),
                                       MIN (limit, G_MAXUINT / LOOK_AHEAD) * LOOK_AHEAD);
  for (guint i = 0; i < concepts->len; i++)
    if (((EspAssociative *) concepts->pdata[i])->intent->len > 0 || concepts->len == 1)
      g_ptr_array_add (alternatives, make_alternative (concepts->pdata[i], features, n_parts));

  g_ptr_array_sort (alternatives, compare_ranked);
  g_ptr_array_set_size (alternatives, (int) MIN (alternatives->len, limit));

  return esp_store_check (visit->store, error) ? g_steal_pointer (&alternatives) : NULL;
}
