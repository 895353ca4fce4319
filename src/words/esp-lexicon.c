#include "words/esp-lexicon.h"

#include "base/esp-hash.h"
#include "store/esp-index.h"
#include "store/esp-notes.h"
#include "text/esp-stem.h"
#include "words/esp-filler.h"

#define NO_STEM G_MAXUINT32
#define FIRST_SLOTS 1024

/* Bytes. A longer word is more likely encoded data than German. */
#define LONGEST_WORD 40

/* Headings and the starts of sentences capitalise any word, so a use in lower case counts for this
 * many others. */
#define LOWER_CASE_WEIGHT 3

typedef struct
{
  const char *folded;
  const char *spellings[ESP_N_CASES];
  guint32 uses[ESP_N_CASES];
  guint32 stem;
  guint32 objects; /* 0 until the index is asked. */
  guint8 language;
  guint8 role;  /* In that language. */
  guint8 stops; /* In some language. */
} Form;

/* Reading is mostly looking up forms, and a GHashTable takes twice as long. The hash is wide enough
 * to stand for the word. */
typedef struct
{
  guint64 hash;
  guint32 number; /* Plus one; 0 in an empty slot. */
} Slot;

struct _EspLexicon
{
  GStringChunk *strings;
  GArray *forms;
  Slot *slots;              /* An open table of the forms, at most half full. */
  guint n_slots;            /* A power of two. */
  GHashTable *stem_numbers; /* Each number is stored plus one. */
  guint n_hidden_stems;     /* They are the first stems. */
  GHashTable *hidden;       /* Folded words and phrases. */
};

EspLexicon *
esp_lexicon_new (void)
{
  EspLexicon *self = g_new0 (EspLexicon, 1);

  self->strings = g_string_chunk_new (1 << 16);
  self->forms = g_array_new (FALSE, FALSE, sizeof (Form));
  self->n_slots = FIRST_SLOTS;
  self->slots = g_new0 (Slot, FIRST_SLOTS);
  self->stem_numbers = g_hash_table_new (g_str_hash, g_str_equal);
  self->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return self;
}

void
esp_lexicon_free (EspLexicon *self)
{
  g_string_chunk_free (self->strings);
  g_array_unref (self->forms);
  g_free (self->slots);
  g_hash_table_unref (self->stem_numbers);
  g_hash_table_unref (self->hidden);
  g_free (self);
}

static Form *
get_form (const EspLexicon *self, guint32 form)
{
  return &g_array_index (self->forms, Form, form);
}

static EspRole
find_role (const char *folded, EspLanguage language)
{
  guint digits = 0, length = 0;

  for (; folded[length] != '\0'; length++)
    digits += g_ascii_isdigit (folded[length]) != 0;

  if (g_unichar_isdigit (g_utf8_get_char (folded)) || esp_language_stops (language, folded))
    return ESP_ROLE_STOP;
  if (digits > 1 || length > LONGEST_WORD || *g_utf8_next_char (folded) == '\0')
    return ESP_ROLE_DEBRIS;

  return esp_is_filler (language, folded) ? ESP_ROLE_FILLER : ESP_ROLE_CONTENT;
}

static Slot *
find_slot (const EspLexicon *self, guint64 hash)
{
  guint place = hash & (self->n_slots - 1);

  while (self->slots[place].number != 0 && self->slots[place].hash != hash)
    place = (place + 1) & (self->n_slots - 1);

  return &self->slots[place];
}

static void
grow_table (EspLexicon *self)
{
  g_autofree Slot *old = self->slots;
  guint n_old = self->n_slots;

  self->n_slots *= 4;
  self->slots = g_new0 (Slot, self->n_slots);
  for (guint i = 0; i < n_old; i++)
    if (old[i].number != 0)
      *find_slot (self, old[i].hash) = old[i];
}

guint32
esp_lexicon_intern (EspLexicon *self, const char *folded, EspLanguage language)
{
  guint64 hash = esp_hash (folded, strlen (folded));
  Slot *slot = find_slot (self, hash);
  guint number = slot->number;

  if (number == 0)
    {
      Form form = { .folded = g_string_chunk_insert (self->strings, folded),
                    .stem = NO_STEM,
                    .language = language,
                    .role = find_role (folded, language),
                    .stops = esp_is_stop_word (folded) };

      number = g_array_append_val (self->forms, form)->len;
      *slot = (Slot){ hash, number };
      if (2 * number > self->n_slots)
        grow_table (self);
    }

  return number - 1;
}

guint
esp_lexicon_count_forms (const EspLexicon *self)
{
  return self->forms->len;
}

static EspCase
find_case (const char *written, gsize length)
{
  const char *last = g_utf8_prev_char (written + length);

  if (g_ascii_islower (*written) || !g_unichar_isupper (g_utf8_get_char (written)))
    return ESP_CASE_LOWER;

  return g_unichar_islower (g_utf8_get_char (last)) ? ESP_CASE_TITLE : ESP_CASE_UPPER;
}

EspRole
esp_lexicon_get_role (const EspLexicon *self, guint32 form, EspLanguage language)
{
  const Form *asked = get_form (self, form);

  return language == asked->language ? asked->role : find_role (asked->folded, language);
}

