/* Choosing the features of a diagram: a sample proposes them, and the index gives their extents. */

#include "archive/esp-subcontext.h"

#include "archive/esp-owner.h"
#include "archive/esp-poll.h"
#include "concepts/esp-choice.h"
#include "concepts/esp-parting.h"
#include "store/esp-marks.h"
#include "store/esp-notes.h"
#include "store/esp-objects.h"
#include "text/esp-keyword.h"
#include "text/esp-tokenizer.h"
#include "words/esp-telling.h"

/* Records read for a diagram: more find rarer people and words, at some 30 µs each. */
#define POLL_SIZE 256

/* Pairs of look-alikes to find a finer feature for, each at a few hundred look-ups. */
#define PARTINGS_MAX 2

/* Pins that the mix draws whatever they are worth; the others compete for the room. */
#define PINS_IN_MIX 3

/* How many of each sort a view is offered. More give a better choice, and each costs an extent. */
typedef struct
{
  guint keywords, senders, recipients, subject_words, words, periods, kinds;
} Quota;

static const Quota quotas[] = {
  [ESP_ASPECT_MIX] = { 32, 14, 8, 14, 8, 8, 4 },
  [ESP_ASPECT_KEYWORDS] = { .keywords = 80 },
  [ESP_ASPECT_PEOPLE] = { .senders = 32, .recipients = 24 },
  [ESP_ASPECT_WORDS] = { .subject_words = 28, .words = 16 },
  [ESP_ASPECT_DATES] = { .periods = 16 },
  [ESP_ASPECT_KINDS] = { .kinds = 24 },
  [ESP_ASPECT_PINNED] = { 0 },
};

/* How readily people recognise a thing by each sort of feature. A date parts any set evenly, and
 * would win every place if it counted as much as a keyword. */
#define APPEAL_OWN 1.0
#define APPEAL_SENDER 0.7
#define APPEAL_RECIPIENT 0.4
#define APPEAL_SUBJECT_WORD 0.45
#define APPEAL_WORD 0.34
#define APPEAL_PERIOD 0.3
#define APPEAL_KIND 0.7

typedef struct
{
  EspSubcontext *result;
  EspStore *store;
  EspPoll *poll;
  GHashTable *labels; /* A set: no two features read alike. */
} Chooser;

typedef struct
{
  char *keyword;
  guint count;
} Use;

static EspSubcontext *
subcontext_new (EspStore *store, GArray *features)
{
  EspSubcontext *self = g_new0 (EspSubcontext, 1);

  self->features = g_array_ref (features);
  self->extents = g_ptr_array_new_with_free_func (esp_id_set_free);
  self->scope = roaring_bitmap_copy (esp_objects_get_all (store));

  return self;
}

void
esp_subcontext_free (EspSubcontext *self)
{
  g_array_unref (self->features);
  g_ptr_array_unref (self->extents);
  esp_id_set_free (self->scope);
  g_free (self);
}

static void
add_part (EspSubcontext *self, EspStore *store, const EspFormula *part)
{
  EspIdSet *extent = esp_formula_evaluate (part, store, NULL);

  roaring_bitmap_and_inplace (self->scope, extent);
  g_ptr_array_add (self->extents, extent);
  self->n_parts++;
}

static EspIdSet *
evaluate (const EspSubcontext *self, EspStore *store, const EspFormula *formula)
{
  g_autoptr (EspIdSet) extent = esp_formula_evaluate (formula, store, self->scope);

  return esp_id_set_count (extent) < esp_id_set_count (self->scope)
             ? g_steal_pointer (&extent)
             : esp_formula_evaluate (formula, store, NULL);
}

EspSubcontext *
esp_subcontext_evaluate (EspStore *store, GArray *features, guint n_parts)
{
  EspSubcontext *self = subcontext_new (store, features);

  for (guint i = 0; i < features->len; i++)
    {
      const EspFormula *formula = g_array_index (features, EspAttribute, i).formula;

      if (i < n_parts)
        add_part (self, store, formula);
      else
        g_ptr_array_add (self->extents, evaluate (self, store, formula));
    }

  return self;
}

/* Returns FALSE if @unique and another feature has the label. */
static gboolean
add_feature (Chooser *self, EspFormula *formula, double appeal, gboolean unique)
{
  EspAttribute feature = { .appeal = appeal };

  feature.label = esp_poll_label (self->poll, formula, &feature.family);
  if (!g_hash_table_add (self->labels, esp_text_fold (feature.label)) && unique)
    {
      g_free (feature.label);
      return FALSE;
    }

  feature.formula = esp_formula_ref (formula);
  g_array_append_val (self->result->features, feature);

  return TRUE;
}

