#include "suggest/esp-profile.h"

#include "base/esp-hash.h"
#include "store/esp-objects.h"
#include "store/esp-term.h"
#include "text/esp-tokenizer.h"

#include <math.h>
#include <string.h>

/* How much is read of each part. More tells long texts apart, and slows every suggestion. */
#define TEXT_WORDS_MAX 450
#define PAIRED_WORDS_MAX 100
#define SHAPED_BYTES_MAX 400
#define LINE_WORDS_MAX 40
#define RECIPIENTS_MAX 40
#define NAMED_RECIPIENTS_MAX 3
#define FILENAMES_MAX 4

/* A word this far into the text counts for half: what comes late is quotation and signature. */
#define HALF_WEIGHT_POSITION 300

/* What a word of a name or an address counts beside the whole address. */
#define NAME_WEIGHT 0.4f

/* What words of the header count in the text, where replies and forwards repeat them. */
#define SUBJECT_IN_TEXT 2
#define NAME_IN_TEXT 0.7f

/* The longest abbreviation taken for "Re:" or "Fwd:" in some language, in bytes. */
#define REPLY_PREFIX_MAX 4

#define FEATURES_MAX 2048
#define TABLE_SIZE (2 * FEATURES_MAX)

/* Profiles kept with a connection, at about 3 kB each. */
#define CACHE_SIZE 8192

typedef struct
{
  GPtrArray *terms;
  guint n_features;
  EspFeature features[FEATURES_MAX];
  guint16 table[TABLE_SIZE]; /* Places in features, from 1. */
} Builder;

static guint64
hash_string (const char *text)
{
  return text != NULL ? esp_hash (text, strlen (text)) : 0;
}

static guint64
hash_pair (guint64 first, guint64 second)
{
  guint64 both[] = { first, second };

  return esp_hash (both, sizeof both);
}

static guint32
make_key (EspView view, guint64 hash)
{
  return ((guint32) hash & ~7U) | view;
}

/* Returns whether the caller should name the feature's term, by setting the last of the terms. */
static gboolean
add_feature (Builder *self, EspView view, guint64 hash, float weight)
{
  guint32 key = make_key (view, hash);
  guint slot = ((key >> 3) + view) % TABLE_SIZE;

  for (; self->table[slot] != 0; slot = (slot + 1) % TABLE_SIZE)
    if (self->features[self->table[slot] - 1].key == key)
      {
        self->features[self->table[slot] - 1].weight += weight;
        return FALSE;
      }

  if (self->n_features == FEATURES_MAX)
    return FALSE;

  self->features[self->n_features++] = (EspFeature){ key, weight };
  self->table[slot] = self->n_features;
  if (self->terms != NULL)
    g_ptr_array_add (self->terms, NULL);

  return self->terms != NULL;
}

static guint64
add_word (Builder *self, EspView view, EspField field, const EspTokenizer *word, float weight)
{
  guint64 hash = esp_hash (word->word, word->length);

  if (add_feature (self, view, hash, weight))
    self->terms->pdata[self->terms->len - 1] = esp_term_new_word (field, word->word);

  return hash;
}

static guint64
add_value (Builder *self, EspView view, EspField field, const char *value)
{
  g_autofree char *folded = esp_text_fold (value);
  guint64 hash = hash_string (folded);

  if (add_feature (self, view, hash + field, 1))
    self->terms->pdata[self->terms->len - 1] = esp_term_new_value (field, folded);

  return hash;
}

static void
add_line (Builder *self, EspView view, EspField field, const char *line, float weight)
{
  EspTokenizer words;

  if (line == NULL)
    return;

  esp_tokenizer_init (&words, line, -1);
  for (guint i = 0; i < LINE_WORDS_MAX && esp_tokenizer_next (&words); i++)
    add_word (self, view, field, &words, weight);
}

/* Returns a hash of the people that does not depend on their order. */
static guint64
add_people (Builder *self, EspView view, EspField field, const GPtrArray *people, guint n_named)
{
  guint64 all = 0;

  for (guint i = 0; i < MIN (people->len, RECIPIENTS_MAX); i++)
    {
      const EspPerson *person = people->pdata[i];
      guint64 hash =
          add_value (self, view, field, person->address != NULL ? person->address : person->name);

      add_feature (self, ESP_VIEW_PEOPLE, hash, 1);
      all += hash;
      if (i < n_named)
        {
          add_line (self, view, field, person->address, NAME_WEIGHT);
          add_line (self, view, field, person->name, NAME_WEIGHT);
          add_line (self, ESP_VIEW_TEXT, ESP_FIELD_BODY, person->address, NAME_IN_TEXT);
        }
    }

  return all;
}

