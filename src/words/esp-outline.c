#include "words/esp-outline.h"

#include "text/esp-passages.h"
#include "words/esp-phrase-score.h"

#include <math.h>

/* So many phrases are considered beyond those asked for. More give richer branches, more slowly. */
#define SPARE_PHRASES 300
#define CHILDREN 5

/* What a phrase's score loses to each chosen one that holds it or is held in it. */
#define OVERLAP_PENALTY 0.5

/* Below a root, what a phrase's own score counts against its tie to the sentences there. */
#define CHILD_SCORE_WEIGHT 0.25

#define UNFIT (-G_MAXDOUBLE)

/* One of the ranked phrases in a sentence, and the link to the next. */
typedef struct
{
  guint32 phrase, next;
} Link;

typedef struct
{
  const EspReading *reading;
  GArray *ranked;       /* EspScoredPhrase. */
  GPtrArray *sentences; /* For each of those, the EspIdSet of its sentences. */
  GArray *links;        /* Link, from 1 on. */
  guint32 *chains;      /* By sentence: its last link, or 0. */
} Outline;

/* The way down to a node, from the node up. */
typedef struct _Branch Branch;

struct _Branch
{
  const EspPhrase *phrase;
  const EspIdSet *sentences;
  const Branch *parent;
};

static void
read_prose (EspReading *reading, const EspRecord *record)
{
  gsize length = strlen (reading->text), own = 0;

  if (g_strcmp0 (record->kind, "mail") == 0)
    {
      g_autoptr (GArray) passages = NULL;

      own = length - MIN (record->attached, length);
      passages = esp_passages_find (reading->text, (gssize) own);
      for (guint i = 0; i < passages->len; i++)
        {
          const EspPassage *passage = &g_array_index (passages, EspPassage, i);

          if ((passage->kind & (ESP_PASSAGE_OWN | ESP_PASSAGE_EARLIER)) != 0)
            esp_reading_add (reading, passage->start, passage->end);
        }
    }
  esp_reading_add (reading, own, length);
}

static const EspPhrase *
get_phrase (const Outline *self, guint index)
{
  return g_array_index (self->ranked, EspScoredPhrase, index).phrase;
}

static void
find_sentences (Outline *self)
{
  for (guint i = 0; i < self->ranked->len; i++)
    {
      const EspPhrase *phrase = get_phrase (self, i);
      EspIdSet *sentences = esp_id_set_new ();

      for (guint j = 0; j < phrase->count; j++)
        {
          guint32 home = esp_reading_get_home (self->reading, phrase->places[j]);
          Link link = { i, self->chains[home] };

          if (roaring_bitmap_add_checked (sentences, home))
            self->chains[home] = g_array_append_val (self->links, link)->len - 1;
        }
      g_ptr_array_add (self->sentences, sentences);
    }
}

/* Adds to @counts, for each phrase, how many of @sentences have it. */
static void
count_phrases (const Outline *self, const EspIdSet *sentences, double *counts)
{
  g_autoptr (GArray) homes = esp_id_set_to_array (sentences);
  const Link *links = (const Link *) self->links->data;

  for (guint i = 0; i < homes->len; i++)
    for (guint32 link = self->chains[g_array_index (homes, guint32, i)]; link != 0;
         link = links[link].next)
      counts[links[link].phrase]++;
}

/* "said Ada" says no more than "Ada" does. */
static gboolean
has_filler (const Outline *self, const EspPhrase *phrase)
{
  for (guint i = 0; i < phrase->length; i++)
    {
      const EspToken *token = esp_reading_get_token (self->reading, phrase->places[0] + i);

      if (token->role == ESP_ROLE_FILLER && token->letter_case == ESP_CASE_LOWER)
        return TRUE;
    }

  return FALSE;
}

