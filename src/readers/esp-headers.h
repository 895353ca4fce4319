/* Finds the headers that Espalier uses, in place. It decodes nothing and allocates nothing: most of
 * a message's headers are of no interest, and an object for each would cost more than the body. */

#pragma once

#include "readers/esp-lines.h"

/* Bytes of one header, folded lines included: a To of some 20,000 people. */
#define ESP_HEADER_MAX ((gsize) 1 << 20)

typedef enum
{
  ESP_HEADER_OTHER,
  ESP_HEADER_FROM,
  ESP_HEADER_TO,
  ESP_HEADER_CC,
  ESP_HEADER_SUBJECT,
  ESP_HEADER_DATE,
  ESP_HEADER_MESSAGE_ID,
  ESP_HEADER_REFERENCES,
  ESP_HEADER_IN_REPLY_TO,
  ESP_HEADER_REPLY_TO,
  ESP_HEADER_LIST_ID,
  ESP_HEADER_RECEIVED,
  ESP_HEADER_RETURN_PATH,
  ESP_HEADER_CONTENT_TYPE,
  ESP_HEADER_CONTENT_TRANSFER_ENCODING,
  ESP_HEADER_CONTENT_DISPOSITION,
  ESP_HEADER_CONTENT_ID,
  ESP_HEADER_CONTENT_LENGTH,
  ESP_HEADER_GMAIL_LABELS,
  ESP_HEADER_KEYWORDS,
  ESP_HEADER_LABEL,
  ESP_HEADER_MOZILLA_KEYS,
  ESP_HEADER_MOZILLA_STATUS,
  ESP_HEADER_MOZILLA_STATUS2,
  ESP_N_HEADERS,
} EspHeaderName;

typedef struct
{
  EspSlice first[ESP_N_HEADERS]; /* The raw value of each; its start is NULL if there is none. */
  guint32 repeated;              /* A bit for each name that occurs again. */
  guint n_known;                 /* Names that occur, ESP_HEADER_OTHER aside. */
  gsize longest;
  gboolean starts_well; /* The first line is a header. */
  EspSlice body;
} EspHeaders;

/* Passes over a broken line among headers. Text that no header follows begins the body, even
 * without an empty line before it. */
void esp_headers_scan (EspHeaders *self, EspSlice entity);

/* Moves @value from one occurrence of a header to the next; its start is NULL at first. */
gboolean esp_headers_next (const EspHeaders *self, EspHeaderName name, EspSlice *value);

/* A value as a number in @base; 0 if it is absent or none. */
guint64 esp_header_to_number (EspSlice value, guint base);

/* Appends a value on one line: each run of white space as one space, and none at the ends. */
void esp_header_unfold (GString *line, EspSlice value);
