/* Phrases are found one length at a time, each from the phrase that it starts with. Sorting the
 * places of that one by the next word's stem groups them without a table. */

#include "words/esp-phrases.h"

#include <math.h>
#include <stdlib.h>

/* Words. Up to here a phrase counts although it occurs once: in a title or a short message. */
#define OPENING 200

/* So many occurrences vote on a phrase's spelling. */
#define VOTERS 24

#define NOWHERE G_MAXUINT32

typedef struct
{
  const EspReading *reading;
  EspPhrases *found;
  guint n_places;  /* Used so far. */
  guint32 *stems;  /* By token, or NOWHERE for one that no phrase holds. */
  guint32 *counts; /* By stem. */
  guint32 *owners; /* By token: the index of the longest phrase yet that starts there. */
} Finder;

static gboolean
is_word (const EspToken *token)
{
  return token->role <= ESP_ROLE_FILLER;
}

gboolean
esp_phrase_goes_on (const EspReading *reading, guint index)
{
  return index > 0 && index < reading->tokens->len
         && esp_reading_get_token (reading, index)->joint != ESP_JOINT_BREAK
         && is_word (esp_reading_get_token (reading, index))
         && is_word (esp_reading_get_token (reading, index - 1));
}

static EspPhrase *
get_phrase (const Finder *self, guint index)
{
  return &g_array_index (self->found->phrases, EspPhrase, index);
}

/* Returns how many stems there are. */
static guint
count_stems (Finder *self)
{
  guint n_stems = 0;

  for (guint i = 0; i < self->reading->tokens->len; i++)
    {
      const EspToken *token = esp_reading_get_token (self->reading, i);

      self->owners[i] = self->stems[i] = NOWHERE;
      if (is_word (token))
        {
          self->stems[i] = esp_lexicon_get_stem (self->reading->lexicon, token->form);
          n_stems = MAX (n_stems, self->stems[i] + 1);
        }
    }

  self->counts = g_new0 (guint32, n_stems + 1);
  for (guint i = 0; i < self->reading->tokens->len; i++)
    if (self->stems[i] != NOWHERE)
      self->counts[self->stems[i]]++;

  return n_stems;
}

static void
find_words (Finder *self, guint n_stems)
{
  g_autofree guint32 *indexes = g_new0 (guint32, n_stems + 1); /* By stem, each plus one. */

  for (guint i = 0; i < self->reading->tokens->len; i++)
    {
      guint32 stem = self->stems[i];
      EspPhrase *phrase;

      if (stem == NOWHERE || (self->counts[stem] < 2 && i >= OPENING))
        continue;
      if (indexes[stem] == 0)
        {
          EspPhrase word = { .stems = { stem },
                             .length = 1,
                             .places = self->found->places + self->n_places,
                             .word_frequency = log (self->counts[stem]) };

          self->n_places += self->counts[stem];
          indexes[stem] = g_array_append_val (self->found->phrases, word)->len;
        }
      self->owners[i] = indexes[stem] - 1;
      phrase = get_phrase (self, self->owners[i]);
      phrase->places[phrase->count++] = i;
    }
}

static int
compare_keys (const void *one, const void *other)
{
  guint64 left = *(const guint64 *) one, right = *(const guint64 *) other;

  return (left > right) - (left < right);
}

/* Adds the phrase that goes on from the one at @index with one stem. Each of @keys is that stem
 * above a place. */
static void
add_longer (Finder *self, guint index, const guint64 *keys, guint count)
{
  EspPhrase *start = get_phrase (self, index), longer = *start;
  guint32 stem = keys[0] >> 32, rest = self->owners[(guint32) keys[0] + 1];

  start->within_longer = MAX (start->within_longer, count);
  if (rest != NOWHERE)
    get_phrase (self, rest)->within_longer = MAX (get_phrase (self, rest)->within_longer, count);
  if (count < 2 && (guint32) keys[0] >= OPENING)
    return;

  longer.word_frequency =
      (longer.word_frequency * longer.length + log (self->counts[stem])) / (longer.length + 1);
  longer.stems[longer.length++] = stem;
  longer.within_longer = 0;
  longer.count = count;
  longer.places = self->found->places + self->n_places;
  self->n_places += count;
  for (guint i = 0; i < count; i++)
    longer.places[i] = (guint32) keys[i];
  g_array_append_val (self->found->phrases, longer);
}

