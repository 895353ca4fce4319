/* A document while it is being read: its record, and its text with regular gaps between the pieces
 * that each format hands over. */

#pragma once

#include "readers/esp-record.h"

/* Bytes of text kept from one document, some 25 long novels. The rest is left out. */
#define ESP_DRAFT_TEXT_MAX (32 * 1024 * 1024)

/* Of several gaps in a row, only the widest is written. */
typedef enum
{
  ESP_GAP_NONE,
  ESP_GAP_SPACE,
  ESP_GAP_TAB,
  ESP_GAP_LINE,
  ESP_GAP_PARAGRAPH,
} EspGap;

typedef struct _EspDraft EspDraft;

/* Fills in @record, which outlives the draft. */
EspDraft *esp_draft_new (EspRecord *record);
void esp_draft_free (EspDraft *self);

/* Sets the record's text, or leaves it NULL if there is only white space. */
void esp_draft_finish (EspDraft *self);

/* @text is UTF-8, and @length may be -1. */
void esp_draft_append (EspDraft *self, const char *text, gssize length);
void esp_draft_add_gap (EspDraft *self, EspGap gap);
gboolean esp_draft_is_full (const EspDraft *self);

/* While @aside, text goes to the end of the document, so that a footnote splits no sentence. */
void esp_draft_set_aside (EspDraft *self, gboolean aside);

/* The first title and the first date that make sense stand. All but the last take NULL. */
void esp_draft_offer_title (EspDraft *self, const char *title);
void esp_draft_add_author (EspDraft *self, const char *name);
void esp_draft_offer_iso_date (EspDraft *self, const char *date);
void esp_draft_offer_date (EspDraft *self, gint64 date);

/* @lack is a word of esp-lack.h. */
void esp_draft_set_lack (EspDraft *self, const char *lack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDraft, esp_draft_free)
