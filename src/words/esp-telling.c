/* Jaoua's strength counts the pairs that a pseudo-concept would hold if it were full, and so ranks
 * words by frequency. What it leaves out is density: whether the documents of a word have anything
 * else in common. Here that is measured on each document's nearest neighbours. A word serves a
 * document as far as the neighbours have it too, beyond chance, and words are picked one by one for
 * what they add to the best service that each document has so far. */

#include "words/esp-telling.h"

#include "store/esp-objects.h"
#include "words/esp-neighbours.h"

#include <math.h>

/* Objects read for each word asked for, and the bounds on that. Time grows with the sample, and
 * smaller subjects show. */
#define ROWS_PER_WORD 35
#define FEWEST_ROWS 150
#define MOST_ROWS 1000

/* A word needs one object in so many of the sample, and must leave some out. */
#define ROWS_PER_USE 150
#define MOST_SHARE 0.8

/* Up to this size, a word of a single object may tell. */
#define SMALL_SET 10

/* The index is asked how rare so many words are, and more for each one wanted. */
#define SHORTLIST 150
#define SHORTLIST_PER_WORD 5

/* What any word does for a document that has it. It decides where a set is too small or too
 * uniform to have neighbourhoods. */
#define LEAST_SERVICE 0.01F

/* The part of a word's service that counts although other words serve the same documents better. */
#define SHARED_SERVICE 0.01

/* Two words whose documents overlap so far make one branch, as the words of a form letter do. */
#define TWIN_OVERLAP 0.85

typedef struct
{
  guint32 row;
  float service;
} Member;

typedef struct
{
  guint32 form;
  Member *members;
  guint n_members;
  double weight;
  double gain; /* As last reckoned. It can only have fallen since. */
} Candidate;

static void
clear_candidate (gpointer candidate)
{
  g_free (((Candidate *) candidate)->members);
}

static void
free_telling_word (gpointer data)
{
  EspTellingWord *word = data;

  g_free (word->word);
  esp_formula_unref (word->formula);
  esp_id_set_free (word->extent);
  g_free (word);
}

static gboolean
could_tell (const EspWordSample *sample, guint32 form)
{
  const EspFormTally *tally = esp_word_sample_get_tally (sample, form);
  guint fewest = sample->n_rows > SMALL_SET ? 2 : 1;

  return tally->telling >= MAX (fewest, sample->n_rows / ROWS_PER_USE)
         && esp_word_sample_get_fitness (sample, form) > 0
         && tally->anywhere <= MAX (1, MOST_SHARE * sample->n_rows);
}

static GArray *
list_candidates (const EspWordSample *sample)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree guint *places = g_new0 (guint, sample->tallies->len); /* Each plus one. */

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint32 form = 0; form < sample->tallies->len; form++)
    if (could_tell (sample, form))
      {
        Candidate candidate = { form, g_new (Member,
                                             esp_word_sample_get_tally (sample, form)->anywhere) };

        places[form] = g_array_append_val (candidates, candidate)->len;
      }

  for (guint32 row = 0; row < sample->n_rows; row++)
    {
      guint n_uses;
      const EspUse *uses = esp_word_sample_get_row (sample, row, &n_uses);

      for (guint i = 0; i < n_uses; i++)
        if (places[uses[i].form] > 0)
          {
            Candidate *candidate = &g_array_index (candidates, Candidate, places[uses[i].form] - 1);

            candidate->members[candidate->n_members++].row = row;
          }
    }

  return candidates;
}

static float
share_marked (const GArray *rows, const guint8 *marked)
{
  guint count = 0;

  for (guint i = 0; i < rows->len; i++)
    count += marked[g_array_index (rows, guint32, i)];

  return (float) count / (float) MAX (rows->len, 1);
}

/* @marked has a 0 for each row, before and after. */
static void
measure_service (Candidate *candidate, const GPtrArray *neighbours, guint8 *marked)
{
  float chance = (float) (candidate->n_members - 1) / (float) neighbours->len;
  float density = 0;

  for (guint i = 0; i < candidate->n_members; i++)
    marked[candidate->members[i].row] = 1;
  for (guint i = 0; i < candidate->n_members; i++)
    {
      Member *member = &candidate->members[i];

      member->service = share_marked (neighbours->pdata[member->row], marked) - chance;
      density += member->service / ((1 - chance) * (float) candidate->n_members);
    }
  density = MAX (density, 0);

  for (guint i = 0; i < candidate->n_members; i++)
    {
      Member *member = &candidate->members[i];

      member->service = MAX (member->service, 0) * density * density + LEAST_SERVICE;
      marked[member->row] = 0;
    }
}

