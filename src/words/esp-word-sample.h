/* The words of a bounded sample of a set of objects, with where in each object they stand. */

#pragma once

#include "words/esp-lexicon.h"

typedef enum
{
  ESP_PLACE_TITLE = 1 << 0,
  ESP_PLACE_TEXT = 1 << 1,       /* Early in what was written or forwarded. */
  ESP_PLACE_PEOPLE = 1 << 2,     /* In the name or address of a sender or recipient. */
  ESP_PLACE_NAME = 1 << 3,       /* There, and not in a domain. */
  ESP_PLACE_STOCK_LINE = 1 << 4, /* In a line of text that many objects have word for word. */
  ESP_PLACE_ELSEWHERE = 1 << 5,  /* In a quote, a signature, a link, or far down. */
  ESP_PLACE_PARTY = 1 << 6,      /* No word: it stands for the sender, or for all recipients. */

  /* Where a word says what the object is about. */
  ESP_PLACES_TELLING = ESP_PLACE_TITLE | ESP_PLACE_TEXT,
} EspPlaces;

typedef struct
{
  guint32 form;
  guint32 places;
} EspUse;

/* How many of the sample have a form. */
typedef struct
{
  guint32 anywhere, telling, in_title, in_text, in_people, in_name, in_stock_line;
} EspFormTally;

typedef struct
{
  EspLexicon *lexicon;
  guint n_rows;    /* A row for each object. */
  GArray *uses;    /* EspUse, row after row, each form once in a row. */
  GArray *starts;  /* guint32: where each row's uses start, and where the last one's end. */
  GArray *tallies; /* EspFormTally by form. */
} EspWordSample;

/* Reads up to @most of @objects, evenly spread. The lexicon hides what esp_lexicon_hide() does. */
EspWordSample *esp_word_sample_new (EspStore *store, const EspIdSet *objects,
                                    const EspFormula *query, guint most);
void esp_word_sample_free (EspWordSample *self);

static inline const EspUse *
esp_word_sample_get_row (const EspWordSample *self, guint row, guint *n_uses)
{
  const guint32 *starts = &g_array_index (self->starts, guint32, row);

  *n_uses = starts[1] - starts[0];

  return *n_uses > 0 ? &g_array_index (self->uses, EspUse, starts[0]) : NULL;
}

static inline const EspFormTally *
esp_word_sample_get_tally (const EspWordSample *self, guint32 form)
{
  return &g_array_index (self->tallies, EspFormTally, form);
}

/* From 0 to 1: how far the form's uses are those of a word that could name a subject, rather than
 * of a signature, a correspondent or a passing verb. */
double esp_word_sample_get_fitness (const EspWordSample *self, guint32 form);

/* How many times more often the form occurs in the sample than in the archive. */
double esp_word_sample_get_lift (const EspWordSample *self, guint32 form, EspStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspWordSample, esp_word_sample_free)
