#include "words/esp-structuring.h"

#include "store/esp-objects.h"
#include "words/esp-cover.h"
#include "words/esp-pair-heap.h"
#include "words/esp-reading.h"

/* The bounds on the cover: the objects and the pairs that it takes, and the intersections that the
 * search for one concept may make. More of each is slower and nearer to the true optimum. */
#define COVER_OBJECTS 1000
#define COVER_PAIRS 300000
#define COVER_STEPS 200000

#define COVER_CHILDREN 8

typedef struct
{
  guint32 stem;
  guint32 row; /* The last that had the form, plus one. */
} Use;

/* A relation whose words are stems, and what is needed to show them. */
typedef struct
{
  EspRelation *relation;
  EspLexicon *lexicon;
  GPtrArray *forms; /* By stem: the EspIdSet of its forms. */
  GArray *uses;     /* Use, by form. */

  /* For a set of objects. */
  EspStore *store;
  const EspIdSet *objects;
  const EspFormula *query;
  GArray *strongest; /* EspPair, by stem. With it the relation keeps only the sizes of its rows. */

  /* For one text. */
  const EspReading *reading;
} Context;

static void
context_init (Context *self, EspLexicon *lexicon)
{
  self->relation = esp_relation_new ();
  self->lexicon = lexicon;
  self->uses = g_array_new (FALSE, TRUE, sizeof (Use));
  self->forms = g_ptr_array_new_with_free_func (esp_id_set_free);
}

static void
context_clear (Context *self)
{
  esp_relation_free (self->relation);
  g_ptr_array_unref (self->forms);
  g_array_unref (self->uses);
  g_clear_pointer (&self->strongest, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Context, context_clear)

static guint32
meet_form (Context *self, guint32 form)
{
  guint32 stem = esp_lexicon_get_stem (self->lexicon, form);

  while (self->forms->len <= stem)
    g_ptr_array_add (self->forms, esp_id_set_new ());
  roaring_bitmap_add (self->forms->pdata[stem], form);

  return stem;
}

/* Whatever rows are yet to come, a word is strongest in the longest row that has it. */
static void
keep_strongest (Context *self, guint32 row)
{
  guint n_stems;
  const guint32 *stems = esp_relation_get_row (self->relation, row, &n_stems);

  g_array_set_size (self->strongest, self->forms->len);
  for (guint i = 0; i < n_stems; i++)
    {
      EspPair *best = &g_array_index (self->strongest, EspPair, stems[i]);
      EspPair pair = { row, stems[i] };

      if (esp_relation_count_documents (self->relation, pair.word) == 1
          || esp_relation_precedes (self->relation, pair, *best))
        *best = pair;
    }
  esp_relation_drop_words (self->relation, row);
}

/* Adds a row for the tokens from @first up to @end, and returns how many words it has. */
static guint
add_row (Context *self, const GArray *tokens, guint first, guint end)
{
  g_autofree guint32 *stems = g_new (guint32, end - first + 1);
  guint row = esp_relation_get_height (self->relation), n_stems = 0;

  g_array_set_size (self->uses, esp_lexicon_count_forms (self->lexicon));
  for (guint i = first; i < end; i++)
    {
      const EspToken *token = &g_array_index (tokens, EspToken, i);
      Use *use = &g_array_index (self->uses, Use, token->form);

      if (token->role == ESP_ROLE_STOP || use->row == row + 1)
        continue;

      *use = (Use){ use->row == 0 ? meet_form (self, token->form) : use->stem, row + 1 };
      stems[n_stems++] = use->stem;
    }

  esp_relation_set_row (self->relation, row, stems, n_stems);
  esp_relation_get_row (self->relation, row, &n_stems);
  if (self->strongest != NULL)
    keep_strongest (self, row);

  return n_stems;
}

static void
add_objects (Context *self, guint most_objects, guint64 most_pairs)
{
  g_autoptr (GArray) ids = esp_id_set_sample (self->objects, most_objects);
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (EspToken));
  guint64 pairs = 0;

  for (guint i = 0; i < ids->len && pairs < most_pairs && !esp_store_stopped (self->store); i++)
    {
      g_autoptr (EspRecord) record =
          esp_objects_load (self->store, g_array_index (ids, guint32, i));
      g_autofree char *text = NULL;

      if (record == NULL)
        continue;
      text = g_strconcat (record->title != NULL ? record->title : "", "\n", record->text, NULL);
      g_array_set_size (tokens, 0);
      esp_tokens_read (tokens, self->lexicon, text, 0, strlen (text),
                       esp_language_guess (text, -1));
      pairs += add_row (self, tokens, 0, tokens->len);
    }
}

/* The most used of a stem's forms stands for it. */
static const char *
get_spelling (const Context *self, guint32 stem)
{
  g_autoptr (GArray) forms = esp_id_set_to_array (self->forms->pdata[stem]);
  guint32 best = g_array_index (forms, guint32, 0);

  for (guint i = 1; i < forms->len; i++)
    if (esp_lexicon_count_uses (self->lexicon, g_array_index (forms, guint32, i))
        > esp_lexicon_count_uses (self->lexicon, best))
      best = g_array_index (forms, guint32, i);

  return esp_lexicon_get_spelling (self->lexicon, best);
}

static EspFormula *
new_any_form (const Context *self, guint32 stem)
{
  g_autoptr (GArray) forms = esp_id_set_to_array (self->forms->pdata[stem]);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);

  for (guint i = 0; i < forms->len; i++)
    g_ptr_array_add (parts,
                     esp_lexicon_new_formula (self->lexicon, g_array_index (forms, guint32, i)));

  return esp_formula_new_or ((EspFormula **) parts->pdata, parts->len);
}