static double
reckon_gain (const Candidate *candidate, const double *served)
{
  double gain = 0;

  for (guint i = 0; i < candidate->n_members; i++)
    {
      double service = candidate->weight * candidate->members[i].service;

      gain += MAX (service - served[candidate->members[i].row], SHARED_SERVICE * service);
    }

  return gain;
}

static int
compare_gains (gconstpointer one, gconstpointer other)
{
  double lead = ((const Candidate *) one)->gain - ((const Candidate *) other)->gain;

  return (lead < 0) - (lead > 0);
}

static void
weigh_candidates (GArray *candidates, const EspWordSample *sample, const double *served)
{
  g_autoptr (GPtrArray) neighbours = esp_neighbours_find (sample);
  g_autofree guint8 *marked = g_new0 (guint8, sample->n_rows);

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);

      measure_service (candidate, neighbours, marked);
      candidate->weight = esp_word_sample_get_fitness (sample, candidate->form);
      candidate->gain = reckon_gain (candidate, served);
    }
  g_array_sort (candidates, compare_gains);
}

/* Within a part of the archive, favours the words that set that part apart. */
static void
weigh_rarity (GArray *candidates, const EspWordSample *sample, EspStore *store)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      double factor = log1p (esp_word_sample_get_lift (sample, candidate->form, store));

      candidate->weight *= factor;
      candidate->gain *= factor;
    }
}

/* Moves the candidate that now gains most to @place, from there or further on. */
static Candidate *
pick (GArray *candidates, guint place, const double *served)
{
  Candidate *first = &g_array_index (candidates, Candidate, place), *best = first, swapped;

  first->gain = reckon_gain (first, served);
  for (Candidate *other = first + 1; other < first + (candidates->len - place); other++)
    if (other->gain > best->gain && (other->gain = reckon_gain (other, served)) > best->gain)
      best = other;

  swapped = *best;
  *best = *first;
  *first = swapped;

  return first;
}

static void
serve (const Candidate *candidate, double *served)
{
  for (guint i = 0; i < candidate->n_members; i++)
    {
      const Member *member = &candidate->members[i];

      served[member->row] = MAX (served[member->row], candidate->weight * member->service);
    }
}

/* Both lists of members are in the order of rows. */
static gboolean
are_twins (const Candidate *one, const Candidate *other)
{
  guint shared = 0;

  for (guint i = 0, j = 0; i < one->n_members && j < other->n_members;)
    {
      guint32 left = one->members[i].row, right = other->members[j].row;

      shared += left == right;
      i += left <= right;
      j += right <= left;
    }

  return shared > 1 && 2 * shared >= TWIN_OVERLAP * (one->n_members + other->n_members);
}

static gboolean
has_twin (const Candidate *candidate, const GPtrArray *chosen)
{
  for (guint i = 0; i < chosen->len; i++)
    if (are_twins (candidate, chosen->pdata[i]))
      return TRUE;

  return FALSE;
}

static EspTellingWord *
new_telling_word (EspLexicon *lexicon, guint32 form, EspStore *store, const EspIdSet *objects)
{
  EspTellingWord *word = g_new (EspTellingWord, 1);

  word->word = g_strdup (esp_lexicon_get_spelling (lexicon, form));
  word->formula = esp_lexicon_new_formula (lexicon, form);
  word->extent = esp_formula_evaluate (word->formula, store, objects);

  return word;
}

GPtrArray *
esp_telling_words_find (EspStore *store, const EspIdSet *objects, const EspFormula *query,
                        guint limit)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (free_telling_word);
  guint rows = CLAMP ((guint64) limit * ROWS_PER_WORD, FEWEST_ROWS, MOST_ROWS);
  g_autoptr (EspWordSample) sample = esp_word_sample_new (store, objects, query, rows);
  g_autoptr (GArray) candidates = list_candidates (sample);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (EspIdSet) stems = esp_id_set_new ();
  g_autofree double *served = g_new0 (double, sample->n_rows);

  weigh_candidates (candidates, sample, served);
  if (esp_id_set_count (objects) < esp_id_set_count (esp_objects_get_all (store)))
    {
      g_array_set_size (candidates,
                        MIN (candidates->len, SHORTLIST + (guint64) limit * SHORTLIST_PER_WORD));
      weigh_rarity (candidates, sample, store);
    }

  for (guint i = 0; i < candidates->len && words->len < limit && !esp_store_stopped (store); i++)
    {
      Candidate *best = pick (candidates, i, served);

      if (has_twin (best, chosen) || esp_lexicon_hides (sample->lexicon, best->form)
          || !roaring_bitmap_add_checked (stems,
                                          esp_lexicon_get_stem (sample->lexicon, best->form)))
        continue;
      serve (best, served);
      g_ptr_array_add (chosen, best);
      g_ptr_array_add (words, new_telling_word (sample->lexicon, best->form, store, objects));
    }

  return words;
}
