/* A score is a weighted sum of a phrase's traits. The weights for articles are those of a logistic
 * regression on papers and news stories whose key phrases people chose; docs/words.md says which. A
 * book has no abstract and is told by its names and by what it returns to, so it has weights of its
 * own, set by reading the results. */

#include "words/esp-phrase-score.h"

#include "store/esp-objects.h"
#include "words/esp-filler.h"

#include <math.h>

/* Words: the start of a text, the span in which a phrase counts as met once, and the lengths
 * between which the weights pass from those for articles to those for books. */
#define INTRODUCTION 1000
#define STRETCH 500
#define LONGEST_ARTICLE 15000
#define SHORTEST_BOOK 30000

/* Words. What mostly occurs so near to the start or the end of a text longer than an article
 * belongs to its title pages, bibliography or licence. */
#define FRONT_MATTER 500
#define BACK_MATTER 4000

/* A word that one object in so many has is as rare as can be. */
#define RAREST 250

/* What a phrase of a message gains for being in its subject. A document starts with its title. */
#define TITLE_BONUS 1.5

/* Words that met once may have met by chance. It tells in short texts, where little comes twice. */
#define ONE_OFF_PENALTY 1.5

typedef enum
{
  TRAIT_FREQUENCY,
  TRAIT_LONE_FREQUENCY, /* Of a single word. */
  TRAIT_WORD_FREQUENCY,
  TRAIT_SEVERAL_WORDS,
  TRAIT_THREE_WORDS,
  TRAIT_FIRST_PLACE,
  TRAIT_LAST_PLACE,
  TRAIT_IN_INTRODUCTION,
  TRAIT_CLUMPED,      /* It fills fewer stretches than chance would. */
  TRAIT_STANDS_ALONE, /* Between stop words or punctuation. */
  TRAIT_ENDS_RUN,
  TRAIT_WITHIN_LONGER,
  TRAIT_HYPHENATED,
  TRAIT_CUTS_COMPOUND,
  TRAIT_NAME,
  TRAIT_ACRONYM,
  TRAIT_MODIFIER,
  TRAIT_FILLER,
  TRAIT_SHORTEST_WORD,
  TRAIT_RARITY, /* In the archive, of its commonest word. */
  TRAIT_LONE_RARITY,
  N_TRAITS
} Trait;

static const struct
{
  double article, book;
} weights[N_TRAITS] = {
  [TRAIT_FREQUENCY] = { 0.33, 1.0 },
  [TRAIT_LONE_FREQUENCY] = { -0.36, 0 },
  [TRAIT_WORD_FREQUENCY] = { 0.29, 0 },
  [TRAIT_SEVERAL_WORDS] = { 2.13, 0.9 },
  [TRAIT_THREE_WORDS] = { 0.36, 0 },
  [TRAIT_FIRST_PLACE] = { -0.35, 0 },
  [TRAIT_LAST_PLACE] = { 0.58, 0 },
  [TRAIT_IN_INTRODUCTION] = { 0.6, 0 },
  [TRAIT_CLUMPED] = { 0.48, 2.0 },
  [TRAIT_STANDS_ALONE] = { 0.46, 0 },
  [TRAIT_ENDS_RUN] = { 0.26, 1.0 },
  [TRAIT_WITHIN_LONGER] = { -0.68, -1.5 },
  [TRAIT_HYPHENATED] = { 0.56, 0 },
  [TRAIT_CUTS_COMPOUND] = { -1.48, -1.5 },
  [TRAIT_NAME] = { 0, 0.8 },
  [TRAIT_ACRONYM] = { 1.2, 0 },
  [TRAIT_MODIFIER] = { -1.1, -1.5 },
  [TRAIT_FILLER] = { -0.88, -1.5 },
  [TRAIT_SHORTEST_WORD] = { 0.97, 0.5 },
  [TRAIT_RARITY] = { 0.84, 1.0 },
  [TRAIT_LONE_RARITY] = { 1.17, 0 },
};

typedef struct
{
  const EspReading *reading;
  double weights[N_TRAITS];
  EspIdSet *title_stems, *people_stems;
} Judge;

static gboolean
is_hyphen_at (const EspReading *reading, guint index)
{
  return index < reading->tokens->len
         && esp_reading_get_token (reading, index)->joint == ESP_JOINT_HYPHEN;
}