/* Step 4: a node called @name for the objects that have all of @stems. */
static EspWordNode *
add_objects_node (const Context *self, GPtrArray *nodes, guint32 name, const guint32 *stems,
                  guint n_stems)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_formula_unref);
  g_autoptr (EspFormula) formula = NULL;
  g_autoptr (EspIdSet) extent = NULL;

  for (guint i = 0; i < n_stems; i++)
    g_ptr_array_add (parts, new_any_form (self, stems[i]));
  formula = esp_formula_new_and ((EspFormula **) parts->pdata, parts->len);
  extent = esp_formula_evaluate (formula, self->store, self->objects);

  return esp_word_nodes_add_query (nodes, get_spelling (self, name), self->query, formula,
                                   esp_id_set_count (extent));
}

static EspWordNode *
add_sentences_node (const Context *self, GPtrArray *nodes, guint32 stem)
{
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (EspMention));

  for (guint i = 0; i < self->reading->tokens->len; i++)
    {
      const EspToken *token = esp_reading_get_token (self->reading, i);

      if (token->role != ESP_ROLE_STOP && esp_lexicon_get_stem (self->lexicon, token->form) == stem)
        {
          EspMention mention = esp_reading_get_mention (self->reading, i, 1);

          g_array_append_val (mentions, mention);
        }
    }

  return esp_word_nodes_add_mentions (nodes, get_spelling (self, stem), mentions);
}

static void
add_heap_node (const Context *self, const GArray *pairs, guint place, guint depth, GPtrArray *nodes)
{
  EspPair pair = g_array_index (pairs, EspPair, place);
  EspWordNode *node = self->reading != NULL
                          ? add_sentences_node (self, nodes, pair.word)
                          : add_objects_node (self, nodes, pair.word, &pair.word, 1);

  node->strength = (double) esp_relation_get_strength (self->relation, pair);
  for (guint child = 2 * place + 1; depth > 1 && child < MIN (pairs->len, 2 * place + 3); child++)
    add_heap_node (self, pairs, child, depth - 1, node->children);
}

static GPtrArray *
list_heap (const Context *self, guint limit, guint depth)
{
  g_autoptr (EspPairHeap) heap =
      self->strongest != NULL ? esp_pair_heap_new_from_pairs (self->relation, self->strongest)
                              : esp_pair_heap_new (self->relation);
  g_autoptr (GArray) pairs = esp_pair_heap_list_words (heap, limit);
  GPtrArray *nodes = esp_word_nodes_new ();

  for (guint place = 0; place < pairs->len; place++)
    add_heap_node (self, pairs, place, depth, nodes);

  return nodes;
}

GPtrArray *
esp_structure_macro (EspStore *store, const EspIdSet *objects, const EspFormula *query, guint limit,
                     guint depth)
{
  g_autoptr (EspLexicon) lexicon = esp_lexicon_new ();
  g_auto (Context) self = { .store = store, .objects = objects, .query = query };

  context_init (&self, lexicon);
  self.strongest = g_array_new (FALSE, TRUE, sizeof (EspPair));
  add_objects (&self, G_MAXUINT, G_MAXUINT64);

  return list_heap (&self, limit, depth);
}

GPtrArray *
esp_structure_micro (const char *text, guint limit, guint depth)
{
  g_autoptr (EspReading) reading = esp_reading_new (text);
  g_auto (Context) self = { .reading = reading };

  context_init (&self, reading->lexicon);
  esp_reading_add (reading, 0, strlen (text));
  for (guint first = 0, end = 0; first < reading->tokens->len; first = end)
    {
      while (end < reading->tokens->len
             && esp_reading_get_home (reading, end) == esp_reading_get_home (reading, first))
        end++;
      add_row (&self, reading->tokens, first, end);
    }

  return list_heap (&self, limit, depth);
}

static int
compare_ranks (gconstpointer one, gconstpointer other, gpointer relation)
{
  return (int) esp_relation_count_documents (relation, *(const guint32 *) other)
         - (int) esp_relation_count_documents (relation, *(const guint32 *) one);
}

static void
add_concept_node (const Context *self, const EspRectangle *rectangle, EspIdSet *names, guint depth,
                  GPtrArray *nodes)
{
  g_autoptr (GArray) ranked = esp_id_set_to_array (rectangle->words);
  const guint32 *stems = (const guint32 *) ranked->data;
  guint64 height = esp_id_set_count (rectangle->documents);
  guint name = 0;
  EspWordNode *node;

  g_array_sort_with_data (ranked, compare_ranks, self->relation);
  while (!roaring_bitmap_add_checked (names, stems[name]) && name + 1 < ranked->len)
    name++;

  node = add_objects_node (self, nodes, stems[name], stems, ranked->len);
  node->strength = esp_gain (height * ranked->len, height, ranked->len);
  for (guint i = 0; depth > 1 && i < ranked->len && node->children->len < COVER_CHILDREN; i++)
    if (i != name)
      add_objects_node (self, node->children, stems[i], stems, ranked->len);
}

GPtrArray *
esp_structure_cover (EspStore *store, const EspIdSet *objects, const EspFormula *query, guint limit,
                     guint depth)
{
  g_autoptr (EspLexicon) lexicon = esp_lexicon_new ();
  g_auto (Context) self = { .store = store, .objects = objects, .query = query };
  g_autoptr (EspIdSet) names = esp_id_set_new ();
  g_autoptr (GPtrArray) cover = NULL;
  GPtrArray *nodes = esp_word_nodes_new ();

  context_init (&self, lexicon);
  add_objects (&self, COVER_OBJECTS, COVER_PAIRS);
  cover = esp_cover_find (self.relation, limit, COVER_STEPS);
  for (guint i = 0; i < cover->len; i++)
    add_concept_node (&self, cover->pdata[i], names, depth, nodes);

  return nodes;
}
