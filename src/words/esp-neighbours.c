/* Likeness is the cosine of two rows, each word weighted by its rarity in the sample. */

#include "words/esp-neighbours.h"

#include <math.h>

/* More neighbours favour words for broad subjects; fewer, words for single threads. A small sample
 * gives each row one for every ROWS_PER_NEIGHBOUR. */
#define NEIGHBOURS 12
#define ROWS_PER_NEIGHBOUR 5

/* Against 1 for a word of the text. */
#define TITLE_WEIGHT 4.0F
#define PARTY_WEIGHT 4.0F
#define PEOPLE_WEIGHT 1.5F

typedef struct
{
  guint32 row;
  float weight;
} Entry;

/* The rows so far, by form. The entries of a form lie from its start up to its end. */
typedef struct
{
  const EspWordSample *sample;
  guint32 *starts, *ends;
  Entry *entries;
  float *rarities;
} Postings;

typedef struct
{
  Entry nearest[NEIGHBOURS]; /* Most alike first. */
} Shortlist;

static void
postings_init (Postings *self, const EspWordSample *sample)
{
  guint n_forms = sample->tallies->len, total = 0;

  self->sample = sample;
  self->starts = g_new (guint32, n_forms);
  self->ends = g_new (guint32, n_forms);
  self->rarities = g_new0 (float, n_forms);
  self->entries = g_new (Entry, sample->uses->len);

  for (guint form = 0; form < n_forms; form++)
    {
      const EspFormTally *tally = esp_word_sample_get_tally (sample, form);
      guint holders = tally->telling > 0 ? tally->telling : tally->anywhere;

      self->starts[form] = self->ends[form] = total;
      total += tally->anywhere;
      if (holders > 1)
        self->rarities[form] = logf ((float) sample->n_rows / (float) holders);
    }
}

static void
postings_clear (Postings *self)
{
  g_free (self->starts);
  g_free (self->ends);
  g_free (self->rarities);
  g_free (self->entries);
}

static float
weigh (const Postings *self, EspUse use)
{
  float weight = (use.places & ESP_PLACE_PARTY) != 0    ? PARTY_WEIGHT
                 : (use.places & ESP_PLACE_TITLE) != 0  ? TITLE_WEIGHT
                 : (use.places & ESP_PLACE_TEXT) != 0   ? 1
                 : (use.places & ESP_PLACE_PEOPLE) != 0 ? PEOPLE_WEIGHT
                                                        : 0;

  return weight * self->rarities[use.form];
}

/* Adds a row to the postings, and its likeness to each earlier row to @likeness. */
static void
post_row (Postings *self, guint row, float *likeness)
{
  guint n_uses;
  const EspUse *uses = esp_word_sample_get_row (self->sample, row, &n_uses);
  float squares = 0;

  for (guint i = 0; i < n_uses; i++)
    squares += weigh (self, uses[i]) * weigh (self, uses[i]);

  for (guint i = 0; i < n_uses && squares > 0; i++)
    {
      Entry entry = { row, weigh (self, uses[i]) / sqrtf (squares) };
      guint32 form = uses[i].form;

      if (entry.weight == 0)
        continue;
      for (guint32 j = self->starts[form]; j < self->ends[form]; j++)
        likeness[self->entries[j].row] += entry.weight * self->entries[j].weight;
      self->entries[self->ends[form]++] = entry;
    }
}

static void
offer (Shortlist *shortlist, guint size, Entry entry)
{
  guint place = size - 1;

  if (entry.weight <= shortlist->nearest[place].weight)
    return;

  for (; place > 0 && entry.weight > shortlist->nearest[place - 1].weight; place--)
    shortlist->nearest[place] = shortlist->nearest[place - 1];
  shortlist->nearest[place] = entry;
}

GPtrArray *
esp_neighbours_find (const EspWordSample *sample)
{
  GPtrArray *neighbours = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint size = CLAMP (sample->n_rows / ROWS_PER_NEIGHBOUR, 1, NEIGHBOURS);
  g_autofree Shortlist *shortlists = g_new0 (Shortlist, sample->n_rows);
  g_autofree float *likeness = g_new0 (float, sample->n_rows);
  Postings postings;

  postings_init (&postings, sample);
  for (guint32 row = 0; row < sample->n_rows; row++)
    {
      g_ptr_array_add (neighbours, g_array_sized_new (FALSE, FALSE, sizeof (guint32), 2 * size));
      post_row (&postings, row, likeness);
      for (guint32 earlier = 0; earlier < row; earlier++)
        {
          offer (&shortlists[row], size, (Entry){ earlier, likeness[earlier] });
          offer (&shortlists[earlier], size, (Entry){ row, likeness[earlier] });
          likeness[earlier] = 0;
        }
    }
  postings_clear (&postings);

  for (guint32 row = 0; row < sample->n_rows; row++)
    for (guint i = 0; i < size && shortlists[row].nearest[i].weight > 0; i++)
      {
        guint32 other = shortlists[row].nearest[i].row;

        g_array_append_val (neighbours->pdata[row], other);
        g_array_append_val (neighbours->pdata[other], row);
      }

  return neighbours;
}