static void
extend (Finder *self, guint index, guint64 *keys)
{
  const EspPhrase *phrase = get_phrase (self, index);
  guint n_keys = 0;

  for (guint i = 0; i < phrase->count; i++)
    if (esp_phrase_goes_on (self->reading, phrase->places[i] + phrase->length))
      keys[n_keys++] =
          (guint64) self->stems[phrase->places[i] + phrase->length] << 32 | phrase->places[i];
  qsort (keys, n_keys, sizeof *keys, compare_keys);

  for (guint first = 0, end = 0; first < n_keys; first = end)
    {
      while (end < n_keys && keys[end] >> 32 == keys[first] >> 32)
        end++;
      add_longer (self, index, keys + first, end - first);
    }
}

EspPhrases *
esp_phrases_find (const EspReading *reading)
{
  gsize n_tokens = reading->tokens->len;
  EspPhrases *found = g_new (EspPhrases, 1);
  g_autofree guint32 *stems = g_new (guint32, n_tokens + 1);
  g_autofree guint32 *owners = g_new (guint32, n_tokens + 1);
  g_autofree guint64 *keys = g_new (guint64, n_tokens + 1);
  Finder self = { .reading = reading, .found = found, .stems = stems, .owners = owners };

  found->phrases = g_array_new (FALSE, FALSE, sizeof (EspPhrase));
  found->places = g_new (guint32, ESP_PHRASE_MAX * n_tokens);
  find_words (&self, count_stems (&self));

  for (guint length = 1, first = 0; length < ESP_PHRASE_MAX; length++)
    {
      guint end = found->phrases->len;

      for (guint i = first; i < end; i++)
        extend (&self, i, keys);
      for (guint i = end; i < found->phrases->len; i++)
        for (guint j = 0; j < get_phrase (&self, i)->count; j++)
          owners[get_phrase (&self, i)->places[j]] = i;
      first = end;
    }
  g_free (self.counts);

  return found;
}

void
esp_phrases_free (EspPhrases *self)
{
  g_array_unref (self->phrases);
  g_free (self->places);
  g_free (self);
}

gboolean
esp_phrase_contains (const EspPhrase *self, const EspPhrase *part)
{
  for (guint i = 0; i + part->length <= self->length; i++)
    if (memcmp (self->stems + i, part->stems, part->length * sizeof *part->stems) == 0)
      return TRUE;

  return FALSE;
}

guint
esp_phrase_find_typical (const EspPhrase *self, const EspReading *reading)
{
  guint n_voters = MIN (self->count, VOTERS), best = 0, most = 0;
  guint places[VOTERS];

  for (guint i = 0; i < n_voters; i++)
    places[i] = self->places[(guint64) i * self->count / n_voters];

  for (guint i = 0; i < n_voters; i++)
    {
      guint votes = 0;

      for (guint offset = 0; offset < self->length; offset++)
        {
          const EspToken *token = esp_reading_get_token (reading, places[i] + offset);

          votes += token->letter_case == esp_lexicon_get_case (reading->lexicon, token->form);
          for (guint j = 0; j < n_voters; j++)
            {
              const EspToken *other = esp_reading_get_token (reading, places[j] + offset);

              votes +=
                  (other->form == token->form) * (2 + (other->letter_case == token->letter_case));
              votes += offset > 0 && other->joint == token->joint;
            }
        }
      if (votes > most)
        {
          most = votes;
          best = places[i];
        }
    }

  return best;
}

char *
esp_phrase_dup_spelling (const EspPhrase *self, const EspReading *reading)
{
  EspSpan span =
      esp_reading_get_mention (reading, esp_phrase_find_typical (self, reading), self->length).word;
  GString *spelling = g_string_new (NULL);

  for (const char *byte = reading->text + span.start; byte < reading->text + span.end; byte++)
    if (!g_ascii_isspace (*byte))
      g_string_append_c (spelling, *byte);
    else if (!g_ascii_isspace (byte[-1]))
      g_string_append_c (spelling, ' ');

  return g_string_free (spelling, FALSE);
}
