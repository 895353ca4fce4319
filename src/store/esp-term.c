#include "store/esp-term.h"

#include "base/esp-hash.h"
#include "store/esp-bytes.h"
#include "text/esp-tokenizer.h"

#define WORD_MARK '\1'
#define VALUE_MARK '\2'

/* Bytes of text expected for each distinct term: sizes the table so that it seldom grows. */
#define BYTES_PER_TERM 6
#define FIRST_TABLE_MAX (1 << 16)

char *
esp_term_new_word (EspField field, const char *word)
{
  const char suffix[] = { WORD_MARK, (char) field, '\0' };

  return g_strconcat (word, suffix, NULL);
}

char *
esp_term_new_value (EspField field, const char *value)
{
  const char prefix[] = { VALUE_MARK, (char) field, '\0' };
  char *term = g_strconcat (prefix, value, NULL);

  if (strlen (value) > ESP_VALUE_MAX)
    *g_utf8_find_prev_char (term, term + 2 + ESP_VALUE_MAX + 1) = '\0';

  return term;
}

gboolean
esp_term_is_value (const char *term)
{
  return term[0] == VALUE_MARK;
}

EspField
esp_term_get_field (const char *term)
{
  return (EspField) (guchar) (esp_term_is_value (term) ? term[1] : term[strlen (term) - 1]);
}

char *
esp_term_dup_text (const char *term)
{
  return esp_term_is_value (term) ? g_strdup (term + 2) : g_strndup (term, strcspn (term, "\1"));
}

typedef struct
{
  guint64 hash;
  guint32 text; /* Offset into texts. */
  guint32 length;
  guint32 count, first, last;
  guint32 positions_size;
} Found;

typedef struct
{
  guint32 found, gap;
} Occurrence;

/* The strings serve as arrays, since they can be appended to inline. */
typedef struct
{
  GString *found, *occurrences, *texts;
  guint32 *table; /* Index into found, plus one. */
  guint32 mask;
  guint32 n_found;
  guint32 next_position[128]; /* By field. */
} Gatherer;

static inline Found *
found_at (const Gatherer *self, guint32 index)
{
  return (Found *) (gpointer) self->found->str + index;
}

static void
resize_table (Gatherer *self, guint32 size)
{
  g_free (self->table);
  self->table = g_new0 (guint32, size);
  self->mask = size - 1;

  for (guint32 i = 0; i < self->n_found; i++)
    {
      guint32 slot = found_at (self, i)->hash & self->mask;

      while (self->table[slot] != 0)
        slot = (slot + 1) & self->mask;
      self->table[slot] = i + 1;
    }
}

/* Terms are told apart by hash alone: 64 bits are ample within one object. */
static inline guint32
find_term (Gatherer *self, const char *term, gsize length)
{
  Found fresh = { .hash = esp_hash (term, length), .text = self->texts->len, .length = length };
  guint32 slot = fresh.hash & self->mask;

  for (; self->table[slot] != 0; slot = (slot + 1) & self->mask)
    if (found_at (self, self->table[slot] - 1)->hash == fresh.hash)
      return self->table[slot] - 1;

  esp_bytes_put (self->texts, term, length + 1);
  esp_bytes_put (self->found, &fresh, sizeof fresh);
  self->table[slot] = ++self->n_found;
  if (self->n_found > self->mask / 2)
    resize_table (self, (self->mask + 1) * 2);

  return self->n_found - 1;
}

static void
add_words (Gatherer *self, EspField field, const char *text)
{
  guint32 position = self->next_position[field];
  EspTokenizer tokenizer;

  if (text == NULL)
    return;

  for (esp_tokenizer_init (&tokenizer, text, -1); esp_tokenizer_next (&tokenizer); position++)
    {
      char term[sizeof tokenizer.word + 2];
      Occurrence occurrence;
      Found *found;

      memcpy (term, tokenizer.word, sizeof tokenizer.word);
      memcpy (term + tokenizer.length, (char[]){ WORD_MARK, (char) field, '\0' }, 3);

      occurrence.found = find_term (self, term, tokenizer.length + 2);
      found = found_at (self, occurrence.found);
      if (found->count++ == 0)
        found->first = position;
      occurrence.gap = position - found->last;
      found->last = position;
      found->positions_size += esp_varint_size ((guint64) occurrence.gap * 2);
      esp_bytes_put (self->occurrences, &occurrence, sizeof occurrence);
    }

  /* The gap keeps a phrase from running on into the next value. */
  self->next_position[field] = position + 1;
}

static void
add_folded_value (Gatherer *self, EspField field, const char *folded)
{
  g_autofree char *term = esp_term_new_value (field, folded);
  guint32 index = find_term (self, term, strlen (term));

  found_at (self, index)->count++;
}