static void
observe_places (const EspPhrase *phrase, const EspReading *reading, double *traits)
{
  guint early = 0, stretches = 0, alone = 0, ending = 0, cutting = 0, capitals = 0;
  double n_stretches = ceil ((double) reading->tokens->len / STRETCH);

  for (guint i = 0; i < phrase->count; i++)
    {
      guint place = phrase->places[i], after = place + phrase->length;
      gboolean ends = !esp_phrase_goes_on (reading, after);
      const EspToken *last = esp_reading_get_token (reading, after - 1);

      early += place < INTRODUCTION;
      stretches += i == 0 || place / STRETCH != phrase->places[i - 1] / STRETCH;
      ending += ends;
      alone += ends && !esp_phrase_goes_on (reading, place);
      cutting += is_hyphen_at (reading, place) || is_hyphen_at (reading, after);
      capitals += last->letter_case == ESP_CASE_TITLE
                  && esp_lexicon_get_case (reading->lexicon, last->form) == ESP_CASE_TITLE;
    }

  traits[TRAIT_FIRST_PLACE] = log (phrase->places[0] + 10);
  traits[TRAIT_LAST_PLACE] = (double) phrase->places[phrase->count - 1] / reading->tokens->len;
  traits[TRAIT_IN_INTRODUCTION] = log1p (early);
  traits[TRAIT_CLUMPED] = 1 - stretches / (n_stretches * -expm1 (-(phrase->count / n_stretches)));
  traits[TRAIT_CLUMPED] = MAX (traits[TRAIT_CLUMPED], 0);
  traits[TRAIT_STANDS_ALONE] = log1p (alone);
  traits[TRAIT_ENDS_RUN] = (ending + 0.5) / (phrase->count + 1);
  traits[TRAIT_CUTS_COMPOUND] = (double) cutting / phrase->count;
  traits[TRAIT_NAME] = (double) capitals / phrase->count;
}

static void
observe_words (const EspPhrase *phrase, const EspReading *reading, const EspToken *words,
               double *traits)
{
  const char *last = esp_lexicon_get_folded (reading->lexicon, words[phrase->length - 1].form);
  glong shortest = G_MAXLONG;

  for (guint i = 0; i < phrase->length; i++)
    {
      const char *folded = esp_lexicon_get_folded (reading->lexicon, words[i].form);

      shortest = MIN (shortest, g_utf8_strlen (folded, -1));
      traits[TRAIT_FILLER] = traits[TRAIT_FILLER] > 0 || words[i].role == ESP_ROLE_FILLER;
      traits[TRAIT_HYPHENATED] =
          traits[TRAIT_HYPHENATED] > 0 || (i > 0 && words[i].joint == ESP_JOINT_HYPHEN);
    }

  traits[TRAIT_FREQUENCY] = log (phrase->count);
  traits[TRAIT_LONE_FREQUENCY] = phrase->length == 1 ? log (phrase->count) : 0;
  traits[TRAIT_WORD_FREQUENCY] = phrase->word_frequency;
  traits[TRAIT_SEVERAL_WORDS] = phrase->length > 1;
  traits[TRAIT_THREE_WORDS] = phrase->length > 2;
  traits[TRAIT_WITHIN_LONGER] = phrase->within_longer / (phrase->count + 1.0);
  traits[TRAIT_ACRONYM] = phrase->length == 1 && words[0].letter_case == ESP_CASE_UPPER;
  traits[TRAIT_MODIFIER] = esp_is_modifier (reading->language, last, TRUE);
  traits[TRAIT_SHORTEST_WORD] = log ((double) shortest);
}

static gboolean
keeps_to_margins (const EspPhrase *phrase, guint n_tokens)
{
  guint outside = 0;

  for (guint i = 0; i < phrase->count && n_tokens > LONGEST_ARTICLE; i++)
    outside += phrase->places[i] < FRONT_MATTER || phrase->places[i] + BACK_MATTER > n_tokens;

  return 2 * outside >= phrase->count;
}

static gboolean
lies_in (const EspPhrase *phrase, const EspIdSet *stems)
{
  for (guint i = 0; i < phrase->length; i++)
    if (!roaring_bitmap_contains (stems, phrase->stems[i]))
      return FALSE;

  return TRUE;
}

static gboolean
is_eligible (const Judge *self, const EspPhrase *phrase, const EspToken *words)
{
  gboolean has_content = FALSE;

  for (guint i = 0; i < phrase->length; i++)
    {
      if (esp_lexicon_hides (self->reading->lexicon, words[i].form))
        return FALSE;
      has_content |= words[i].role == ESP_ROLE_CONTENT
                     && !roaring_bitmap_contains (self->people_stems, phrase->stems[i]);
    }

  return has_content && !keeps_to_margins (phrase, self->reading->tokens->len);
}

