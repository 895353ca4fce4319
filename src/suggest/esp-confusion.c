/* Two keywords mean the same if each is suggested for the other's objects about as much as for its
 * own. That holds whether the owner gives both together or either one at whim. */

#include "suggest/esp-confusion.h"

#include "suggest/esp-suggestion.h"
#include "text/esp-keyword.h"
#include "text/esp-stem.h"

#include <math.h>

/* The objects that each of a pair needs, and the likeness, for their use alone to pair them. Lower
 * pairs keywords that are only neighbours. */
#define TWIN_OBJECTS_MIN 4
#define TWIN_LIKENESS_MIN 0.6

/* Added to the confidence of a keyword for its own objects, so that two keywords that are never
 * recognised are not alike for that. */
#define RECOGNITION_FLOOR 0.05

/* The confidence in a pair whose names differ only in form: "receipt" and "Receipts". */
#define SPELLING_CONFIDENCE 0.8

typedef struct
{
  guint count;
  GHashTable *sums; /* A suggested keyword to its summed confidence, a double. */
  char *stems;
} Usage;

struct _EspConfusion
{
  GHashTable *usages; /* By keyword. */
};

static void
usage_free (gpointer data)
{
  Usage *usage = data;

  g_hash_table_unref (usage->sums);
  g_free (usage->stems);
  g_free (usage);
}

/* The stems of the words, run together. Signs that can tell names apart, as in "C++", are kept. */
static char *
dup_stems (const char *keyword)
{
  GString *stems = g_string_new (NULL);
  EspTokenizer words;

  esp_tokenizer_init (&words, keyword, -1);
  for (gsize end = 0;; end = words.end)
    {
      gboolean more = esp_tokenizer_next (&words);
      char stem[ESP_WORD_MAX + 1];

      for (; keyword[end] != '\0' && (!more || end < words.start); end++)
        if (strchr (" -_", keyword[end]) == NULL)
          g_string_append_c (stems, keyword[end]);
      if (!more)
        return g_string_free (stems, FALSE);

      esp_stem (ESP_LANGUAGE_ENGLISH, words.word, stem);
      g_string_append (stems, stem);
    }
}

static void
learn (EspConfusion *self, char *keyword, const GPtrArray *suggested)
{
  Usage *usage = g_hash_table_lookup (self->usages, keyword);

  if (usage == NULL)
    {
      usage = g_new0 (Usage, 1);
      usage->sums = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
      usage->stems = dup_stems (keyword);
      g_hash_table_insert (self->usages, keyword, usage);
    }

  usage->count++;
  for (guint i = 0; i < suggested->len; i++)
    {
      const EspSuggestion *suggestion = suggested->pdata[i];
      double *sum = g_hash_table_lookup (usage->sums, suggestion->keyword);

      if (sum == NULL)
        g_hash_table_insert (usage->sums, suggestion->keyword, sum = g_new0 (double, 1));
      *sum += suggestion->confidence;
    }
}

EspConfusion *
esp_confusion_new (const GPtrArray *opinions)
{
  EspConfusion *self = g_new0 (EspConfusion, 1);

  self->usages = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, usage_free);
  for (guint i = 0; i < opinions->len; i++)
    {
      const EspOpinion *opinion = opinions->pdata[i];

      for (guint j = 0; j < opinion->keywords->len; j++)
        learn (self, opinion->keywords->pdata[j], opinion->suggested);
    }

  return self;
}

void
esp_confusion_free (EspConfusion *self)
{
  g_hash_table_unref (self->usages);
  g_free (self);
}

double
esp_confusion_get (const EspConfusion *self, const char *keyword, const char *suggested)
{
  const Usage *usage = g_hash_table_lookup (self->usages, keyword);
  const double *sum = usage != NULL ? g_hash_table_lookup (usage->sums, suggested) : NULL;

  return sum != NULL ? *sum / usage->count : 0;
}

/* Near 1 if the two are suggested alike for each other's objects. Both ways must hold: "wheat"
 * brings "grain" with it, and is not the same. */
static double
measure_likeness (const EspConfusion *self, const char *one, const char *other)
{
  double own = esp_confusion_get (self, one, one) + RECOGNITION_FLOOR;
  double other_own = esp_confusion_get (self, other, other) + RECOGNITION_FLOOR;
  double there = esp_confusion_get (self, one, other) / other_own;
  double back = esp_confusion_get (self, other, one) / own;

  return fmin (1, fmin (there, back));
}

void
esp_confusion_find_twins (const EspConfusion *self, GPtrArray *findings)
{
  guint n_keywords;
  g_autofree const char **keywords =
      (const char **) g_hash_table_get_keys_as_array (self->usages, &n_keywords);

  for (guint i = 0; i < n_keywords; i++)
    {
      const Usage *lesser = g_hash_table_lookup (self->usages, keywords[i]);

      for (guint j = 0; j < n_keywords; j++)
        {
          const Usage *greater = g_hash_table_lookup (self->usages, keywords[j]);
          double confidence = 0;

          if (lesser->count > greater->count
              || (lesser->count == greater->count && strcmp (keywords[i], keywords[j]) <= 0))
            continue;

          if (lesser->count >= TWIN_OBJECTS_MIN
              && g_hash_table_contains (lesser->sums, keywords[j]))
            confidence = measure_likeness (self, keywords[i], keywords[j]);
          if (g_str_equal (lesser->stems, greater->stems))
            confidence = MAX (confidence, SPELLING_CONFIDENCE);

          if (confidence >= TWIN_LIKENESS_MIN && !esp_keyword_entails (keywords[i], keywords[j])
              && !esp_keyword_entails (keywords[j], keywords[i]))
            g_ptr_array_add (findings, esp_finding_new (ESP_PROBLEM_SAME, 0, keywords[i],
                                                        keywords[j], confidence));
        }
    }
}
