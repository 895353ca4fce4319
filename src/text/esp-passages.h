/* The parts of a message's text: what its sender wrote, and what only came along. It knows the
 * habits of mail programs in English, French, German and Arabic. Any thread. */

#pragma once

#include <glib.h>

typedef enum
{
  ESP_PASSAGE_OWN = 1 << 0,
  ESP_PASSAGE_QUOTED = 1 << 1,    /* Lines behind '>'. */
  ESP_PASSAGE_HEADERS = 1 << 2,   /* "Alice wrote:", or the headers of an earlier message. */
  ESP_PASSAGE_EARLIER = 1 << 3,   /* The text below such headers, forwarded or answered. */
  ESP_PASSAGE_SIGNATURE = 1 << 4, /* From "-- " or "Regards," on, or a closing address. */
  ESP_PASSAGE_NOTICE = 1 << 5,    /* A disclaimer, a licence, or the footer of a list. */
} EspPassageKind;

typedef struct
{
  gsize start, end; /* Byte offsets of whole lines. */
  EspPassageKind kind;
} EspPassage;

/* The EspPassage that make up @text, in order and without gaps. @length may be -1. Unref it. */
GArray *esp_passages_find (const char *text, gssize length);

/* The passages whose kind is among @kinds, joined by empty lines: with ESP_PASSAGE_OWN, the
 * message's own text. Free the result. */
char *esp_passages_dup_text (const char *text, gssize length, EspPassageKind kinds);