EspRole
esp_lexicon_meet (EspLexicon *self, guint32 form, const char *written, gsize length,
                  EspLanguage language, EspCase *letter_case)
{
  Form *met = get_form (self, form);
  EspRole role = esp_lexicon_get_role (self, form, language);

  *letter_case = ESP_CASE_LOWER;
  if (role == ESP_ROLE_STOP)
    return role;

  /* Texts mix languages, but another language's stop word in capitals is an acronym. So are the
   * only words of two Latin letters that say anything. */
  *letter_case = find_case (written, length);
  if (*letter_case != ESP_CASE_UPPER && met->stops)
    return ESP_ROLE_STOP;
  if (*letter_case != ESP_CASE_UPPER && length == 2)
    role = MAX (role, ESP_ROLE_FILLER);

  if (met->uses[*letter_case]++ == 0)
    met->spellings[*letter_case] =
        strncmp (written, met->folded, length) == 0 && met->folded[length] == '\0'
            ? met->folded
            : g_string_chunk_insert_len (self->strings, written, (gssize) length);

  return role;
}

const char *
esp_lexicon_get_folded (const EspLexicon *self, guint32 form)
{
  return get_form (self, form)->folded;
}

EspCase
esp_lexicon_get_case (const EspLexicon *self, guint32 form)
{
  const guint32 *uses = get_form (self, form)->uses;

  if ((guint64) uses[ESP_CASE_LOWER] * LOWER_CASE_WEIGHT
      >= MAX (uses[ESP_CASE_TITLE], uses[ESP_CASE_UPPER]))
    return ESP_CASE_LOWER;

  return (guint64) uses[ESP_CASE_TITLE] * LOWER_CASE_WEIGHT >= uses[ESP_CASE_UPPER]
             ? ESP_CASE_TITLE
             : ESP_CASE_UPPER;
}

const char *
esp_lexicon_get_spelling (const EspLexicon *self, guint32 form)
{
  const char *spelling = get_form (self, form)->spellings[esp_lexicon_get_case (self, form)];

  return spelling != NULL ? spelling : get_form (self, form)->folded;
}

EspLanguage
esp_lexicon_get_language (const EspLexicon *self, guint32 form)
{
  return get_form (self, form)->language;
}

guint
esp_lexicon_count_uses (const EspLexicon *self, guint32 form)
{
  const guint32 *uses = get_form (self, form)->uses;

  return uses[ESP_CASE_LOWER] + uses[ESP_CASE_TITLE] + uses[ESP_CASE_UPPER];
}

static guint32
intern_stem (EspLexicon *self, const char *folded, EspLanguage language)
{
  char key[ESP_WORD_MAX + 2] = { (char) ('0' + language) };
  guint number;

  esp_stem (language, folded, key + 1);
  number = GPOINTER_TO_UINT (g_hash_table_lookup (self->stem_numbers, key));
  if (number == 0)
    {
      number = g_hash_table_size (self->stem_numbers) + 1;
      g_hash_table_insert (self->stem_numbers, g_string_chunk_insert (self->strings, key),
                           GUINT_TO_POINTER (number));
    }

  return number - 1;
}

guint32
esp_lexicon_get_stem (EspLexicon *self, guint32 form)
{
  Form *asked = get_form (self, form);

  if (asked->stem == NO_STEM)
    asked->stem = intern_stem (self, asked->folded, asked->language);

  return asked->stem;
}

EspFormula *
esp_lexicon_new_formula (const EspLexicon *self, guint32 form)
{
  return esp_formula_new_text (ESP_FORMULA_WORDS, ESP_FIELD_ANY, ESP_MATCH_IS,
                               esp_lexicon_get_spelling (self, form));
}

guint
esp_lexicon_count_objects (EspLexicon *self, guint32 form, EspStore *store)
{
  Form *asked = get_form (self, form);

  if (asked->objects == 0)
    {
      g_autofree char *in_body = esp_term_new_word (ESP_FIELD_BODY, asked->folded);
      g_autofree char *in_title = esp_term_new_word (ESP_FIELD_SUBJECT, asked->folded);
      guint bodies = esp_index_count (store, in_body), titles = esp_index_count (store, in_title);

      asked->objects = MAX (1, MAX (bodies, titles));
    }

  return asked->objects;
}

static void
hide_stems (EspLexicon *self, const char *folded)
{
  for (guint i = 0; i < ESP_N_LANGUAGES; i++)
    intern_stem (self, folded, i);
}

static void
hide_query (EspLexicon *self, const EspFormula *query)
{
  EspTokenizer tokenizer;

  for (guint i = 0; i < query->n_parts; i++)
    hide_query (self, query->parts[i]);
  if (query->type != ESP_FORMULA_WORDS)
    return;

  g_hash_table_add (self->hidden, esp_text_fold (query->text));
  esp_tokenizer_init (&tokenizer, query->text, -1);
  while (esp_tokenizer_next (&tokenizer))
    hide_stems (self, tokenizer.word);
}

void
esp_lexicon_hide (EspLexicon *self, EspStore *store, const EspFormula *query)
{
  g_autoptr (GPtrArray) notes = esp_notes_list (store, ESP_NOTE_HIDDEN);

  g_return_if_fail (g_hash_table_size (self->stem_numbers) == 0);

  for (guint i = 0; i < notes->len; i++)
    {
      const EspNote *note = notes->pdata[i];

      g_hash_table_add (self->hidden, g_strdup (note->name));
      hide_stems (self, note->name);
    }
  if (query != NULL)
    hide_query (self, query);
  self->n_hidden_stems = g_hash_table_size (self->stem_numbers);
}

gboolean
esp_lexicon_hides (EspLexicon *self, guint32 form)
{
  return self->n_hidden_stems > 0
         && (esp_lexicon_get_stem (self, form) < self->n_hidden_stems
             || g_hash_table_contains (self->hidden, get_form (self, form)->folded));
}

gboolean
esp_lexicon_hides_phrase (const EspLexicon *self, const char *written)
{
  g_autofree char *folded = esp_text_fold (written);

  return g_hash_table_contains (self->hidden, folded);
}