static void
add_subject (Builder *self, const char *subject, EspProfile *head)
{
  EspTokenizer word;
  guint64 previous = 0;

  esp_tokenizer_init (&word, subject, -1);
  for (guint i = 0; i < LINE_WORDS_MAX && esp_tokenizer_next (&word); i++)
    {
      guint64 hash;

      if (head->topic == 0 && word.length <= REPLY_PREFIX_MAX && subject[word.end] == ':')
        {
          head->is_reply = TRUE;
          add_word (self, ESP_VIEW_SUBJECT, ESP_FIELD_SUBJECT, &word, NAME_WEIGHT);
          continue;
        }

      hash = add_word (self, ESP_VIEW_SUBJECT, ESP_FIELD_SUBJECT, &word, 1);
      add_word (self, ESP_VIEW_TEXT, ESP_FIELD_BODY, &word, SUBJECT_IN_TEXT);
      if (previous != 0)
        add_feature (self, ESP_VIEW_PAIRS, hash_pair (previous, hash), 2);
      previous = hash;
      head->topic = hash_pair (head->topic, esp_hash (word.word, word.length));
    }
}

/* Tells a note from a report and a shout from a sentence, whatever they are about. */
static void
add_shape (Builder *self, char part, const char *text, gsize length)
{
  guint32 shape = 0;

  for (gsize i = 0; i < length && text[i] != '\0'; i++)
    {
      guchar byte = text[i];
      guchar class = g_ascii_islower (byte)   ? 'a'
                     : g_ascii_isupper (byte) ? 'A'
                     : g_ascii_isdigit (byte) ? '0'
                                              : MIN (byte, 0x80);

      if (class == (shape & 0xFF) && (class == ((shape >> 8) & 0xFF) || class != 'A'))
        continue;

      shape = (shape << 8 | class) & 0xFFFFFF;
      add_feature (self, ESP_VIEW_FORM, hash_pair (part, shape), 0.5f);
    }
}

static void
add_form (Builder *self, const EspRecord *record, const EspProfile *head)
{
  const guint64 measures[] = {
    g_bit_storage (head->n_words),
    g_bit_storage (head->n_words * 3 / 2),
    g_bit_storage (record->to->len * 2),
    g_bit_storage (record->cc->len * 2),
    g_bit_storage (record->filenames->len * 2),
    head->is_reply,
    (guint64) record->date % (24 * 3600) / (3 * 3600),
  };

  for (guint i = 0; i < G_N_ELEMENTS (measures); i++)
    add_feature (self, ESP_VIEW_FORM, hash_pair (i, measures[i]), 3);
  if (record->title != NULL)
    add_shape (self, 's', record->title, SHAPED_BYTES_MAX);
  if (record->text != NULL)
    add_shape (self, 'b', record->text, SHAPED_BYTES_MAX);
}

static guint
add_text (Builder *self, const char *text)
{
  EspTokenizer word;
  guint64 previous = 0;
  guint position = 0;

  esp_tokenizer_init (&word, text, -1);
  for (; position < TEXT_WORDS_MAX && esp_tokenizer_next (&word); position++)
    {
      float weight = HALF_WEIGHT_POSITION / (HALF_WEIGHT_POSITION + (float) position);
      guint64 hash = add_word (self, ESP_VIEW_TEXT, ESP_FIELD_BODY, &word, weight);

      if (position < PAIRED_WORDS_MAX)
        add_feature (self, ESP_VIEW_PAIRS, hash_pair (previous, hash), weight);
      previous = hash;
    }

  return position;
}

