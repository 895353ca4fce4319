/* Search by example: an item's associative concepts, chosen for closeness and variety. */

#include "archive/esp-archive-related.h"

#include <glib/gi18n.h>
#include <math.h>

#include "archive/esp-archive-private.h"
#include "archive/esp-owner.h"
#include "archive/esp-poll.h"
#include "concepts/esp-associative.h"
#include "store/esp-column.h"
#include "store/esp-index.h"
#include "store/esp-objects.h"
#include "text/esp-language.h"

/* Features of each sort, and concepts weighed: more find fainter ties, and take longer. */
#define PEOPLE_MAX 6
#define SUBJECT_WORDS_MAX 10
#define BODY_WORDS_MAX 8
#define BODY_TERMS_READ 600
#define CONCEPTS_MAX 300

/* A body word tells less than a header does, however rare it is. */
#define BODY_WEIGHT 0.5
#define BODY_LETTERS_MIN 4

/* What is left of a feature's weight each time that a group has used it. Lower gives more varied
 * groups, and less close ones. */
#define USED_DECAY 0.45

/* Words of a thread's subject all go together, so each further feature counts for this much less.
 */
#define FURTHER_DECAY 0.7

#define LABEL_PARTS 3
#define ITEMS_SHOWN 4

typedef struct
{
  EspFormula *formula;
  double weight;
} Clue;

typedef struct
{
  EspStore *store;
  EspPoll *poll;
  GArray *clues;
  GPtrArray *extents; /* One for each clue. */
  EspIdSet *shown;    /* The items that groups so far list. */
} Example;

static void
related_free (gpointer data)
{
  EspRelated *self = data;

  esp_formula_unref (self->query);
  g_free (self->label);
  g_clear_pointer (&self->items, g_ptr_array_unref);
  g_free (self);
}

static void
clue_clear (gpointer data)
{
  esp_formula_unref (((Clue *) data)->formula);
}

static double
get_rarity (EspStore *store, guint count)
{
  return log ((double) esp_id_set_count (esp_objects_get_all (store)) / MAX (count, 1));
}

/* Takes @formula. */
static void
add_clue (Example *self, EspFormula *formula, double weight)
{
  g_autoptr (EspFormula) taken = formula;
  g_autoptr (EspIdSet) extent = esp_formula_evaluate (formula, self->store, NULL);
  guint count = esp_id_set_count (extent);

  weight *= get_rarity (self->store, count);
  if (count < 2 || weight <= 0)
    return;

  g_array_append_val (self->clues, ((Clue){ g_steal_pointer (&taken), weight }));
  g_ptr_array_add (self->extents, g_steal_pointer (&extent));
}

static void
add_topic (Example *self, EspTopic topic, guint most)
{
  g_autoptr (GPtrArray) formulas = esp_poll_list (self->poll, topic, most);

  for (guint i = 0; i < formulas->len; i++)
    add_clue (self, esp_formula_ref (formulas->pdata[i]), 1);
}

static int
compare_clues (gconstpointer one, gconstpointer other)
{
  const Clue *first = one, *second = other;

  return (first->weight < second->weight) - (first->weight > second->weight);
}

static void
add_body_words (Example *self, const EspRecord *record)
{
  g_autoptr (EspTerms) terms = esp_terms_new (record);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Clue));
  g_autofree char *title = record->title != NULL ? g_utf8_casefold (record->title, -1) : NULL;

  g_array_set_clear_func (words, clue_clear);
  for (guint i = 0; i < MIN (terms->n_terms, BODY_TERMS_READ); i++)
    {
      const EspTerm *term = &terms->terms[i];
      g_autofree char *word = esp_term_dup_text (term->term);
      guint count;

      if (term->field != ESP_FIELD_BODY || strlen (word) < BODY_LETTERS_MIN
          || strpbrk (word, "0123456789") != NULL || esp_is_stop_word (word)
          || esp_owner_has_word (self->store, word)
          || (title != NULL && strstr (title, word) != NULL))
        continue;

      count = esp_index_count (self->store, term->term);
      if (count > 1)
        g_array_append_val (words,
                            ((Clue){ esp_formula_new_term (term->term),
                                     (1 + log (term->count)) * get_rarity (self->store, count) }));
    }

  g_array_sort (words, compare_clues);
  for (guint i = 0; i < MIN (words->len, BODY_WORDS_MAX); i++)
    add_clue (self, esp_formula_ref (g_array_index (words, Clue, i).formula), BODY_WEIGHT);
}

static void
add_clues (Example *self, guint32 id, const EspRecord *record)
{
  g_autoptr (GPtrArray) keywords =
      esp_marks_get_for_object (self->store, id, ESP_MARK_GIVEN, ESP_MARKS_EXACT);

  add_clue (self, esp_formula_new_thread (id), 2);
  for (guint i = 0; i < keywords->len; i++)
    add_clue (self, esp_formula_new_keyword (keywords->pdata[i]), 1);
  add_topic (self, ESP_TOPIC_SENDERS, PEOPLE_MAX);
  add_topic (self, ESP_TOPIC_RECIPIENTS, PEOPLE_MAX);
  add_topic (self, ESP_TOPIC_SUBJECT_WORDS, SUBJECT_WORDS_MAX);
  add_body_words (self, record);
}

/* The concept's clues, weightiest first. They own nothing. */
static GArray *
list_clues (const Example *self, const EspAssociative *concept)
{
  GArray *clues = g_array_new (FALSE, FALSE, sizeof (Clue));

  for (guint i = 0; i < concept->intent->len; i++)
    g_array_append_val (
        clues, g_array_index (self->clues, Clue, g_array_index (concept->intent, guint, i)));
  g_array_sort (clues, compare_clues);

  return clues;
}