static void
add_value (Gatherer *self, EspField field, const char *value)
{
  g_autofree char *folded = value != NULL ? esp_text_fold (value) : NULL;

  if (folded != NULL && *folded != '\0')
    {
      add_folded_value (self, field, "");
      add_folded_value (self, field, folded);
    }
}

static void
add_text (Gatherer *self, EspField field, const char *text)
{
  add_value (self, field, text);
  add_words (self, field, text);
}

static void
add_people (Gatherer *self, EspField field, const GPtrArray *people)
{
  for (guint i = 0; i < people->len; i++)
    {
      const EspPerson *person = people->pdata[i];

      add_value (self, field, person->address != NULL ? person->address : person->name);
      add_words (self, field, person->name);
      add_words (self, field, person->address);

      if (field == ESP_FIELD_FROM)
        add_value (self, ESP_FIELD_FROM_NAME,
                   person->name != NULL ? person->name : person->address);
      else
        add_value (self, g_ascii_toupper ((char) field), person->name);
    }
}

static void
add_record (Gatherer *self, const EspRecord *record)
{
  add_people (self, ESP_FIELD_FROM, record->from);
  add_people (self, ESP_FIELD_TO, record->to);
  add_people (self, ESP_FIELD_TO, record->cc);
  add_people (self, ESP_FIELD_CC, record->cc);
  add_text (self, ESP_FIELD_SUBJECT, record->title);
  add_text (self, ESP_FIELD_LIST, record->list);
  for (guint i = 0; i < record->filenames->len; i++)
    add_text (self, ESP_FIELD_FILENAME, record->filenames->pdata[i]);
  add_value (self, ESP_FIELD_KIND, record->kind);
  add_value (self, ESP_FIELD_LACK, record->lack);

  if (record->text != NULL && record->text[strspn (record->text, " \t\r\n")] != '\0')
    add_folded_value (self, ESP_FIELD_BODY, "");
  add_words (self, ESP_FIELD_BODY, record->text);
  add_words (self, ESP_FIELD_BODY, record->url);
}

/* Each Found's last and count are used up here, as its write offset and what is left to write. */
static void
write_positions (Gatherer *self, guint8 *positions)
{
  const Occurrence *occurrences = (gpointer) self->occurrences->str;

  for (gsize i = 0; i < self->occurrences->len / sizeof (Occurrence); i++)
    {
      Found *found = found_at (self, occurrences[i].found);
      guint64 value = (guint64) occurrences[i].gap * 2 + (--found->count > 0);

      found->last = esp_varint_write (positions + found->last, value) - positions;
    }
}

static EspTerms *
pack_terms (Gatherer *self)
{
  gsize head_size = sizeof (EspTerms) + self->n_found * sizeof (EspTerm);
  gsize positions_size = 0;
  guint8 *positions;
  EspTerms *terms;
  char *texts;

  for (guint32 i = 0; i < self->n_found; i++)
    {
      found_at (self, i)->last = positions_size;
      positions_size += found_at (self, i)->positions_size;
    }

  terms = g_malloc (head_size + self->texts->len + positions_size);
  terms->n_terms = self->n_found;
  texts = memcpy ((char *) terms + head_size, self->texts->str, self->texts->len);
  positions = (guint8 *) texts + self->texts->len;

  for (guint32 i = 0; i < self->n_found; i++)
    {
      const Found *found = found_at (self, i);
      const char *term = texts + found->text;
      gboolean is_value = esp_term_is_value (term);

      terms->terms[i] = (EspTerm){
        .term = term,
        .hash = found->hash,
        .length = found->length,
        .field = term[is_value ? 1 : found->length - 1],
        .is_value = is_value,
        .count = found->count,
        .first = found->first,
        .positions_size = found->positions_size,
        .positions = positions + found->last,
      };
    }
  write_positions (self, positions);

  return terms;
}

EspTerms *
esp_terms_new (const EspRecord *record)
{
  gsize expected = 64 + (record->text != NULL ? strlen (record->text) : 0) / BYTES_PER_TERM;
  gsize room = MIN (expected, FIRST_TABLE_MAX);
  g_autoptr (GString) found = g_string_sized_new (room * sizeof (Found));
  g_autoptr (GString) occurrences = g_string_sized_new (room * sizeof (Occurrence));
  g_autoptr (GString) texts = g_string_sized_new (room * BYTES_PER_TERM * 2);
  Gatherer gatherer = { found, occurrences, texts };
  EspTerms *terms;

  resize_table (&gatherer, 2U << g_bit_storage (room));
  add_record (&gatherer, record);
  terms = pack_terms (&gatherer);
  g_free (gatherer.table);

  return terms;
}