static double
score_below (const Outline *self, guint index, const Branch *branch, double shared)
{
  double score = g_array_index (self->ranked, EspScoredPhrase, index).score;
  double here, everywhere;

  if (branch == NULL)
    return score;
  if (shared < 2 || has_filler (self, get_phrase (self, index)))
    return UNFIT;
  for (const Branch *above = branch; above != NULL; above = above->parent)
    if (esp_phrase_contains (above->phrase, get_phrase (self, index)))
      return UNFIT;

  here = shared / esp_id_set_count (branch->sentences);
  everywhere =
      (double) esp_id_set_count (self->sentences->pdata[index]) / self->reading->sentences->len;
  if (here <= everywhere)
    return UNFIT;

  return log (shared * log (here / everywhere)) + CHILD_SCORE_WEIGHT * score;
}

/* Takes the best of @scores, and lowers those that overlap it. Returns FALSE if none is left. */
static gboolean
pick (const Outline *self, double *scores, guint *best)
{
  *best = 0;
  for (guint i = 1; i < self->ranked->len; i++)
    if (scores[i] > scores[*best])
      *best = i;
  if (self->ranked->len == 0 || scores[*best] == UNFIT)
    return FALSE;

  scores[*best] = UNFIT;
  for (guint i = 0; i < self->ranked->len; i++)
    if (esp_phrase_contains (get_phrase (self, i), get_phrase (self, *best))
        || esp_phrase_contains (get_phrase (self, *best), get_phrase (self, i)))
      scores[i] -= OVERLAP_PENALTY;

  return TRUE;
}

static GArray *
list_mentions (const EspReading *reading, const Branch *branch)
{
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (EspMention));
  const EspPhrase *phrase = branch->phrase;

  for (guint i = 0; i < phrase->count; i++)
    if (roaring_bitmap_contains (branch->sentences,
                                 esp_reading_get_home (reading, phrase->places[i])))
      {
        EspMention mention = esp_reading_get_mention (reading, phrase->places[i], phrase->length);

        g_array_append_val (mentions, mention);
      }

  return mentions;
}

static void
grow (const Outline *self, const Branch *parent, guint limit, guint depth, GPtrArray *nodes)
{
  g_autofree double *scores = g_new0 (double, self->ranked->len + 1);
  guint best;

  if (parent != NULL)
    count_phrases (self, parent->sentences, scores);
  for (guint i = 0; i < self->ranked->len; i++)
    scores[i] = score_below (self, i, parent, scores[i]);

  while (nodes->len < limit && pick (self, scores, &best))
    {
      const EspIdSet *own = self->sentences->pdata[best];
      g_autoptr (EspIdSet) sentences =
          roaring_bitmap_and (own, parent != NULL ? parent->sentences : own);
      g_autofree char *word = esp_phrase_dup_spelling (get_phrase (self, best), self->reading);
      Branch branch = { get_phrase (self, best), sentences, parent };
      EspWordNode *node;

      if (esp_lexicon_hides_phrase (self->reading->lexicon, word))
        continue;
      node = esp_word_nodes_add_mentions (nodes, word, list_mentions (self->reading, &branch));
      if (depth > 1)
        grow (self, &branch, CHILDREN, depth - 1, node->children);
    }
}

GPtrArray *
esp_outline_build (EspStore *store, const EspRecord *record, guint limit, guint depth)
{
  GPtrArray *roots = esp_word_nodes_new ();
  g_autoptr (EspReading) reading = esp_reading_new (record->text != NULL ? record->text : "");
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_with_free_func (esp_id_set_free);
  g_autoptr (EspPhrases) phrases = NULL;
  g_autoptr (GArray) ranked = NULL;
  g_autoptr (GArray) links = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Link)), 1);
  g_autofree guint32 *chains = NULL;
  Outline self;

  esp_lexicon_hide (reading->lexicon, store, NULL);
  read_prose (reading, record);
  phrases = esp_phrases_find (reading);
  ranked = esp_phrases_rank (phrases, reading, record, store,
                             MIN (limit, phrases->phrases->len) + SPARE_PHRASES);

  chains = g_new0 (guint32, reading->sentences->len + 1);
  self = (Outline){ reading, ranked, sentences, links, chains };
  find_sentences (&self);
  grow (&self, NULL, limit, depth, roots);

  return roots;
}