/* A feature that all the answers have, or none, says nothing of them. Takes @known, the extent
 * within them, which may be NULL. */
static void
offer (Chooser *self, EspFormula *formula, EspIdSet *known, double appeal)
{
  const EspIdSet *scope = self->result->scope;
  g_autoptr (EspIdSet) extent =
      known != NULL ? known : esp_formula_evaluate (formula, self->store, scope);
  guint count = esp_id_set_count (extent);

  if (count > 0 && count < esp_id_set_count (scope)
      && add_feature (self, formula, appeal, formula->type != ESP_FORMULA_KEYWORD))
    g_ptr_array_add (self->result->extents, g_steal_pointer (&extent));
}

static void
offer_topic (Chooser *self, EspTopic topic, guint most, double appeal)
{
  g_autoptr (GPtrArray) formulas = esp_poll_list (self->poll, topic, most);

  for (guint i = 0; i < formulas->len; i++)
    offer (self, formulas->pdata[i], NULL, appeal);
}

static void
add_pins (Chooser *self, guint most_drawn)
{
  g_autoptr (GPtrArray) pins = esp_notes_list (self->store, ESP_NOTE_PINNED);
  EspSubcontext *result = self->result;

  for (guint i = 0; i < pins->len; i++)
    {
      g_autoptr (EspFormula) pin =
          esp_formula_parse (((EspNote *) pins->pdata[i])->name, NULL, NULL);

      if (pin != NULL && add_feature (self, pin, APPEAL_OWN, FALSE))
        g_ptr_array_add (result->extents, evaluate (result, self->store, pin));
    }
  result->n_pinned = MIN (result->features->len - result->n_parts, most_drawn);
}

static void
use_clear (gpointer data)
{
  g_free (((Use *) data)->keyword);
}

static int
compare_uses (gconstpointer one, gconstpointer other)
{
  const Use *first = one, *second = other;

  return (first->count < second->count) - (first->count > second->count);
}

/* A Use for each keyword among the answers, and each that those are nested in. */
static GArray *
list_uses (const EspSubcontext *self, EspStore *store)
{
  const GPtrArray *keywords = esp_marks_get_keywords (store, ESP_MARK_GIVEN);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (Use));

  g_array_set_clear_func (uses, use_clear);
  for (guint i = 0; i < keywords->len; i++)
    {
      g_autofree char *keyword = g_strdup (keywords->pdata[i]);

      while (keyword != NULL && g_hash_table_add (seen, esp_keyword_fold (keyword)))
        {
          g_autofree char *child = keyword;
          guint count = roaring_bitmap_and_cardinality (
              esp_marks_get (store, ESP_MARK_GIVEN, child, ESP_MARKS_NESTED), self->scope);

          keyword = esp_keyword_dup_parent (child);
          if (count > 0)
            g_array_append_val (uses, ((Use){ g_steal_pointer (&child), count }));
        }
    }

  return uses;
}

static void
offer_keywords (Chooser *self, guint most)
{
  g_autoptr (GArray) uses = list_uses (self->result, self->store);

  g_array_sort (uses, compare_uses);
  for (guint i = 0; i < MIN (uses->len, most); i++)
    {
      g_autoptr (EspFormula) keyword =
          esp_formula_new_keyword (g_array_index (uses, Use, i).keyword);

      offer (self, keyword, NULL, APPEAL_OWN);
    }
}

static void
offer_words (Chooser *self, const EspFormula *query, guint most)
{
  g_autoptr (GPtrArray) words =
      esp_telling_words_find (self->store, self->result->scope, query, most);

  for (guint i = 0; i < words->len; i++)
    {
      const EspTellingWord *word = words->pdata[i];
      g_autofree char *folded = esp_text_fold (word->word);

      if (!esp_owner_has_word (self->store, folded))
        offer (self, word->formula, roaring_bitmap_copy (word->extent), APPEAL_WORD);
    }
}

/* The telling periods, and shorter ones to part those. Hours come only where one day holds most,
 * and then beside the days. */
static void
offer_periods (Chooser *self, guint most, guint n_lengths)
{
  EspTopic telling = esp_poll_get_telling_periods (self->poll);
  guint last = MIN (telling + n_lengths - 1, MAX (telling, ESP_TOPIC_DAYS));

  for (guint topic = MIN (telling, ESP_TOPIC_DAYS); topic <= last; topic++)
    offer_topic (self, topic, most, APPEAL_PERIOD);
}

