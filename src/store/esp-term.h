/* Terms: the keys of the index, one for each feature that is read from an object.
 *
 * A term is a C string. A word is "WORD\1F" and a whole value is "\2FVALUE", F being the field, so
 * that a word's fields lie together in the index and so do a field's values. The empty value stands
 * for field:*. All text in a term is folded. */

#pragma once

#include "readers/esp-record.h"

typedef enum
{
  ESP_FIELD_ANY = 0, /* In formulas: every field that has words, but folder. */
  ESP_FIELD_FROM = 'f',
  ESP_FIELD_TO = 't', /* With Cc. */
  ESP_FIELD_CC = 'c',
  ESP_FIELD_SUBJECT = 's',
  ESP_FIELD_LIST = 'l',
  ESP_FIELD_BODY = 'b', /* Words and body:*, but no whole value. */
  ESP_FIELD_FILENAME = 'a',
  ESP_FIELD_FOLDER = 'd',    /* In formulas alone: folders change, so they are not in the index. */
  ESP_FIELD_KIND = 'k',      /* Values alone. */
  ESP_FIELD_FROM_NAME = 'F', /* Values alone: the display name, or else the address. */
  ESP_FIELD_TO_NAME = 'T',   /* Values alone: display names. */
  ESP_FIELD_CC_NAME = 'C',   /* Likewise. Each is the capital of its people's field. */
  ESP_FIELD_LACK = 'x',      /* Values alone: why the object has no text. */
} EspField;

/* Bytes. A longer value is cut, in the index and in queries alike. */
#define ESP_VALUE_MAX 1000

/* The text is already folded. Free the result. */
char *esp_term_new_word (EspField field, const char *word);
char *esp_term_new_value (EspField field, const char *value);

gboolean esp_term_is_value (const char *term);
EspField esp_term_get_field (const char *term);

/* The word or value. Free the result. */
char *esp_term_dup_text (const char *term);

typedef struct
{
  const char *term;
  guint64 hash; /* esp_hash() of the term. */
  guint16 length;
  guint8 field;
  guint8 is_value;
  guint32 count;          /* Occurrences. */
  guint32 first;          /* Position of the first among the field's words. */
  guint32 positions_size; /* For the index: see esp-segment.h. */
  const guint8 *positions;
} EspTerm;

/* The distinct terms of one record, in order of first occurrence: exactly what the index holds. */
typedef struct
{
  guint n_terms;
  EspTerm terms[];
} EspTerms;

/* Any thread. One block of memory: free it with g_free(). */
EspTerms *esp_terms_new (const EspRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspTerms, g_free)
