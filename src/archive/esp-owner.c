/* Telling the owner's addresses from a sample of the mail. */

#include "archive/esp-owner.h"

#include "store/esp-objects.h"
#include "text/esp-tokenizer.h"

/* Objects read: more would settle an address that is near the share below. */
#define SAMPLE_SIZE 96

/* The share of personal mail that an address receives, to be the owner's. Lower finds a second,
 * less used address, and may take a close colleague for the owner. */
#define OWN_SHARE 0.3

typedef struct
{
  GHashTable *addresses, *words; /* Sets of strings. */
} Owner;

static void
owner_free (gpointer data)
{
  Owner *owner = data;

  g_hash_table_unref (owner->addresses);
  g_hash_table_unref (owner->words);
  g_free (owner);
}

static void
add_words (Owner *owner, const char *text)
{
  EspTokenizer tokenizer;

  esp_tokenizer_init (&tokenizer, text != NULL ? text : "", -1);
  while (esp_tokenizer_next (&tokenizer))
    g_hash_table_add (owner->words, g_strdup (tokenizer.word));
}

static void
count_recipients (Owner *owner, const GPtrArray *people, GHashTable *counts, guint enough)
{
  for (guint i = 0; i < people->len; i++)
    {
      const EspPerson *person = people->pdata[i];
      g_autofree char *address = person->address != NULL ? esp_text_fold (person->address) : NULL;
      guint count;

      if (address == NULL)
        continue;

      count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, address)) + 1;
      if (count >= enough)
        {
          g_hash_table_add (owner->addresses, g_strdup (address));
          add_words (owner, address);
          add_words (owner, person->name);
        }
      g_hash_table_insert (counts, g_steal_pointer (&address), GUINT_TO_POINTER (count));
    }
}

static const Owner *
get_owner (EspStore *store)
{
  static const char key;
  Owner *owner = esp_store_recall (store, &key);
  g_autoptr (GHashTable) counts = NULL;
  g_autoptr (GPtrArray) personal = NULL;
  g_autoptr (GArray) ids = NULL;

  if (owner != NULL)
    return owner;

  ids = esp_id_set_sample (esp_objects_get_all (store), SAMPLE_SIZE);
  personal = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_record_free);
  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (EspRecord) record = esp_objects_load (store, g_array_index (ids, guint32, i));

      if (record != NULL && record->list == NULL && record->to->len + record->cc->len > 0)
        g_ptr_array_add (personal, g_steal_pointer (&record));
    }

  owner = g_new (Owner, 1);
  owner->addresses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  owner->words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < personal->len; i++)
    {
      const EspRecord *record = personal->pdata[i];
      guint enough = (guint) (personal->len * OWN_SHARE) + 1;

      count_recipients (owner, record->to, counts, enough);
      count_recipients (owner, record->cc, counts, enough);
    }
  esp_store_keep (store, &key, ESP_DEPENDS_ON_OBJECTS, owner, owner_free);

  return owner;
}

gboolean
esp_owner_has_address (EspStore *store, const char *address)
{
  return g_hash_table_contains (get_owner (store)->addresses, address);
}

gboolean
esp_owner_has_word (EspStore *store, const char *word)
{
  return g_hash_table_contains (get_owner (store)->words, word);
}