/* A group is worth what its members share, and more when it has several that are not yet shown. */
static double
weigh (const Example *self, const EspAssociative *concept)
{
  g_autoptr (GArray) clues = list_clues (self, concept);
  guint n_new = roaring_bitmap_andnot_cardinality (concept->extent, self->shown);
  double shared = 0;

  for (guint i = clues->len; i-- > 0;)
    shared = shared * FURTHER_DECAY + g_array_index (clues, Clue, i).weight;

  return shared * log2 (1 + MIN (n_new, ITEMS_SHOWN - 1));
}

static char *
label_clues (const Example *self, const GArray *clues)
{
  GString *label = g_string_new (NULL);

  for (guint i = 0; i < MIN (clues->len, LABEL_PARTS); i++)
    {
      const EspFormula *formula = g_array_index (clues, Clue, i).formula;
      EspFamily family;
      g_autofree char *part = esp_poll_label (self->poll, formula, &family);

      if (formula->type == ESP_FORMULA_THREAD && i == 0)
        return g_string_free (g_string_append (label, _ ("This conversation")), FALSE);
      g_string_append_printf (label, "%s%s", i > 0 ? " · " : "", part);
    }
  if (clues->len > LABEL_PARTS)
    g_string_append_printf (g_string_append_c (label, ' '), _ ("+ %u more"),
                            clues->len - LABEL_PARTS);

  return g_string_free (label, FALSE);
}

/* Its items are left as ids in @ids. */
static EspRelated *
take_group (Example *self, const EspAssociative *concept, GPtrArray *ids)
{
  g_autoptr (GArray) clues = list_clues (self, concept);
  g_autoptr (EspIdSet) unseen = roaring_bitmap_andnot (concept->extent, self->shown);
  g_autofree EspFormula **parts = g_new (EspFormula *, clues->len);
  g_autoptr (EspFormula) conjunction = NULL;
  GArray *newest =
      esp_column_rank (esp_store_get_column (self->store, ESP_COLUMN_DATE), unseen, ITEMS_SHOWN);
  EspRelated *group = g_new0 (EspRelated, 1);

  for (guint i = 0; i < clues->len; i++)
    parts[i] = g_array_index (clues, Clue, i).formula;
  conjunction = esp_formula_new_and (parts, clues->len);
  group->query = esp_formula_reduce (conjunction);
  group->label = label_clues (self, clues);
  group->count = concept->support + 1;

  for (guint i = 0; i < concept->intent->len; i++)
    g_array_index (self->clues, Clue, g_array_index (concept->intent, guint, i)).weight *=
        USED_DECAY;
  roaring_bitmap_add_many (self->shown, newest->len, &g_array_index (newest, guint32, 0));
  g_ptr_array_add (ids, newest);

  return group;
}

static void
choose_groups (Example *self, guint32 id, guint limit, GPtrArray *groups, GPtrArray *ids)
{
  g_autoptr (EspIdSet) others = roaring_bitmap_copy (esp_objects_get_all (self->store));
  g_autoptr (GPtrArray) concepts = NULL;

  roaring_bitmap_remove (others, id);
  concepts = esp_associative_find_all ((const EspIdSet *const *) self->extents->pdata,
                                       self->extents->len, others, CONCEPTS_MAX);
  while (groups->len < limit)
    {
      double best_worth = 0;
      guint best = 0;

      for (guint i = 0; i < concepts->len; i++)
        {
          double worth = weigh (self, concepts->pdata[i]);

          best = worth > best_worth ? i : best;
          best_worth = MAX (worth, best_worth);
        }
      if (best_worth == 0)
        break;

      g_ptr_array_add (groups, take_group (self, concepts->pdata[best], ids));
      g_ptr_array_remove_index (concepts, best);
    }
}

static gboolean
find_groups (EspArchive *archive, guint32 id, guint limit, GPtrArray *groups, GPtrArray *ids,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (EspVisit) visit = esp_visit_read (archive, cancellable);
  g_autoptr (EspRecord) record = esp_objects_load (visit->store, id);
  g_autoptr (EspIdSet) shown = esp_id_set_new_single (id);
  g_autoptr (EspPoll) poll = esp_poll_new (visit->store, shown, 1);
  g_autoptr (GArray) clues = g_array_new (FALSE, FALSE, sizeof (Clue));
  g_autoptr (GPtrArray) extents = g_ptr_array_new_with_free_func (esp_id_set_free);
  Example example = { visit->store, poll, clues, extents, shown };

  g_array_set_clear_func (clues, clue_clear);
  if (record == NULL)
    esp_store_fail (visit->store,
                    g_error_new (ESP_ERROR, ESP_ERROR_NOT_FOUND, _ ("There is no object %u"), id));
  else
    {
      add_clues (&example, id, record);
      choose_groups (&example, id, limit, groups, ids);
    }

  return esp_store_check (visit->store, error);
}

GPtrArray *
esp_archive_find_related (EspArchive *self, guint32 id, guint limit, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (related_free);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  if (!find_groups (self, id, limit, groups, ids, cancellable, error))
    return NULL;

  for (guint i = 0; i < groups->len; i++)
    {
      EspRelated *group = groups->pdata[i];
      const GArray *newest = ids->pdata[i];

      group->items = esp_archive_load_many (self, &g_array_index (newest, guint32, 0), newest->len,
                                            ESP_LOAD_HEAD, cancellable, error);
      if (group->items == NULL)
        return NULL;
      for (guint j = group->items->len; j-- > 0;)
        if (group->items->pdata[j] == NULL)
          g_ptr_array_steal_index (group->items, j);
    }

  return g_steal_pointer (&groups);
}