static void
add_header (Builder *self, const EspRecord *record, EspProfile *head)
{
  const GPtrArray *references = record->references;

  head->sender = add_people (self, ESP_VIEW_FROM, ESP_FIELD_FROM, record->from, 1);
  head->audience = add_people (self, ESP_VIEW_TO, ESP_FIELD_TO, record->to, NAMED_RECIPIENTS_MAX)
                   + add_people (self, ESP_VIEW_TO, ESP_FIELD_TO, record->cc, 0);
  head->n_recipients = record->to->len + record->cc->len;
  head->date = record->date;
  head->message = hash_string (record->message_id);
  if (references->len > 0)
    {
      head->root = hash_string (references->pdata[0]);
      head->parent = hash_string (references->pdata[references->len - 1]);
    }

  if (record->list != NULL)
    add_value (self, ESP_VIEW_FROM, ESP_FIELD_LIST, record->list);
  if (record->kind != NULL && !g_str_equal (record->kind, "mail"))
    add_value (self, ESP_VIEW_TO, ESP_FIELD_KIND, record->kind);
  if (record->title != NULL)
    add_subject (self, record->title, head);
  for (guint i = 0; i < MIN (record->filenames->len, FILENAMES_MAX); i++)
    add_line (self, ESP_VIEW_SUBJECT, ESP_FIELD_FILENAME, record->filenames->pdata[i], NAME_WEIGHT);
}

EspProfile *
esp_profile_load (EspStore *store, guint32 id, GPtrArray *terms)
{
  g_autoptr (EspRecord) record = esp_objects_load (store, id);
  g_autofree Builder *builder = NULL;
  EspProfile head = { 0 };
  EspProfile *self;

  if (record == NULL)
    return NULL;

  builder = g_new (Builder, 1);
  memset (builder->table, 0, sizeof builder->table);
  builder->n_features = 0;
  builder->terms = terms;
  add_header (builder, record, &head);
  if (record->text != NULL)
    head.n_words = add_text (builder, record->text);
  add_form (builder, record, &head);

  head.n_features = builder->n_features;
  self = g_rc_box_alloc (sizeof head + head.n_features * sizeof (EspFeature));
  *self = head;
  for (guint i = 0; i < head.n_features; i++)
    {
      EspFeature feature = builder->features[i];

      /* A word said again says less. */
      if (feature.weight > 1)
        feature.weight = 1 + logf (feature.weight);
      self->features[i] = feature;
    }

  return self;
}

void
esp_profile_unref (EspProfile *self)
{
  if (self != NULL)
    g_rc_box_release (self);
}

typedef struct
{
  guint32 ids[CACHE_SIZE];
  EspProfile *profiles[CACHE_SIZE];
} Cache;

static void
cache_free (gpointer data)
{
  Cache *cache = data;

  for (guint i = 0; i < CACHE_SIZE; i++)
    esp_profile_unref (cache->profiles[i]);
  g_free (cache);
}

EspProfile *
esp_profile_get (EspStore *store, guint32 id)
{
  static const char key;
  Cache *cache = esp_store_recall (store, &key);
  guint slot = id % CACHE_SIZE;

  if (cache == NULL)
    {
      cache = g_new0 (Cache, 1);
      esp_store_keep (store, &key, ESP_DEPENDS_ON_OBJECTS, cache, cache_free);
    }

  if (cache->ids[slot] != id || cache->profiles[slot] == NULL)
    {
      esp_profile_unref (cache->profiles[slot]);
      cache->ids[slot] = id;
      cache->profiles[slot] = esp_profile_load (store, id, NULL);
    }

  return cache->profiles[slot] != NULL ? g_rc_box_acquire (cache->profiles[slot]) : NULL;
}

static gboolean
answers (const EspProfile *self, const EspProfile *other)
{
  return self->root != 0
         && (self->root == other->root || self->root == other->message
             || self->parent == other->message);
}

gboolean
esp_profile_is_linked (const EspProfile *self, const EspProfile *other)
{
  return answers (self, other) || answers (other, self);
}

guint32
esp_feature_get_word_key (EspView view, const char *word)
{
  return make_key (view, hash_string (word));
}

guint32
esp_feature_get_pair_key (guint64 first, guint64 second)
{
  return make_key (ESP_VIEW_PAIRS, hash_pair (first, second));
}

gboolean
esp_profile_has (const EspProfile *self, guint32 key)
{
  for (guint i = 0; i < self->n_features; i++)
    if (self->features[i].key == key)
      return TRUE;

  return FALSE;
}
