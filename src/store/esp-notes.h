/* Notes: precious text by kind and name, for all that the owner keeps besides marks. esp-edit.h
 * changes them, so they are undone, dumped and restored without knowing what they mean. */

#pragma once

#include "store/esp-store.h"

#define ESP_NOTE_RULE "rule"     /* Named by number; see suggest/esp-rule.h. */
#define ESP_NOTE_SEARCH "search" /* A saved search: its name, and the query. */
#define ESP_NOTE_PINNED "pinned" /* A query pinned as a feature: the query, and "". */
#define ESP_NOTE_HIDDEN "hidden" /* A word hidden from word trees: the folded word, and "". */
#define ESP_NOTE_COLOUR "colour" /* Named by folded keyword, and renamed with it. */
#define ESP_NOTE_SILENT "silent" /* Likewise: this keyword is never suggested. The value is "". */
#define ESP_NOTE_FORGOTTEN "forgotten" /* An identity that is never to be read again, and "". */
#define ESP_NOTE_SPARED "spared"   /* An identity that rules leave alone when it arrives, and "". */
#define ESP_NOTE_AWAITED "awaited" /* Behind esp_edit_await(); not listed with all kinds. */
#define ESP_NOTE_DISMISSED "dismissed" /* The key of a proposed rule or a finding, and "". */

typedef struct
{
  char *kind, *name, *value;
} EspNote;

/* The value, or NULL. Free it. */
char *esp_notes_get (EspStore *store, const char *kind, const char *name);

/* The EspNote of one kind, or of all if @kind is NULL, sorted by name. Unref the result. */
GPtrArray *esp_notes_list (EspStore *store, const char *kind);

/* The same for the names that begin with @prefix. */
GPtrArray *esp_notes_list_from (EspStore *store, const char *kind, const char *prefix);

gboolean esp_notes_exist (EspStore *store, const char *kind);
