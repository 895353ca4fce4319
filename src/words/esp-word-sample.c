#include "words/esp-word-sample.h"

#include "store/esp-objects.h"
#include "text/esp-passages.h"
#include "text/esp-tokenizer.h"
#include "words/esp-filler.h"
#include "words/esp-tokens.h"

#include <math.h>

/* What is read of one object, and how much text is unpacked in all. More is slower, and finds
 * subjects that come up late in long texts. */
#define BYTES_READ 2500
#define TELLING_WORDS 120
#define PEOPLE_READ 12
#define BYTES_UNPACKED (24 << 20)

/* Bytes that the language is guessed from. */
#define OPENING 300

/* A prime: stepping by it visits a sample in an order that is evenly spread wherever it stops. */
#define STRIDE 7919

/* A line is stock from its so-manieth time on. Lines are counted by so many bits of a hash. */
#define STOCK_LINE_COUNT 4
#define LINE_HASH_BITS 18

/* What a word counts that is never in a title, against 1 more for one that always is. */
#define UNTITLED 0.2

/* The fitness of a person's name or a participle, and of a vague word, against 1 for any other. */
#define WEAK_FITNESS 0.15
#define VAGUE_FITNESS 0.03

/* A word among the people of a greater share of the objects is the owner's name or firm. */
#define CONSTANT_PARTY_SHARE 0.25

/* A word that is telling in a smaller share of its objects belongs to footers or addresses. */
#define LEAST_TELLING_SHARE 0.3

typedef struct
{
  EspWordSample *sample;
  GArray *tokens;
  GArray *last_use; /* guint32 by form: one more than the index of its latest use. */
  guint8 *line_counts;
  guint row_start;
  EspLanguage language;
  guint words_left; /* That can still be telling in this row. */
} Reader;

static void
add_use (Reader *self, guint32 form, EspPlaces place)
{
  GArray *uses = self->sample->uses;
  guint32 *last;

  if (form >= self->last_use->len)
    g_array_set_size (self->last_use, 2 * form + 1);
  last = &g_array_index (self->last_use, guint32, form);

  if (*last > self->row_start)
    g_array_index (uses, EspUse, *last - 1).places |= place;
  else
    *last = g_array_append_vals (uses, &(EspUse){ form, place }, 1)->len;
}

static const EspToken *
get_token (const Reader *self, guint index)
{
  return &g_array_index (self->tokens, EspToken, index);
}

static void
read_tokens (Reader *self, const char *text, gsize start, gsize end)
{
  g_array_set_size (self->tokens, 0);
  esp_tokens_read (self->tokens, self->sample->lexicon, text, start, end, self->language);
}

static void
add_uses (Reader *self, guint first, guint end, EspPlaces place)
{
  for (guint i = first; i < end; i++)
    if (get_token (self, i)->role == ESP_ROLE_CONTENT)
      add_use (self, get_token (self, i)->form, place);
    else if (get_token (self, i)->role == ESP_ROLE_DEBRIS)
      add_use (self, get_token (self, i)->form,
               (place & ESP_PLACE_PEOPLE) != 0 ? place : ESP_PLACE_ELSEWHERE);
}

static void
read_text (Reader *self, const char *text, gsize start, gsize end, EspPlaces place)
{
  read_tokens (self, text, start, end);
  add_uses (self, 0, self->tokens->len, place);
}

/* Counts the line of the tokens from @first up to @end, whatever numbers and addresses it has. */
static gboolean
is_stock_line (Reader *self, guint first, guint end)
{
  guint32 hash = 0;
  guint8 *count;

  for (guint i = first; i < end; i++)
    if (get_token (self, i)->role <= ESP_ROLE_FILLER)
      hash = (hash + get_token (self, i)->form + 1) * 0x9E3779B1U;
  count = &self->line_counts[hash >> (32 - LINE_HASH_BITS)];
  *count += *count < STOCK_LINE_COUNT;

  return *count == STOCK_LINE_COUNT;
}