static void
offer_kinds (Chooser *self, guint most)
{
  g_autoptr (EspFormula) attached = esp_formula_parse ("has:attachment", NULL, NULL);

  offer_topic (self, ESP_TOPIC_KINDS, most, APPEAL_KIND);
  offer (self, attached, NULL, APPEAL_KIND / 2);
}

/* Among few answers, twins that the owner tagged differently get a feature that parts them. */
static void
offer_partings (Chooser *self)
{
  const GArray *twins = esp_poll_get_twins (self->poll);

  for (guint i = 0, n_found = 0; i < twins->len && n_found < PARTINGS_MAX; i += 2)
    {
      const guint32 *pair = &g_array_index (twins, guint32, i);
      g_autoptr (EspFormula) finer = NULL;
      gboolean reversed;

      if (esp_parting_is_needed (self->store, pair[0], pair[1]))
        finer = esp_parting_find (self->store, pair[0], pair[1], &reversed);
      if (finer != NULL)
        offer (self, finer, NULL, APPEAL_SUBJECT_WORD);
      n_found += finer != NULL;
    }
}

static void
offer_all (Chooser *self, const EspFormula *query, EspAspect aspect)
{
  const Quota *quota = &quotas[aspect];

  if (aspect == ESP_ASPECT_MIX || aspect == ESP_ASPECT_PINNED)
    add_pins (self, aspect == ESP_ASPECT_MIX ? PINS_IN_MIX : ESP_CHOICE_ROW);
  if (quota->keywords > 0)
    offer_keywords (self, quota->keywords);
  if (quota->words > 0 && esp_id_set_count (self->result->scope) <= POLL_SIZE)
    offer_partings (self);

  offer_topic (self, ESP_TOPIC_SENDERS, quota->senders, APPEAL_SENDER);
  offer_topic (self, ESP_TOPIC_RECIPIENTS, quota->recipients, APPEAL_RECIPIENT);
  if (quota->words > 0)
    offer_words (self, query, quota->words);
  offer_topic (self, ESP_TOPIC_SUBJECT_WORDS, quota->subject_words, APPEAL_SUBJECT_WORD);
  offer_periods (self, quota->periods, aspect == ESP_ASPECT_DATES ? 3 : 2);
  if (quota->kinds > 0)
    offer_kinds (self, quota->kinds);
}

EspSubcontext *
esp_subcontext_choose (EspStore *store, EspFormula *query, EspAspect aspect)
{
  g_autoptr (EspFormula) reduced = esp_formula_reduce (query);
  g_autoptr (GPtrArray) parts = esp_formula_get_conjuncts (reduced);
  g_autoptr (GArray) features = esp_attributes_new ();
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (EspPoll) poll = NULL;
  EspSubcontext *result = subcontext_new (store, features);
  Chooser self = { result, store, NULL, labels };

  for (guint i = 0; i < parts->len; i++)
    add_part (result, store, parts->pdata[i]);

  self.poll = poll = esp_poll_new (store, result->scope, POLL_SIZE);
  for (guint i = 0; i < parts->len; i++)
    add_feature (&self, parts->pdata[i], 0, FALSE);
  if (esp_id_set_count (result->scope) > 1)
    offer_all (&self, query, aspect);

  return result;
}

static bool
add_to_column (guint32 id, void *column)
{
  esp_bits_add (column, id);

  return true;
}

EspContext *
esp_subcontext_to_context (const EspSubcontext *self, EspStore *store, guint n_spare)
{
  const EspIdSet *all = esp_objects_get_all (store);
  EspContext *context =
      esp_context_new (roaring_bitmap_maximum (all) + 1, self->features->len + n_spare);

  memset (context->present, 0, context->column_words * sizeof (guint64));

  /* After a failure the sets may be of anything. */
  if (esp_store_stopped (store))
    return context;

  roaring_iterate (all, add_to_column, context->present);
  for (guint i = 0; i < self->extents->len; i++)
    roaring_iterate (self->extents->pdata[i], add_to_column, esp_context_column (context, i));

  return context;
}

guint
esp_subcontext_get_offer (const EspSubcontext *self, EspStore *store)
{
  g_autoptr (GPtrArray) pins = esp_notes_list (store, ESP_NOTE_PINNED);
  g_autoptr (GArray) uses = list_uses (self, store);
  guint hash = 0;

  for (guint i = 0; i < uses->len; i++)
    hash += g_str_hash (g_array_index (uses, Use, i).keyword);
  for (guint i = 0; i < pins->len; i++)
    hash += ~g_str_hash (((EspNote *) pins->pdata[i])->name);

  return hash;
}
