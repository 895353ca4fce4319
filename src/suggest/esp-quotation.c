#include "suggest/esp-quotation.h"

#include "base/esp-hash.h"
#include "store/esp-objects.h"
#include "text/esp-tokenizer.h"

/* Words read of the object. More finds quotations further down, and takes longer. */
#define WORDS_MAX 3000

/* A pair is a bit in a table of this size, so about one in ninety is taken for said by chance. */
#define N_BITS (1 << 18)

/* Pairs that every member is taken to have besides, so that a bare "thanks" is never quoted. */
#define UNSAID_PAIRS 4

static guint
get_bit (guint32 key)
{
  return key / 8 % N_BITS;
}

static guint8 *
note_pairs (const char *text)
{
  guint8 *said = g_malloc0 (N_BITS / 8);
  EspTokenizer word;
  guint64 previous = 0;

  esp_tokenizer_init (&word, text, -1);
  for (guint i = 0; i < WORDS_MAX && esp_tokenizer_next (&word); i++)
    {
      guint64 hash = esp_hash (word.word, word.length);
      guint bit = get_bit (esp_feature_get_pair_key (previous, hash));

      said[bit / 8] |= 1U << (bit % 8);
      previous = hash;
    }

  return said;
}

float *
esp_quotation_measure (EspStore *store, guint32 id, const EspPool *pool)
{
  g_autoptr (EspRecord) record = esp_objects_load (store, id);
  g_autofree guint8 *said = note_pairs (record != NULL && record->text != NULL ? record->text : "");
  float *shares = g_new0 (float, pool->n_members + 1);

  for (guint member = 0; member < pool->n_members; member++)
    {
      const EspProfile *profile = pool->profiles[member];
      guint n_pairs = UNSAID_PAIRS, n_said = 0;

      for (guint i = 0; i < profile->n_features; i++)
        {
          guint bit = get_bit (profile->features[i].key);
          guint is_pair = esp_feature_get_view (profile->features[i].key) == ESP_VIEW_PAIRS;

          n_pairs += is_pair;
          n_said += is_pair & (said[bit / 8] >> (bit % 8));
        }
      shares[member] = (float) n_said / (float) n_pairs;
    }

  return shares;
}