static void
read_prose (Reader *self, const char *text, gsize start, gsize end)
{
  guint first = 0;

  read_tokens (self, text, start, end);
  while (first < self->tokens->len && self->words_left > 0)
    {
      const char *line = text + get_token (self, first)->start;
      const char *line_end = memchr (line, '\n', text + end - line);
      guint next = first + 1;

      while (next < self->tokens->len && next - first < self->words_left
             && (line_end == NULL || text + get_token (self, next)->start < line_end))
        next++;
      add_uses (self, first, next,
                ESP_PLACE_TEXT | (is_stock_line (self, first, next) ? ESP_PLACE_STOCK_LINE : 0));
      self->words_left -= next - first;
      first = next;
    }
  add_uses (self, first, self->tokens->len, ESP_PLACE_ELSEWHERE);
}

static void
read_people (Reader *self, const GPtrArray *people)
{
  for (guint i = 0; i < MIN (people->len, PEOPLE_READ); i++)
    {
      const EspPerson *person = people->pdata[i];
      const char *name = person->name != NULL ? person->name : "";
      const char *address = person->address != NULL ? person->address : "";
      gsize user = strcspn (address, "@");

      read_text (self, name, 0, strlen (name), ESP_PLACE_PEOPLE | ESP_PLACE_NAME);
      read_text (self, address, 0, user, ESP_PLACE_PEOPLE | ESP_PLACE_NAME);
      read_text (self, address, user, strlen (address), ESP_PLACE_PEOPLE);
    }
}

static void
add_party (Reader *self, const char *field, const GPtrArray *people)
{
  g_autoptr (GString) party = g_string_new (field);

  for (guint i = 0; i < MIN (people->len, PEOPLE_READ); i++)
    {
      const EspPerson *person = people->pdata[i];

      g_string_append (party, person->address != NULL ? person->address : person->name);
    }
  if (people->len > 0)
    add_use (self, esp_lexicon_intern (self->sample->lexicon, party->str, self->language),
             ESP_PLACE_PARTY);
}

/* A list puts its name in brackets before every subject. */
static gsize
skip_list_tag (const EspRecord *record)
{
  const char *opening = strchr (record->title, '[');
  const char *closing = opening != NULL ? strchr (opening, ']') : NULL;

  return record->list != NULL && closing != NULL ? closing - record->title : 0;
}

static void
read_headers (Reader *self, const EspRecord *record)
{
  if (record->title != NULL)
    {
      gsize start = skip_list_tag (record);

      read_text (self, record->title, 0, start, ESP_PLACE_PEOPLE);
      read_text (self, record->title, start, strlen (record->title), ESP_PLACE_TITLE);
    }
  read_people (self, record->from);
  read_people (self, record->to);
  read_people (self, record->cc);
  add_party (self, "from:", record->from);
  add_party (self, "to:", record->to);
}

/* At most @limit bytes of @text, ending at a character and, if it can, at a word. */
static gsize
fit (const char *text, gsize length, gsize limit)
{
  const char *space = length > limit ? memrchr (text, ' ', limit) : NULL;

  if (length <= limit)
    return length;

  return (space != NULL ? space : g_utf8_prev_char (text + limit + 1)) - text;
}

static void
read_body (Reader *self, const char *text, gsize length, gsize attached)
{
  gsize own = length - attached, taken = fit (text, own, BYTES_READ);
  g_autoptr (GArray) passages = esp_passages_find (text, (gssize) taken);

  for (guint i = 0; i < passages->len; i++)
    {
      const EspPassage *passage = &g_array_index (passages, EspPassage, i);
      if ((passage->kind & (ESP_PASSAGE_OWN | ESP_PASSAGE_EARLIER)) != 0)
        read_prose (self, text, passage->start, passage->end);
      else
        read_text (self, text, passage->start, passage->end, ESP_PLACE_ELSEWHERE);
    }
  read_prose (self, text, own, own + fit (text + own, attached, BYTES_READ - taken));
}

/* Returns the length of its text. */
static gsize
read_record (Reader *self, const EspRecord *record)
{
  const char *text = record->text != NULL ? record->text : "";
  gsize length = strlen (text);

  self->row_start = self->sample->uses->len;
  self->words_left = TELLING_WORDS;
  self->language = length == 0 && record->title != NULL
                       ? esp_language_guess (record->title, -1)
                       : esp_language_guess (text, (gssize) MIN (length, OPENING));
  read_headers (self, record);
  read_body (self, text, length, MIN (record->attached, length));

  g_array_append_val (self->sample->starts, self->sample->uses->len);
  self->sample->n_rows++;

  return length;
}