static const EspToken *
get_typical_words (const Judge *self, const EspPhrase *phrase)
{
  return esp_reading_get_token (self->reading, esp_phrase_find_typical (phrase, self->reading));
}

/* Without rarity, which costs a look at the index. */
static double
score_alone (const Judge *self, const EspPhrase *phrase, const EspToken *words)
{
  double traits[N_TRAITS] = { 0 }, score = 0;

  observe_places (phrase, self->reading, traits);
  observe_words (phrase, self->reading, words, traits);
  for (guint i = 0; i < N_TRAITS; i++)
    score += self->weights[i] * traits[i];

  if (lies_in (phrase, self->title_stems))
    return score + TITLE_BONUS;

  return phrase->length > 1 && phrase->count == 1 ? score - ONE_OFF_PENALTY : score;
}

static double
score_rarity (const Judge *self, const EspPhrase *phrase, EspStore *store)
{
  const EspToken *words = get_typical_words (self, phrase);
  double n_objects = esp_id_set_count (esp_objects_get_all (store)), rarity;
  guint commonest = 1;

  for (guint i = 0; i < phrase->length; i++)
    commonest =
        MAX (commonest, esp_lexicon_count_objects (self->reading->lexicon, words[i].form, store));
  rarity = MIN (1, log ((n_objects + 1) / commonest) / log (MIN (n_objects, RAREST) + 1));

  return rarity
         * (self->weights[TRAIT_RARITY] + (phrase->length == 1) * self->weights[TRAIT_LONE_RARITY]);
}

static void
add_stems (const EspReading *reading, const char *text, EspIdSet *stems)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (EspToken));

  if (text != NULL)
    esp_tokens_read (tokens, reading->lexicon, text, 0, strlen (text), reading->language);
  for (guint i = 0; i < tokens->len; i++)
    roaring_bitmap_add (
        stems, esp_lexicon_get_stem (reading->lexicon, g_array_index (tokens, EspToken, i).form));
}

/* A message is not about those whom it greets. */
static void
add_people (const EspReading *reading, const GPtrArray *people, EspIdSet *stems)
{
  for (guint i = 0; i < people->len; i++)
    {
      const EspPerson *person = people->pdata[i];
      g_autofree char *user = person->address != NULL
                                  ? g_strndup (person->address, strcspn (person->address, "@"))
                                  : NULL;

      add_stems (reading, person->name != NULL ? person->name : user, stems);
    }
}

static int
compare_scores (gconstpointer one, gconstpointer other)
{
  double lead = ((const EspScoredPhrase *) one)->score - ((const EspScoredPhrase *) other)->score;

  return (lead < 0) - (lead > 0);
}

GArray *
esp_phrases_rank (const EspPhrases *phrases, const EspReading *reading, const EspRecord *record,
                  EspStore *store, guint limit)
{
  GArray *ranked = g_array_new (FALSE, FALSE, sizeof (EspScoredPhrase));
  g_autoptr (EspIdSet) title_stems = esp_id_set_new (), people_stems = esp_id_set_new ();
  Judge self = { .reading = reading, .title_stems = title_stems, .people_stems = people_stems };
  double bookish = CLAMP (
      ((double) reading->tokens->len - LONGEST_ARTICLE) / (SHORTEST_BOOK - LONGEST_ARTICLE), 0, 1);

  for (guint i = 0; i < N_TRAITS; i++)
    self.weights[i] = (1 - bookish) * weights[i].article + bookish * weights[i].book;
  if (g_strcmp0 (record->kind, "mail") == 0)
    {
      add_stems (reading, record->title, title_stems);
      add_people (reading, record->from, people_stems);
      add_people (reading, record->to, people_stems);
    }

  for (guint i = 0; i < phrases->phrases->len; i++)
    {
      const EspPhrase *phrase = &g_array_index (phrases->phrases, EspPhrase, i);
      const EspToken *words = get_typical_words (&self, phrase);

      if (is_eligible (&self, phrase, words))
        g_array_append_vals (ranked,
                             &(EspScoredPhrase){ phrase, score_alone (&self, phrase, words) }, 1);
    }
  g_array_sort (ranked, compare_scores);
  g_array_set_size (ranked, MIN (ranked->len, limit));

  for (guint i = 0; i < ranked->len; i++)
    {
      EspScoredPhrase *scored = &g_array_index (ranked, EspScoredPhrase, i);

      scored->score += score_rarity (&self, scored->phrase, store);
    }
  g_array_sort (ranked, compare_scores);

  return ranked;
}