static void
tally (EspWordSample *self)
{
  g_array_set_size (self->tallies, esp_lexicon_count_forms (self->lexicon));
  for (guint i = 0; i < self->uses->len; i++)
    {
      EspUse use = g_array_index (self->uses, EspUse, i);
      EspFormTally *counts = &g_array_index (self->tallies, EspFormTally, use.form);

      counts->anywhere++;
      counts->telling += (use.places & ESP_PLACES_TELLING) != 0;
      counts->in_title += (use.places & ESP_PLACE_TITLE) != 0;
      counts->in_text += (use.places & ESP_PLACE_TEXT) != 0;
      counts->in_name += (use.places & ESP_PLACE_NAME) != 0;
      counts->in_stock_line += (use.places & ESP_PLACE_STOCK_LINE) != 0;
      counts->in_people += (use.places & ESP_PLACE_PEOPLE) != 0;
    }
}

EspWordSample *
esp_word_sample_new (EspStore *store, const EspIdSet *objects, const EspFormula *query, guint most)
{
  EspWordSample *self = g_new0 (EspWordSample, 1);
  g_autoptr (GArray) ids = esp_id_set_sample (objects, MIN (most, STRIDE - 1));
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (EspToken));
  g_autoptr (GArray) last_use = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autofree guint8 *line_counts = g_new0 (guint8, 1 << LINE_HASH_BITS);
  Reader reader = { self, tokens, last_use, line_counts };
  gsize unpacked = 0;

  self->lexicon = esp_lexicon_new ();
  self->uses = g_array_new (FALSE, FALSE, sizeof (EspUse));
  self->starts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  self->tallies = g_array_new (FALSE, TRUE, sizeof (EspFormTally));
  esp_lexicon_hide (self->lexicon, store, query);

  for (guint i = 0; i < ids->len && unpacked < BYTES_UNPACKED && !esp_store_stopped (store); i++)
    {
      g_autoptr (EspRecord) record =
          esp_objects_load (store, g_array_index (ids, guint32, i * STRIDE % ids->len));

      if (record != NULL)
        unpacked += read_record (&reader, record);
    }
  tally (self);

  return self;
}

void
esp_word_sample_free (EspWordSample *self)
{
  esp_lexicon_free (self->lexicon);
  g_array_unref (self->uses);
  g_array_unref (self->starts);
  g_array_unref (self->tallies);
  g_free (self);
}

static double
weigh_kind_of_word (const EspWordSample *self, guint32 form)
{
  const EspFormTally *counts = esp_word_sample_get_tally (self, form);
  const char *folded = esp_lexicon_get_folded (self->lexicon, form);
  gboolean is_name = counts->in_name > counts->in_title
                     && esp_lexicon_get_case (self->lexicon, form) == ESP_CASE_TITLE;

  if (esp_is_vague (folded))
    return VAGUE_FITNESS;
  if (is_name || esp_is_modifier (esp_lexicon_get_language (self->lexicon, form), folded, FALSE))
    return WEAK_FITNESS;

  return 1;
}

double
esp_word_sample_get_fitness (const EspWordSample *self, guint32 form)
{
  const EspFormTally *counts = esp_word_sample_get_tally (self, form);
  double telling = (double) counts->telling / counts->anywhere;
  double titled = (double) counts->in_title / counts->anywhere;
  double beyond_headlines = (counts->in_text + 1.0) / (counts->telling + 1);
  double stock = (counts->in_stock_line - MIN (counts->in_stock_line, counts->in_title))
                 / (counts->telling + 1.0);

  if (telling < LEAST_TELLING_SHARE
      || counts->in_people > MAX (counts->in_title, CONSTANT_PARTY_SHARE * self->n_rows))
    return 0;

  return sqrt ((UNTITLED + titled) * telling * (1 - stock)) * beyond_headlines * beyond_headlines
         * weigh_kind_of_word (self, form);
}

double
esp_word_sample_get_lift (const EspWordSample *self, guint32 form, EspStore *store)
{
  double here = (double) esp_word_sample_get_tally (self, form)->telling / self->n_rows;

  return here * esp_id_set_count (esp_objects_get_all (store))
         / esp_lexicon_count_objects (self->lexicon, form, store);
}
